import { constants, type Stats } from "node:fs";
import * as fs from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { CelworkError, messageOf, throwIfAborted } from "../base/errors.js";
import { systemCodeOf } from "./system-error.js";
import { removeAbandoned, temporaryPathBeside } from "./temporaries.js";

/** A file under a temporary name. Wait for each call before making the next. */
export interface StagedFile {
  /** Absolute. Another program may write here in place of `write`. */
  readonly temporaryPath: string;
  write(bytes: Uint8Array): Promise<void>;
  overwrite(position: number, bytes: Uint8Array): Promise<void>;
}

interface Entry {
  /** As the user gave it, for messages. */
  readonly path: string;
  /** Where the file ends up, past any symbolic links. */
  readonly target: string;
  readonly temporaryPath: string;
  readonly replaces: boolean;
  handle: fs.FileHandle | undefined;
  /** A second name for the earlier file, while the commit might still be undone. */
  backupPath?: string;
}

const REASONS: Readonly<Record<string, string>> = {
  EACCES: "there is no permission to write there",
  EPERM: "there is no permission to write there",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "it is larger than the system allows",
  EISDIR: "a folder of that name is in the way",
  ENOTDIR: "a file is in the way of one of its folders",
  EEXIST: "a file is in the way of one of its folders",
  ENAMETOOLONG: "the name is too long",
  ELOOP: "its symbolic links go round in a loop",
};

/**
 * Files that are written beside their destinations and then take their places together, or not at all.
 * End with `commit` or `discard`, once no other call is under way.
 */
export class StagedFiles {
  private readonly entries: Entry[] = [];
  /** Outermost first. */
  private readonly createdFolders: string[] = [];
  private readonly tidiedFolders = new Set<string>();

  /** Starts a file to stream into, creating any missing folders. */
  async open(path: string): Promise<StagedFile> {
    const { entry, handle } = await writing(path, () => this.begin(path));
    return {
      temporaryPath: entry.temporaryPath,
      write: (bytes) => writing(path, () => handle.writeFile(bytes)),
      overwrite: (position, bytes) => writing(path, () => writeAt(handle, position, bytes)),
    };
  }

  /** Stages a whole file, and keeps no descriptor open for it. */
  add(path: string, bytes: Uint8Array): Promise<void> {
    return writing(path, async () => {
      const { entry, handle } = await this.begin(path);
      await handle.writeFile(bytes);
      await close(entry);
    });
  }

  /** Puts every file in its place. If one cannot be, the earlier files come back and all is discarded. */
  async commit(): Promise<void> {
    const placed: Entry[] = [];
    try {
      for (const entry of this.entries) await writing(entry.path, () => close(entry));
      for (const entry of this.entries) {
        await writing(entry.path, () => place(entry, entry !== this.entries.at(-1)));
        placed.push(entry);
      }
    } catch (error) {
      for (const entry of placed.reverse()) await takeBack(entry).catch(ignore);
      await this.discard();
      throw error;
    }
    this.createdFolders.length = 0;
    for (const entry of this.entries.splice(0)) await remove(entry.backupPath);
  }

  /** Removes all temporaries, and the folders made for them. Never throws; does nothing after a commit. */
  async discard(): Promise<void> {
    for (const entry of this.entries.splice(0)) {
      await entry.handle?.close().catch(ignore);
      await remove(entry.temporaryPath);
      await remove(entry.backupPath);
    }
    for (const folder of this.createdFolders.splice(0).reverse()) await fs.rmdir(folder).catch(ignore);
  }

  private async begin(path: string): Promise<{ entry: Entry; handle: fs.FileHandle }> {
    const earlier = await findEarlierFile(path);
    const target = earlier ? await fs.realpath(path) : await this.prepareTarget(path);
    await this.tidy(dirname(target));
    const temporaryPath = temporaryPathBeside(target);
    const handle = await fs.open(temporaryPath, "wx");
    const entry: Entry = { path, target, temporaryPath, replaces: earlier !== undefined, handle };
    this.entries.push(entry);
    // Some file systems have no modes.
    if (earlier) await handle.chmod(earlier.mode & 0o777).catch(ignore);
    return { entry, handle };
  }

