import { realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { flag, texts } from "../base/arguments.js";
import { CelworkError, type Fault, throwFaults, throwIfAborted } from "../base/errors.js";
import type { JobControls } from "../base/job.js";
import { foldName } from "../codecs/zip/entry-names.js";
import type { PendingFile } from "../export/pack/pack-atlas.js";
import { SIDECAR_ENDING } from "../loader/file-names.js";
import { type StagedFile, StagedFiles } from "./atomic-file.js";
import * as records from "./output-record.js";
import { isInside, realFolder } from "./reach.js";
import { StagingFolder, userLinkAt } from "./staging-folder.js";
import { attempt, statOf } from "./system-error.js";
import { holdsSamePixels, unrecordedFilesOf } from "./unrecorded-files.js";

/** What writing may replace. */
export interface WriteOptions {
  /** Also replaces files that were not written for this output, or that were edited since. Never an input. */
  readonly force?: boolean;
  /** More paths that count as inputs. Those that the data was loaded from always do. */
  readonly protect?: readonly string[];
}

export const WRITE_OPTIONS = ["force", "protect"];

export interface OutputRules extends WriteOptions {
  /** The paths that the data was loaded from. */
  readonly sources?: readonly string[];
  /** Whether the files of earlier runs stay when this one does not write them. Default: they are removed. */
  readonly accumulates?: boolean;
  /** Whether the files that are removed may lie in subfolders too. */
  readonly isTree?: boolean;
}

/**
 * The files of one output. The file at the output's own path was named by the user, and is replaced. Any other is
 * replaced or removed only if it was written for this output and is unedited. No input ever is.
 */
export class OutputFiles extends StagedFiles {
  /** The names of the files that the commit removed. */
  readonly removed: string[] = [];
  /** The folded names of the earlier files that stay as they are. */
  private readonly kept = new Set<string>();
  /** All but the named file. */
  private readonly written: records.OutputRecord = new Map();
  private readonly inputs: Set<string | undefined>;
  private readonly force: boolean;
  /** The absolute path of the output's folder, with a slash. */
  private readonly prefix: string;
  /** The records of the other outputs in the folder. */
  private readonly others: [output: string, record: records.OutputRecord][];

  /** `output` is the main file's path. A set of files that has none goes by a pattern, or by any other name. */
  static async at(output: string, rules: OutputRules = {}): Promise<OutputFiles> {
    // A killed run may have left the record and its files on their way in.
    attempt(() => StagingFolder.recover(realpathSync.native(dirname(output))));
    const files = new OutputFiles(output, rules, records.readRecord(output) ?? new Map());
    if (files.earlier.size === 0 && !rules.accumulates) {
      for (const [key, file] of records.recordOf(await unrecordedFilesOf(output))) {
        if (!files.ownerOf(key)) files.earlier.set(key, file);
      }
    }
    return files;
  }

  private constructor(
    private readonly output: string,
    private readonly rules: OutputRules,
    private readonly earlier: records.OutputRecord,
  ) {
    super();
    this.prefix = join(resolve(dirname(output)), sep);
    this.force = flag(rules.force ?? false, "force");
    const inputs = [...(rules.sources ?? []), ...texts(rules.protect ?? [], "the paths in protect")];
    this.inputs = new Set(inputs.map(identityOf));
    this.others = records.recordsIn(dirname(output)).filter(([name]) => !this.isNamed(name));
  }

  /** Starts the named file. */
  override async open(): Promise<StagedFile> {
    await refuseSidecar(this.output);
    this.refuseInput(this.output);
    return super.open(this.output);
  }

  /** `path` lies in or below the output's folder. */
  override async add(path: string, bytes: Uint8Array): Promise<void> {
    await refuseSidecar(path);
    this.refuseInput(path);
    const name = this.nameOf(path);
    if (name !== basename(this.output)) {
      const [key, hash] = [foldName(name), records.hashOf(bytes)];
      // An equal file stays its owner's. But a page that two atlases shared would break one when the other changed.
      const isUnclaimed = !this.force && !this.earlier.has(key) && !this.ownerOf(key);
      if (isUnclaimed && (hashAt(path) === hash || (await holdsSamePixels(path, bytes)))) return;
      this.written.set(key, { name, hash });
    }
    await super.add(path, bytes);
  }

  /** Leaves a file of an earlier run as it is, and on record. */
  keep(path: string): void {
    this.kept.add(foldName(this.nameOf(path)));
  }

  isRecorded(path: string): boolean {
    return this.earlier.has(foldName(this.nameOf(path)));
  }

  /**
   * Like `add`, but a file that has these bytes already is only put on record. Tells whether it differs.
   * Calls for different paths may overlap, where the order of the files does not matter.
   */
  async update(path: string, bytes: Uint8Array): Promise<boolean> {
    const [name, hash] = [this.nameOf(path), records.hashOf(bytes)];
    const [key, differs] = [foldName(name), hashAt(path) !== hash];
    if (differs || this.ownerOf(key)) {
      await this.add(path, bytes);
    } else {
      this.earlier.set(key, { name: this.earlier.get(key)?.name ?? name, hash });
      this.written.set(key, { name, hash });
    }
    return differs;
  }

  /** Throws if any of these paths, which were added or are to be removed, holds a file that must be kept. */
  checkReplaceable(paths: readonly string[]): void {
    throwFaults(this.force ? [] : paths.flatMap((path) => this.faultAt(path) ?? []));
  }

  /** Also removes what earlier runs wrote and this one did not, and brings the records up to date. */
  protected override async commit(): Promise<void> {
    const { output, written, earlier } = this;
    const pathOf = ({ name }: records.RecordedFile): string => join(dirname(output), name);
    const unwritten = (record: records.OutputRecord): records.RecordedFile[] =>
      [...record].filter(([key]) => !written.has(key)).map(([, file]) => file);
    const stays = ({ name }: records.RecordedFile): boolean =>
      this.rules.accumulates === true || this.kept.has(foldName(name));
    const [kept, unused] = [
      unwritten(earlier).filter(stays),
      unwritten(earlier).filter((file) => !stays(file)),
    ];
    const stale = [...unused, ...this.renamed()].filter(({ name }) => this.mayRemove(name)).map(pathOf);
    for (const path of stale) this.refuseInput(path);
    this.checkReplaceable([...[...written.values()].map(pathOf), ...stale]);
    for (const path of stale.filter(identityOf)) {
      await this.remove(path);
      this.removed.push(this.nameOf(path));
    }
    if (written.size > 0 || unused.length > 0) await this.putRecord(output, [...kept, ...written.values()]);
    // A name that another output had, and lost by force or by the file's removal, is no longer its to replace.
    for (const [name, record] of this.others) {
      const rest = unwritten(record);
      if (rest.length < record.size) await this.putRecord(join(dirname(output), name), rest);
    }
    await super.commit();
  }

  /** Earlier files that are now written in another letter case, on a disk where that makes them other files. */
  private renamed(): records.RecordedFile[] {
    const identity = (name: string): string | undefined => identityOf(join(dirname(this.output), name));
    return [...this.written].flatMap(([key, { name }]) => {
      const file = this.earlier.get(key);
      return file && file.name !== name && identity(file.name) !== identity(name) ? [file] : [];
    });
  }

  /** A record may come from anyone, so it removes nothing outside its own folder, not even through a link. */
  private mayRemove(name: string): boolean {
    if (name === basename(name)) return !this.isNamed(name);
    const folder = dirname(this.output);
    return (
      this.rules.isTree === true && isInside(realFolder(join(folder, dirname(name))), realFolder(folder))
    );
  }

  private async putRecord(output: string, files: readonly records.RecordedFile[]): Promise<void> {
    const file = records.recordPathOf(output);
    if (userLinkAt(file)) {
      const reason = "this is a link, where the output's record belongs; remove it";
      throw new CelworkError("file-exists", reason, { file });
    }
    await (files.length > 0 ? super.add(file, records.encodeRecord(files)) : this.remove(file));
  }

  private faultAt(file: string): Fault | undefined {
    const key = foldName(this.nameOf(file));
    const [earlier, written] = [this.earlier.get(key), this.written.get(key)];
    const hash = (earlier ?? written) && hashAt(file);
    if (hash === undefined || (earlier && [earlier.hash, written?.hash].includes(hash))) return undefined;
    const owner = this.ownerOf(key);
    const other = earlier ? "was changed after Celwork wrote it" : "was not written for this output";
    const reason = `this file ${owner ? `belongs to the output ${owner}` : other}`;
    const mend = `move it, give the output another name or folder, or ${written ? "replace" : "remove"} it`;
    return { code: "file-exists", file, reason: `${reason}; ${mend} with --force (force: true)` };
  }

  private nameOf(path: string): string {
    // `relative` is slow for thousands of files.
    const isPlain = path.startsWith(this.prefix) && !path.includes(`${sep}.`, this.prefix.length - 1);
    return (isPlain ? path.slice(this.prefix.length) : relative(dirname(this.output), path)).replaceAll(
      sep,
      "/",
    );
  }

  private isNamed(name: string): boolean {
    return foldName(name) === foldName(basename(this.output));
  }

  /** The name of another output that has this file on record. */
  private ownerOf(key: string): string | undefined {
    return this.others.find(([, record]) => record.has(key))?.[0];
  }

  private refuseInput(path: string): void {
    const identity = identityOf(path);
    if (identity !== undefined && this.inputs.has(identity)) {
      const mend = "give the output another name or folder";
      const reason = `this is an input, and the output would replace it; ${mend}`;
      throw new CelworkError("invalid-argument", reason, { file: path });
    }
  }
}

/** Writes all of an output's files or none, and gives their paths. Their names start from the output's folder. */
export async function writeOutput(
  output: string,
  files: readonly PendingFile[],
  options: OutputRules & JobControls = {},
): Promise<string[]> {
  const paths = files.map(({ name }) => join(dirname(output), name));
  const staged = await OutputFiles.at(output, options);
  return staged.transact(async () => {
    for (const [index, file] of files.entries()) {
      throwIfAborted(options.signal);
      await staged.add(paths[index], await file.bytes());
      options.onProgress?.(index + 1, files.length);
    }
    throwIfAborted(options.signal);
    return paths;
  });
}

/** Finds out before long work whether the named file could be written, and leaves nothing behind. */
export async function checkOutput(output: string, rules: OutputRules): Promise<void> {
  const staged = await OutputFiles.at(output, { ...rules, accumulates: true });
  // A disk that is full may still take an empty file.
  await staged.add(output, new Uint8Array(1)).finally(() => staged.discard());
}

/** A sidecar is written by hand, and has a name that an output could well be given. Not even `force` replaces one. */
async function refuseSidecar(path: string): Promise<void> {
  const content = SIDECAR_ENDING.test(path) ? records.contentAt(path) : undefined;
  if (content && (await import("../loader/sidecar/recognise.js")).isSidecar(path, content)) {
    const reason = "this is a sidecar, and the output would replace it; give the output another name";
    throw new CelworkError("invalid-argument", reason, { file: path });
  }
}

/** The same for one file under any name: through a link, or in another letter case. */
function identityOf(path: string): string | undefined {
  const stats = statOf(path);
  return stats?.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
}

/** Undefined if there is no file. */
function hashAt(path: string): string | undefined {
  const content = records.contentAt(path);
  return content ? records.hashOf(content) : identityOf(path) && "unreadable";
}
