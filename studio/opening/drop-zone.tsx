import { FileUp } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { dropOnModel } from "../files/model-additions.js";
import { Model } from "../rig/model.js";
import { SetupCommands } from "../setup/commands.js";
import { dropTargetOf } from "../setup/drop-target.js";
import { useStudio } from "../state/context.js";
import { arePictures } from "./loose-pictures.js";

/** A folder with more is surely not one animation's. */
const MOST_FILES = 10_000;

/** Opens files, or a folder, that are dropped anywhere on the page. In set-up mode, pictures join the skeleton. */
export function DropZone(): JSX.Element | null {
  const studio = useStudio();
  const [over, setOver] = useState<{ readonly joining?: string }>();
  useEffect(() => {
    const onDrag = (event: DragEvent): void => {
      const transfer = event.dataTransfer;
      if (transfer?.types.includes("Files")) {
        // The browser would leave the page for the file.
        event.preventDefault();
        const isFree = studio.dialogs.peek().length === 0;
        const editor = studio.editor.peek();
        const target = editor?.mode.peek() === "setup" ? dropTargetOf(editor, event) : undefined;
        if (event.type !== "dragleave" || event.relatedTarget === null) {
          setOver(isFree && event.type === "dragover" ? { joining: target?.hint } : undefined);
        }
        if (isFree && event.type === "drop") {
          studio.attempt(async () => {
            const [files, work] = [await filesOf(transfer), studio.work.peek()];
            if (editor && target && arePictures(files)) {
              await new SetupCommands(studio, editor).addFiles(files, target.into, target.at);
            } else if (!(work instanceof Model && (await dropOnModel(studio, work, files)))) {
              await studio.files.openChosen(files);
            }
          });
        }
      }
    };
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      window.addEventListener(type, onDrag, { signal: listening.signal });
    }
    return () => listening.abort();
  }, [studio]);
  const hint =
    studio.work.value instanceof Model
      ? "Drop clips, a prop or a new export of the model, or another file to open it"
      : "Drop a file with its images, or their folder";
  return over ? (
    <div class={over.joining ? "drop-zone joining" : "drop-zone"}>
      <FileUp size={over.joining ? 20 : 40} aria-hidden />
      {over.joining ?? hint}
    </div>
  ) : null;
}

async function filesOf(transfer: DataTransfer): Promise<File[]> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const files = entries.some((entry) => entry.isDirectory) ? [] : [...transfer.files];
  for (const entry of files.length > 0 ? [] : entries) {
    if (entries.length > MOST_FILES) {
      throw new Error(`That folder holds more than ${MOST_FILES} files. Drop one animation's folder.`);
    }
    if (entry.isDirectory) {
      entries.push(...(await entriesIn(entry as FileSystemDirectoryEntry)));
    } else {
      const file = await new Promise<File>((resolve, reject) =>
        (entry as FileSystemFileEntry).file(resolve, reject),
      );
      files.push(Object.defineProperty(file, "webkitRelativePath", { value: entry.fullPath.slice(1) }));
    }
  }
  return files;
}

/** A reader gives them a hundred at a time. */
async function entriesIn(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const all: FileSystemEntry[] = [];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (some.length === 0) {
      return all.filter((entry) => !entry.name.startsWith("."));
    }
    all.push(...some);
  }
}
