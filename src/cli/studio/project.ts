import { existsSync } from "node:fs";
import path from "node:path";
import * as v from "valibot";
import { CelworkError, rethrowInFile } from "../../base/errors.js";
import { readBundle } from "../../importers/celwork/read-bundle.js";
import { finishImport } from "../../importers/load-animation.js";
import { openSource } from "../../loader/open-source.js";
import { sourceNameOf } from "../../loader/sidecar/recognise.js";
import { isWebUrl } from "../../loader/uri-kind.js";
import type { AnimationData } from "../../model/animation-data.js";
import { writeOutput } from "../../node/output-files.js";
import { nodePlatform } from "../../node/platform.js";
import { save, savedFormatOf } from "../../node/save.js";
import { notingSources } from "../../node/sources.js";
import { Companions } from "./companions.js";
import { Folder } from "./folder.js";
import { AnyEasing } from "./gather.js";
import { type Call, formResponse, jsonIn, Refusal } from "./http.js";
import { isSidecarAt } from "./listing.js";
import { addModelFiles } from "./model-files.js";
import { Stamps } from "./stamps.js";

/** Exports have a folder to themselves, since they often have the very names of the files that were imported. */
const EXPORTS = "exports";
const EXPORTED = [".png", ".apng", ".gif", ".webp", ".mp4", ".webm", ".json", ".xml", ".celz", ".zip"];

