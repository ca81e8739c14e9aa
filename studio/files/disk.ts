import { batch } from "@preact/signals";
import type { Addins } from "celwork/addin";
import type { Editor } from "../state/editor.js";
import { nameIn, stemOf } from "../state/origin.js";
import type { StudioState } from "../state/studio-state.js";
import { choose } from "../ui/questions.js";
import type { Backend } from "./backend.js";
import { originOf } from "./disk-watcher.js";
import { type Downloads, downloadWork } from "./downloads.js";
import { bundleOf, sourcesIn } from "./editor-draft.js";
import { followArt } from "./follow-art.js";
import { askForName, OWN_EXTENSION } from "./name-dialog.js";
import { sidecarOrCopy, wantsDownload } from "./save-questions.js";
import { ABSENT, type ExportMode, type Server } from "./server.js";
import { sidecarNameOf } from "./source-files.js";
import { linkOf, type SourceLink } from "./source-link.js";

const FORMATS = { ".cel.json": "with its images beside it", ".celz": "a bundle with its images" };

/** The back end of `celwork studio`. What the server cannot take is downloaded instead. */
export class Disk implements Backend {
  constructor(
    private readonly studio: StudioState,
    private readonly server: Server,
    private readonly downloads: Downloads,
    private readonly addins: Addins,
  ) {}

  async save(editor: Editor, asksForName: boolean): Promise<string | undefined> {
    const link = asksForName ? undefined : linkOf(editor);
    try {
      return await (link ? this.saveLinked(link) : this.saveWhole(editor, asksForName));
    } catch (error) {
      if (await wantsDownload(this.studio, error, "work")) {
        this.studio.notices.tell(await downloadWork(editor));
      }
      return undefined;
    }
  }

  async deliver(files: readonly File[], output: string): Promise<void> {
    const { exported } = await this.server.setup();
    if (!files.every(({ name }) => exported.some((ending) => name.toLowerCase().endsWith(ending)))) {
      return this.downloads.deliver(files);
    }
    try {
      await this.export(files, output);
    } catch (error) {
      // The files may have taken minutes to make.
      const fail = (): boolean => {
        this.studio.notices.fail(error);
        return true;
      };
      if (await wantsDownload(this.studio, error, "export").catch(fail)) {
        await this.downloads.deliver(files);
      }
    }
  }

  private async saveWhole(editor: Editor, asksForName = false): Promise<string | undefined> {
    const { name, path } = editor.origin.peek();
    const target = path === undefined || asksForName ? await this.askForPath(path ?? name) : ownPathFor(path);
    return target && this.saveAt(editor, target);
  }

  /** If the art or its sidecar has changed on disk, the work is first put on that. */
  private async saveLinked(link: SourceLink): Promise<string | undefined> {
    const { studio, server, addins } = this;
    const { editor } = link;
    const [origin, version] = [editor.origin.peek(), editor.version.peek()];
    const source = await sidecarOrCopy(studio, link);
    if (source === undefined || source === "copy") {
      return source && this.saveWhole(editor);
    }
    if (origin.path === undefined) {
      return this.downloads.save(editor, false);
    }
    const path = sidecarNameOf(origin.path);
    const { isSaved, stamp } = await server.writeCompanion(
      { path, source: origin.path, stamp: origin.stamp ?? ABSENT },
      source.text,
    );
    if (isSaved) {
      batch(() => {
        editor.origin.value = { ...origin, stamp };
        link.markSaved(version, source);
      });
      return `Saved ${path}`;
    }
    if (stamp === ABSENT) {
      const text = `${origin.path} is no longer on disk, so a sidecar would be of no use. A copy holds all that you see.`;
      const answer = await choose(studio, "Save a copy?", text, ["Cancel", "Save a copy"]);
      return answer === "Save a copy" ? this.saveWhole(editor) : undefined;
    }
    if ((await followArt(studio, { server, addins }, link)) !== "followed") {
      throw new Error(`${origin.path} has just changed on disk. Save again.`);
    }
    return this.saveLinked(link);
  }

  private async export(files: readonly File[], output: string, mode?: ExportMode): Promise<void> {
    const opened = originOf(this.studio.work.peek())?.path;
    const { paths, taken, others } = await this.server.export(files, { output, opened, mode });
    if (taken === undefined && others === undefined) {
      this.studio.notices.tell(`Exported ${describe(paths)}`);
      return;
    }
    const [title, text] = others
      ? [
          "Replace other files?",
          `${others[0]}${others.length > 1 ? `, and ${others.length - 1} more are in the way` : ""}.`,
        ]
      : ["Replace the earlier export?", `${taken} is there already.`];
    const both = "To keep both, this export goes into a new folder.";
    const answer = await choose(this.studio, title, `${text} ${both}`, ["Cancel", "Replace", "Keep both"]);
    if (answer === "Replace" || answer === "Keep both") {
      await this.export(files, output, answer === "Keep both" ? "apart" : others ? "force" : "replace");
    }
  }

  /** `agreed` is the stamp of a file that the user has agreed to replace. */
  private async saveAt(editor: Editor, path: string, agreed?: string): Promise<string | undefined> {
    const [origin, version] = [editor.origin.peek(), editor.version.peek()];
    const isOwnFile = path === origin.path;
    const place = {
      path,
      stamp: agreed ?? (isOwnFile ? origin.stamp : undefined) ?? ABSENT,
      opened: origin.path ?? "",
    };
    const { isSaved, stamp } = await this.server.save(
      place,
      await bundleOf(editor.data),
      sourcesIn(version.spec),
    );
    if (isSaved) {
      const link = linkOf(editor);
      batch(() => {
        link?.end();
        editor.origin.value = { name: nameIn(path), path, stamp };
        editor.savedVersion.value = version;
      });
      return `Saved ${path}${link ? `, a copy that does not follow ${origin.name}` : ""}`;
    }
    const text = isOwnFile
      ? `${path} or one of its images has changed on disk since you opened it.`
      : `There is already a file called ${path}. Any edits that were saved in it would be lost.`;
    const answer = await choose(this.studio, "Replace the file?", text, [
      "Cancel",
      "Replace",
      "Choose another name",
    ]);
    if (answer === "Replace") {
      return this.saveAt(editor, path, stamp);
    }
    const other = answer === "Choose another name" ? await this.askForPath(path) : undefined;
    return other && this.saveAt(editor, other);
  }

  private async askForPath(suggestion: string): Promise<string | undefined> {
    const folder = (await this.server.setup()).folder.split(/[/\\]/).at(-1);
    const hint = `It goes in ${folder ? `the folder ${folder}` : "the studio's folder"}, or in one below: art/hero.`;
    return askForName(this.studio, { suggestion, formats: FORMATS, hint });
  }
}

/** The copy of an imported file is saved beside it. */
export function ownPathFor(path: string): string {
  const name = nameIn(path);
  return OWN_EXTENSION.test(name) ? path : `${path.slice(0, -name.length)}${stemOf(name)}.cel.json`;
}

/** The main file comes last. */
function describe(paths: readonly string[]): string {
  return `${paths.at(-1)}${paths.length > 1 ? ` and ${paths.length - 1} more` : ""}`;
}
