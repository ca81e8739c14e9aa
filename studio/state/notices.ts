import { signal } from "@preact/signals";
import { type AnimationSpec, CelworkError } from "celwork";
import { messageOf } from "./errors.js";
import { withPlainOptions, withPlainPlaces } from "./plain-places.js";

export interface Notice {
  readonly kind: "info" | "warning" | "error";
  readonly lines: readonly string[];
  readonly cause?: string;
}

const INFO_MS = 4000;
const MOST_SHOWN = 4;
const MOST_FAULTS = 6;

/** Messages in the corner. An error stays until something next succeeds, and a warning until the next edit. */
export class Notices {
  readonly list = signal<readonly Notice[]>([]);

  /** `spec` gives the open data, whose parts the messages name. */
  constructor(private readonly spec: () => Readonly<AnimationSpec> | undefined = () => undefined) {}

  tell(text: string): void {
    this.clear("error");
    const notice = this.add("info", [text]);
    setTimeout(() => this.dismiss(notice), INFO_MS);
  }

  /** With a `cause`, it outlasts edits, and goes when that is `settled` or warned of again. */
  warn(lines: readonly string[], cause?: string): void {
    if (cause !== undefined) {
      this.settled(cause);
    }
    if (lines.length > 0) {
      const plain = lines.map((line) => withPlainOptions(withPlainPlaces(line, this.spec())));
      this.add("warning", plain, cause);
    }
  }

  /** Takes away the warnings of a cause that has gone. */
  settled(cause: string): void {
    this.keep((notice) => notice.cause !== cause);
  }

  /** Takes away what was said of the work as it stood before an edit or a save. */
  workChanged(): void {
    this.keep(({ kind, cause }) => kind === "info" || cause !== undefined);
  }

  /** Work that the user cancelled is no failure. */
  fail(error: unknown): void {
    if (!(error instanceof CelworkError)) {
      this.add("error", [messageOf(error)]);
    } else if (error.code !== "aborted") {
      const lines = error.faults.map(({ file, place, reason }) =>
        // In a file that cannot be opened, the path is what finds the place to mend.
        file === undefined
          ? withPlainPlaces([place, reason].filter(Boolean).join(": "), this.spec())
          : [file, place, reason].filter(Boolean).join(": "),
      );
      const rest = lines.length - MOST_FAULTS;
      this.add("error", rest > 0 ? [...lines.slice(0, MOST_FAULTS), `and ${rest} more`] : lines);
    }
  }

  dismiss(notice: Notice): void {
    this.keep((other) => other !== notice);
  }

  /** Default: every kind. */
  clear(kind?: Notice["kind"]): void {
    this.keep((notice) => kind !== undefined && notice.kind !== kind);
  }

  private keep(stays: (notice: Notice) => boolean): void {
    const kept = this.list.peek().filter(stays);
    if (kept.length < this.list.peek().length) {
      this.list.value = kept;
    }
  }

  private add(kind: Notice["kind"], lines: readonly string[], cause?: string): Notice {
    const notice = { kind, lines, cause };
    const others = this.list.peek().filter((other) => String(other.lines) !== String(lines));
    this.list.value = [...others.slice(1 - MOST_SHOWN), notice];
    return notice;
  }
}