/** The files in the studio's folder: opening, saving and exporting. */
export class Project {
  /** The endings of the names that it exports. */
  readonly exported: readonly string[];
  private readonly stamps: Stamps;
  private readonly companions: Companions;
  /** The latest write. Each waits for the one before, so that what it checks still holds when it writes. */
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly folder: Folder,
    addedExtensions: readonly string[],
    allow: readonly string[],
  ) {
    this.exported = [...EXPORTED, ...addedExtensions];
    this.stamps = new Stamps(folder, allow);
    this.companions = new Companions(folder, this.stamps);
  }

  /**
   * The file and all that it draws on. Their names start from a folder above them all, since among files that have no
   * folder a browser's loader takes any of the right name for one that is missing.
   */
  async open(call: Call): Promise<Response> {
    const asked = call.query("path");
    // A sidecar opens as its art, so that a save is never aimed at it.
    const name = (await isSidecarAt(await this.folder.locate(asked))) ? sourceNameOf(asked) : asked;
    const file = await this.folder.locate(name);
    const { sources, references, stamp, failure } = await this.stamps
      .gather(file)
      .catch((error) => rethrowInFile(error, name));
    const found = [...sources.keys()];
    const heights = found.map((source) =>
      isWebUrl(source) ? 0 : this.folder.nameOf(source).split("/").lastIndexOf("..") + 1,
    );
    const top = path.join(this.folder.root, "../".repeat(Math.max(1, ...heights)));
    const names = found.map((source) => (isWebUrl(source) ? source : new Folder(top).nameOf(source)));
    const faults = failure?.faults.map((fault) => ({ ...fault, file: name }));
    return formResponse(
      { path: name, names, references: found.map((source) => references.get(source)), stamp, faults },
      [...sources.values()],
    );
  }

  async stamp(call: Call): Promise<Response> {
    const { stamp } = await this.stamps.current(await this.folder.locate(call.query("path")));
    return Response.json({ stamp });
  }

  readCompanion(call: Call): Promise<Response> {
    return this.companions.read(call);
  }

  writeCompanion(call: Call): Promise<Response> {
    return this.inTurn(() => this.companions.write(call));
  }

  addModelFiles(call: Call): Promise<Response> {
    return this.inTurn(() => addModelFiles(this.folder, call));
  }

  /** Replaces a file only if the page knows its stamp. Otherwise it gives the stamp, for the page to ask about. */
  async save(call: Call): Promise<Response> {
    const name = call.query("path");
    const data = await dataIn(call);
    return this.inTurn(async () => {
      const file = await this.folder.locate(name);
      savedFormatOf(file);
      if (await isSidecarAt(file)) {
        throw new Refusal(409, "this is a sidecar; save under another name (Ctrl+Shift+S)", name);
      }
      const { stamp, format = "celwork" } = await this.stamps.current(file);
      if (stamp !== "" && stamp !== call.query("stamp")) {
        return Response.json({ isSaved: false, stamp });
      }
      if (format !== "celwork" && format !== "celz") {
        throw new Refusal(
          409,
          "this is another program's file; save under another name (Ctrl+Shift+S)",
          name,
        );
      }
      // A bundle takes along the other entries of the one that it was opened from.
      if (/\.celz$/i.test(call.query("opened"))) {
        await notingSources({ location: await this.folder.locate(call.query("opened")) }, async () => data);
      }
      await save(data, file);
      return Response.json({ isSaved: true, stamp: (await this.stamps.gather(file)).stamp });
    });
  }

  /**
   * Writes all of an output's files or none. `output` is the name of the main one, or the pattern of numbered ones.
   * Files that are in the way are only listed, until `mode` is "replace" for the main file, "force" for any, or "apart"
   * for a new folder.
   */
  async export(call: Call): Promise<Response> {
    const names = v.safeParse(v.array(v.string()), jsonIn((await call.parts("about"))[0]));
    const contents = await call.parts("file");
    if (!names.success || names.output.length !== contents.length) {
      throw new Refusal(400, "each file needs a name");
    }
    const [mode, name] = [call.query("mode"), call.query("output")];
    return this.inTurn(async () => {
      const place = mode === "apart" ? this.freeFolderFor(name) : EXPORTS;
      const [output, ...files] = await Promise.all(
        [name, ...names.output].map((each) => this.locateExport(place, each)),
      );
      const paths = files.map((file) => this.folder.nameOf(file));
      if (mode === "" && existsSync(output)) {
        return Response.json({ paths, taken: this.folder.nameOf(output) });
      }
      const pending = files.map((file, index) => ({
        name: path.relative(path.dirname(output), file),
        bytes: async () => contents[index],
      }));
      try {
        await writeOutput(output, pending, {
          protect: await this.inputsOf(call.query("path")),
          force: mode === "force",
        });
        return Response.json({ paths });
      } catch (error) {
        if (!(error instanceof CelworkError) || error.code !== "file-exists" || mode === "force") {
          throw error;
        }
        // The advice that follows each reason is for the command line.
        const others = error.faults.map(
          ({ file = "", reason }) => `${this.folder.nameOf(file)}: ${reason.split(";")[0]}`,
        );
        return Response.json({ paths, others });
      }
    });
  }

  private freeFolderFor(name: string): string {
    const stem = `${EXPORTS}/${name.replace(/-?%.*|\..*/s, "")}`;
    let number = 2;
    while (existsSync(path.join(this.folder.root, `${stem}-${number}`))) {
      number++;
    }
    return `${stem}-${number}`;
  }

  /** The open file may itself be an earlier export. */
  private async inputsOf(name: string): Promise<string[]> {
    return name === "" ? [] : [...(await this.stamps.current(await this.folder.locate(name))).stats.keys()];
  }

  private async locateExport(place: string, name: string): Promise<string> {
    const file = await this.folder.locate(`${place}/${name}`);
    if (!this.exported.some((ending) => file.toLowerCase().endsWith(ending))) {
      throw new Refusal(403, "the studio makes no file of this kind", name);
    }
    return file;
  }

  private inTurn(write: () => Promise<Response>): Promise<Response> {
    const done = this.turn.then(write);
    this.turn = done.catch(() => undefined);
    return done;
  }
}

/** The data comes as a bundle, which can refer to nothing outside itself, and its images' own paths beside that. */
async function dataIn(call: Call): Promise<AnimationData> {
  const [[about], [bytes]] = [await call.parts("about"), await call.parts("file")];
  const sources = v.safeParse(v.array(v.tuple([v.string(), v.string()])), jsonIn(about));
  if (!sources.success || bytes === undefined) {
    throw new Refusal(400, "a save needs a bundle, and its images' paths");
  }
  const data = await openSource({ location: call.query("path"), bytes }, nodePlatform, {}, async (file) =>
    finishImport(await readBundle(file), file, () => new AnyEasing()),
  );
  data.batch(() => {
    for (const [name, src] of sources.output) {
      data.images.update(name, { src });
    }
  });
  return data;
}
