import { batch } from "@preact/signals";
import { toBytes } from "celwork/formats";
import { zipSync } from "fflate";
import type { Editor } from "../state/editor.js";
import { stemOf } from "../state/origin.js";
import type { StudioState } from "../state/studio-state.js";
import type { Backend } from "./backend.js";
import { askForName } from "./name-dialog.js";
import { sidecarOrCopy } from "./save-questions.js";
import { sidecarNameOf } from "./source-files.js";
import { linkOf } from "./source-link.js";

/** Milliseconds for the browser to start a download, which nothing reports. */
const URL_LIFE = 60_000;
const FORMATS = { ".celz": "a bundle with its images", ".cel.json": "with its images inside" };

/** The back end of a static site. */
export class Downloads implements Backend {
  /** Those that have been asked for a name once. */
  private readonly named = new WeakSet<Editor>();

  constructor(private readonly studio: StudioState) {}

  async save(editor: Editor, asksForName: boolean): Promise<string | undefined> {
    const [suggestion, link] = [editor.origin.peek().name, linkOf(editor)];
    const recorded = editor.version.peek();
    const source = link && !asksForName ? await sidecarOrCopy(this.studio, link) : "copy";
    if (source === undefined) {
      return undefined;
    }
    if (source !== "copy") {
      const done = download(new File([source.text], sidecarNameOf(suggestion)));
      link?.markSaved(recorded, source);
      return `${done}. Keep it beside ${suggestion} under that name, and open the two together.`;
    }
    const request = { suggestion, formats: FORMATS, hint: "It goes to your browser's downloads." };
    const name = this.named.has(editor) && !asksForName ? suggestion : await askForName(this.studio, request);
    if (name === undefined) {
      return undefined;
    }
    const version = editor.version.peek();
    const bytes = await toBytes(editor.data, { format: /\.celz$/i.test(name) ? "celz" : "json" });
    const done = download(new File([bytes], name));
    this.named.add(editor);
    batch(() => {
      link?.end();
      editor.origin.value = { name };
      editor.savedVersion.value = version;
    });
    return done;
  }

  async deliver(files: readonly File[]): Promise<void> {
    this.studio.notices.tell(download(files.length === 1 ? files[0] : await zipOf(files)));
  }
}

/** Downloads the sidecar if that holds every edit, or else a bundle. The work does not count as saved. */
export async function downloadWork(editor: Editor): Promise<string> {
  const { name } = editor.origin.peek();
  const recorded = linkOf(editor)?.record();
  return recorded?.unheld.length === 0
    ? download(new File([recorded.source.text], sidecarNameOf(name)))
    : download(new File([await toBytes(editor.data)], `${stemOf(name)}.celz`));
}

/** Gives the words for what it did. */
export function download(file: File): string {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), URL_LIFE);
  return `Downloaded ${file.name}`;
}

/** Named after the last file. Nothing is compressed, since nearly all of the bytes are images' that already are. */
export async function zipOf(files: readonly File[]): Promise<File> {
  const entries = files.map(async (file) => [file.name, new Uint8Array(await file.arrayBuffer())]);
  const zip = zipSync(Object.fromEntries(await Promise.all(entries)), { level: 0 });
  const stem = stemOf(files[files.length - 1].name.split("/")[0]);
  return new File([new Uint8Array(zip)], `${stem}.zip`, { type: "application/zip" });
}
