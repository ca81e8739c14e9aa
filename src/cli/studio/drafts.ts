import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import * as v from "valibot";
import { writeFilesAtomically } from "../../node/atomic-file.js";
import { configFolder } from "../../node/config-folder.js";
import { writeFailure } from "../../node/system-error.js";
import type { Folder } from "./folder.js";
import { type Call, formResponse, jsonIn, Refusal } from "./http.js";
import { treeOf } from "./listing.js";
import { hashOf } from "./stamps.js";

const ID = /^[\da-f]{32}$/;
const RECORD = ".json";
const BUNDLE = ".celz";

/** All that the server reads of a record: the folder of the studio that kept it, and its file's path from there. */
const PLACED = v.pipe(
  v.string(),
  v.parseJson(),
  v.looseObject({ folder: v.optional(v.string()), origin: v.looseObject({ path: v.optional(v.string()) }) }),
);

/** Unsaved work, kept with the user's settings: a record and a bundle for each, under the hash of the studio's folder. */
export class Drafts {
  private readonly home = join(configFolder(), "drafts");

  constructor(private readonly folder: Folder) {}

  /** This folder's drafts, and other folders' for what lies in this one. An unreadable record of its own comes empty. */
  async list(): Promise<Response> {
    const { root } = this.folder;
    let relatives: Promise<string[]> | undefined;
    const records = new Map<string, string>();
    for (const { hash, id } of await this.all()) {
      const text = await readFile(join(this.home, hash, id + RECORD), "utf8").catch(() => "");
      const parsed = v.safeParse(PLACED, text);
      if (hash === hashOf(root)) {
        records.set(id, text);
      } else if (parsed.success) {
        const { folder, origin } = parsed.output;
        // A record need not name its folder, which is then found by its hash.
        relatives ??= folder === undefined ? relativesOf(root) : undefined;
        const from = folder ?? (await relatives)?.find((each) => hashOf(each) === hash);
        const place = from && join(from, origin.path ?? "");
        if (place && this.folder.has(place)) {
          const path = origin.path && this.folder.nameOf(place);
          records.set(id, JSON.stringify({ ...parsed.output, folder: root, origin: { ...origin, path } }));
        }
      }
    }
    return formResponse(
      [...records.keys()],
      [...records.values()].map((text) => Buffer.from(text)),
    );
  }

  async bundle(call: Call): Promise<Response> {
    const file = (await this.stemOf(call)) + BUNDLE;
    const bytes = await readFile(file).catch(() => {
      throw new Refusal(404, "the draft cannot be restored, since its images cannot be read", file);
    });
    return new Response(bytes);
  }

  /** The bundle comes only when it has changed. A draft that has waited in the browser may be another folder's. */
  async put(call: Call): Promise<Response> {
    const id = idOf(call);
    const [[record], bundles] = [await call.parts("about"), await call.parts("file")];
    const about = jsonIn(record);
    const place = join(
      this.home,
      hashOf(v.is(v.object({ folder: v.string() }), about) ? about.folder : this.folder.root),
    );
    await mkdir(place, { recursive: true, mode: 0o700 }).catch((cause) => {
      throw writeFailure(cause, place);
    });
    await writeFilesAtomically(place, [
      ...bundles.map((bytes) => ({ name: id + BUNDLE, bytes: async () => bytes })),
      { name: id + RECORD, bytes: async () => record },
    ]);
    return Response.json({ hasBundle: existsSync(join(place, id + BUNDLE)) });
  }

  async remove(call: Call): Promise<Response> {
    const stem = await this.stemOf(call);
    for (const ending of [RECORD, BUNDLE]) {
      await rm(stem + ending, { force: true });
    }
    return Response.json({});
  }

  private async all(): Promise<{ hash: string; id: string }[]> {
    const namesIn = (hash: string): Promise<string[]> => readdir(join(this.home, hash)).catch(() => []);
    const drafts = (await namesIn("")).map(async (hash) =>
      (await namesIn(hash))
        .filter((name) => name.endsWith(RECORD))
        .map((name) => ({ hash, id: basename(name, RECORD) })),
    );
    return (await Promise.all(drafts)).flat().filter(({ id }) => ID.test(id));
  }

  /** The path of a draft's two files, without their endings. */
  private async stemOf(call: Call): Promise<string> {
    const wanted = idOf(call);
    const found = (await this.all()).find(({ id }) => id === wanted);
    return join(this.home, found?.hash ?? hashOf(this.folder.root), wanted);
  }
}

/** The folders above one, and those below it. */
async function relativesOf(root: string): Promise<string[]> {
  const { folders } = await treeOf(root);
  while (dirname(folders[0]) !== folders[0]) {
    folders.unshift(dirname(folders[0]));
  }
  return folders;
}

function idOf(call: Call): string {
  if (!ID.test(call.query("id"))) {
    throw new Refusal(400, "that is not the id of a draft");
  }
  return call.query("id");
}
