import { lstat, realpath } from "node:fs/promises";
import path from "node:path";
import { Refusal } from "./http.js";

/** Hidden names, `.` and `..`, and what could be read as a separator. */
const BARRED_NAME = /^$|^\.|[\\\0]/;
/** Drives and streams, endings that Windows drops, and its devices. */
const BARRED_ON_WINDOWS = /:|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/** A folder that the server keeps within. Its hidden files and folders count as outside. */
export class Folder {
  /** `root` is absolute, and past any symbolic links. */
  constructor(readonly root: string) {}

  /** An absolute path as the page knows it: relative, with forward slashes. */
  nameOf(file: string): string {
    return path.relative(this.root, file).split(path.sep).join("/");
  }

  /** Whether a path, which must be past any symbolic links, is within. */
  has(realFile: string): boolean {
    return isPlain(this.nameOf(realFile));
  }

  /** Where a path from the page leads, past any symbolic links. The file need not exist. */
  async locate(name: string): Promise<string> {
    const file = isPlain(name) ? await realPlaceOf(path.join(this.root, name)) : undefined;
    if (file === undefined || !this.has(file)) {
      throw new Refusal(
        403,
        "this is hidden, or lies outside the folder that the studio was opened on",
        name,
      );
    }
    return file;
  }
}

function isPlain(name: string): boolean {
  const isBarred = (part: string): boolean =>
    BARRED_NAME.test(part) || (process.platform === "win32" && BARRED_ON_WINDOWS.test(part));
  return !name.split("/").some(isBarred);
}

/** Undefined for a link that leads nowhere, since a write would follow it. */
async function realPlaceOf(file: string): Promise<string | undefined> {
  if (await lstat(file).catch(() => undefined)) {
    return realpath(file).catch(() => undefined);
  }
  const parent = path.dirname(file) === file ? undefined : await realPlaceOf(path.dirname(file));
  return parent && path.join(parent, path.basename(file));
}