  /** Comes before writing, since what a killed process left may be what fills the disk. */
  private async tidy(folder: string): Promise<void> {
    if (this.tidiedFolders.has(folder)) return;
    this.tidiedFolders.add(folder);
    await removeAbandoned(folder);
  }

  /** Makes the folder for a file that does not exist yet, following a link that points at it. */
  private async prepareTarget(path: string): Promise<string> {
    await this.createFolder(dirname(path));
    const folder = await fs.realpath(dirname(path));
    const link = await fs.readlink(path).catch(ignore);
    return link ? this.prepareTarget(resolve(folder, link)) : join(folder, basename(path));
  }

  private async createFolder(folder: string): Promise<void> {
    if (dirname(folder) === folder || (await fs.stat(folder).catch(ignore))) return;
    await this.createFolder(dirname(folder));
    // `recursive` lets another process get there first.
    if (await fs.mkdir(folder, { recursive: true })) this.createdFolders.push(resolve(folder));
  }
}

/** Writes a whole file, so that a failure leaves any earlier one as it was. */
export async function writeFileAtomically(
  path: string,
  bytes: Uint8Array,
  signal?: AbortSignal,
): Promise<void> {
  const files = new StagedFiles();
  try {
    await files.add(path, bytes);
    throwIfAborted(signal);
    await files.commit();
  } finally {
    await files.discard();
  }
}

/** Finds out before long work whether its result could be written, and leaves nothing behind. */
export async function checkWritable(path: string): Promise<void> {
  const files = new StagedFiles();
  try {
    // A disk that is full may still take an empty file.
    await files.add(path, new Uint8Array(1));
  } finally {
    await files.discard();
  }
}

/** Refuses at once what a rename would fail on later, or would destroy. */
async function findEarlierFile(path: string): Promise<Stats | undefined> {
  const stats = await fs.stat(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOENT") throw error;
  });
  if (!stats) return undefined;
  if (!stats.isFile()) throw new Error(stats.isDirectory() ? REASONS.EISDIR : "it is not an ordinary file");
  await fs.access(path, constants.W_OK);
  return stats;
}

async function writeAt(handle: fs.FileHandle, position: number, bytes: Uint8Array): Promise<void> {
  for (let done = 0; done < bytes.length; ) {
    done += (await handle.write(bytes, done, bytes.length - done, position + done)).bytesWritten;
  }
}

async function close(entry: Entry): Promise<void> {
  // Without this, a power cut soon after the rename could leave neither the old file nor the new.
  if (entry.replaces) await entry.handle?.datasync();
  await entry.handle?.close();
  entry.handle = undefined;
}

async function place(entry: Entry, mayBeUndone: boolean): Promise<void> {
  if (entry.replaces && mayBeUndone) {
    const backupPath = temporaryPathBeside(entry.target);
    entry.backupPath = backupPath;
    await fs.link(entry.target, backupPath).catch(() => fs.copyFile(entry.target, backupPath));
  }
  await fs.rename(entry.temporaryPath, entry.target);
}

async function takeBack(entry: Entry): Promise<void> {
  const { backupPath, target } = entry;
  // Should the rename fail, the backup is the only copy left, and `discard` must not find it.
  entry.backupPath = undefined;
  await (backupPath ? fs.rename(backupPath, target) : fs.unlink(target));
}

async function remove(path: string | undefined): Promise<void> {
  if (path) await fs.unlink(path).catch(ignore);
}

async function writing<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (cause) {
    throw writeFailure(cause, path);
  }
}

/** Puts a system error into plain words. */
export function writeFailure(cause: unknown, file?: string): CelworkError {
  const reason = REASONS[systemCodeOf(cause)] ?? messageOf(cause);
  return new CelworkError("io-failed", `cannot be written: ${reason}`, { file, cause });
}

function ignore(): undefined {
  return undefined;
}
