// The small JSON files that the studio keeps beside a source: sidecars and bake settings.
import { basename } from "node:path";
import { OWN_ENDING } from "../../loader/file-names.js";
import { isSidecar, kindOf, sourceNameOf } from "../../loader/sidecar/recognise.js";
import { writeFileAtomically } from "../../node/atomic-file.js";
import { readRegularFile } from "../../node/files.js";
import type { Folder } from "./folder.js";
import { statsOf } from "./gather.js";
import { type Call, formResponse, Refusal } from "./http.js";
import { hashOf, type Stamps } from "./stamps.js";

const SETTINGS = /\.bake\.json$/i;
const COMPANION = /[^/]\.(bake|[^./]+\.cel)\.json$/i;

export class Companions {
  constructor(
    private readonly folder: Folder,
    private readonly stamps: Stamps,
  ) {}

  /** Its bytes, if it exists, and the stamp of those alone. */
  async read(call: Call): Promise<Response> {
    const bytes = await bytesAt(await this.locate(call.query("path")));
    return formResponse({ stamp: stampOf(bytes) }, bytes ? [bytes] : []);
  }

  /**
   * Replaces the file in one step, if `stamp` is still its own. With `source`, the stamps are those of that file with all
   * that it draws on, so that a sidecar is never written for art that has changed.
   */
  async write(call: Call): Promise<Response> {
    const [name, source] = [call.query("path"), call.query("source")];
    const [bytes] = await call.parts("file");
    const file = await this.locate(name);
    if (bytes === undefined || !(SETTINGS.test(name) || isSidecar(name, bytes))) {
      throw new Refusal(400, "that is neither a sidecar nor bake settings", name);
    }
    const earlier = await bytesAt(file);
    if (earlier && !SETTINGS.test(name) && kindOf(earlier) === "other") {
      const reason = `this is not a sidecar, and ${basename(sourceNameOf(name))} needs its name for one; rename it`;
      throw new Refusal(409, reason, name);
    }
    const art = source === "" ? undefined : await this.folder.locate(source);
    const before = art === undefined ? undefined : await this.stamps.current(art);
    const stamp = before?.stamp ?? stampOf(earlier);
    if (stamp !== call.query("stamp")) {
      return Response.json({ isSaved: false, stamp });
    }
    await writeFileAtomically(file, bytes);
    if (art === undefined || before === undefined) {
      return Response.json({ isSaved: true, stamp: stampOf(bytes) });
    }
    const after = await this.stamps.gather(art);
    // Art that changed during the write keeps its old stamp, so that the page still hears of it.
    const isSame = [...before.stats].every(
      ([path, stats]) => OWN_ENDING.test(path) || statsOf(path) === stats,
    );
    return Response.json({ isSaved: true, stamp: isSame ? after.stamp : stamp });
  }

  private async locate(name: string): Promise<string> {
    const file = await this.folder.locate(name);
    // A link may lead to a file of any other kind.
    if (!COMPANION.test(name) || !COMPANION.test(file)) {
      throw new Refusal(403, "only a sidecar or bake settings can be kept beside a file", name);
    }
    return file;
  }
}

function bytesAt(file: string): Promise<Uint8Array> | undefined {
  return statsOf(file) === undefined ? undefined : readRegularFile(file);
}

function stampOf(bytes: Uint8Array | undefined): string {
  return bytes ? hashOf(bytes) : "";
}
