/** What went wrong, in a form that programs can rely on. Messages may be reworded; codes stay. */
export type ErrorCode =
  /** A file, or an image that it names, does not exist. */
  | "file-not-found"
  /** A file names a path or a URL that it may not reach without `allow`. */
  | "not-allowed"
  /** Reading or writing failed: no permission, a full disk, a folder in the way, a download that stalled. */
  | "io-failed"
  /** Writing would replace or remove a file that is not this output's, or that was edited. Each is one of the faults. */
  | "file-exists"
  /** The file is cut off, or is not well-formed. */
  | "malformed-file"
  /** The file is of a kind or a version that this release does not read or write. */
  | "unsupported-format"
  /** The data is well-formed but breaks a rule: an unknown field, a value out of range. */
  | "invalid-data"
  /** A function or a command was given a value that it cannot use. */
  | "invalid-argument"
  /** No clip, layer, bone or socket has that name. */
  | "unknown-name"
  /** The input or the output is larger than a stated limit. */
  | "limit-exceeded"
  /** An outside program or a platform feature, such as ffmpeg, WebGL2 or WebAssembly SIMD, is absent or failed. */
  | "tool-failed"
  /** An add-in could not be connected, or its own code threw. */
  | "addin-failed"
  /** The object was used after `dispose`. */
  | "disposed"
  /** An `AbortSignal` ended the work. */
  | "aborted";

/** One thing that is wrong with an input. */
export interface Fault {
  /** The kind of fault. */
  readonly code: ErrorCode;
  /** What is wrong and how to mend it, without the file or the place. */
  readonly reason: string;
  /** The path or URL of the file, if it lies in one. */
  readonly file?: string;
  /** Where in the file: a field such as `clips[0].layers[2].fade`, a line or a byte. */
  readonly place?: string;
}

/** What an error knows besides its code and its reason, as in a `Fault`. */
export interface ErrorDetails {
  /** The path or URL of the file at fault. */
  readonly file?: string;
  /** Where in it: a field, a line or a byte. */
  readonly place?: string;
  /** What was caught, if anything. It becomes the error's `cause`. */
  readonly cause?: unknown;
  /** Further faults of the same input. */
  readonly others?: readonly Fault[];
}

/** Every failure in Celwork. Its message names the file, the place in it and the mend. */
export class CelworkError extends Error {
  /** As on any `Error`. */
  override readonly name = "CelworkError";
  /** The kind of failure. Test this, not the message. */
  readonly code: ErrorCode;
  /** The path or URL of the file at fault, if there is one. */
  readonly file: string | undefined;
  /** Where in it: a field such as `clips[0].layers[2].fade`, a line or a byte. */
  readonly place: string | undefined;
  /** Up to 1,000 faults of one input, starting with the one that the message describes. */
  readonly faults: readonly Fault[];

  /** `reason` says what is wrong and how to mend it. The message puts the file and the place before that. */
  constructor(code: ErrorCode, reason: string, details: ErrorDetails = {}) {
    const { file, place, cause, others = [] } = details;
    const first: Fault = { code, reason, file, place };
    const more = others.length > 0 ? ` (and ${plural(others.length, "more fault")})` : "";
    super(describeFault(first) + more, cause === undefined ? undefined : { cause });
    this.code = code;
    this.file = file;
    this.place = place;
    this.faults = [first, ...others];
  }
}

/** A broken rule. `place` is the field to mend, within the part that is being checked. */
export function invalidData(reason: string, place?: string): CelworkError {
  return new CelworkError("invalid-data", reason, { place });
}

export function describeFault({ file, place, reason }: Omit<Fault, "code">): string {
  return [file, place, reason].filter(Boolean).join(": ");
}

/** Throws one error that carries all of the faults, if there are any. */
export function throwFaults(faults: readonly Fault[], cause?: unknown): void {
  if (faults.length > 0) {
    const [first, ...others] = faults;
    throw new CelworkError(first.code, first.reason, { ...first, others, cause });
  }
}

/** Rethrows a failure, naming the file in each fault that names none. Decoders see only bytes. */
export function rethrowInFile(error: unknown, file: string): never {
  if (error instanceof CelworkError) {
    const faults = error.faults.map((fault) => ({ ...fault, file: fault.file ?? file }));
    throwFaults(faults, error.cause);
  }
  throw error;
}

export function throwIfAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) {
    throw new CelworkError("aborted", "the work was cancelled", { cause: signal.reason });
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The digits are grouped by hand, since `toLocaleString` takes 10 ms to start. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function plural(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}
