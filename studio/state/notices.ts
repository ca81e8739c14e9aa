import { signal } from "@preact/signals";
import { CelworkError } from "celwork";
import { messageOf } from "./errors.js";

export interface Notice {
  readonly kind: "info" | "warning" | "error";
  readonly lines: readonly string[];
}

const INFO_MS = 4000;
const MOST_SHOWN = 4;
const MOST_FAULTS = 6;

/** Messages in the corner. Errors and warnings stay until they are dismissed. */
export class Notices {
  readonly list = signal<readonly Notice[]>([]);

  tell(text: string): void {
    const notice = this.add("info", [text]);
    setTimeout(() => this.dismiss(notice), INFO_MS);
  }

  warn(lines: readonly string[]): void {
    if (lines.length > 0) {
      this.add("warning", lines);
    }
  }

  /** Work that the user cancelled is no failure. */
  fail(error: unknown): void {
    if (!(error instanceof CelworkError)) {
      this.add("error", [messageOf(error)]);
    } else if (error.code !== "aborted") {
      const lines = error.faults.map(({ file, place, reason }) =>
        [file, place, reason].filter(Boolean).join(": "),
      );
      const rest = lines.length - MOST_FAULTS;
      this.add("error", rest > 0 ? [...lines.slice(0, MOST_FAULTS), `and ${rest} more`] : lines);
    }
  }

  dismiss(notice: Notice): void {
    this.list.value = this.list.peek().filter((other) => other !== notice);
  }

  private add(kind: Notice["kind"], lines: readonly string[]): Notice {
    const notice = { kind, lines };
    const others = this.list.peek().filter((other) => String(other.lines) !== String(lines));
    this.list.value = [...others.slice(1 - MOST_SHOWN), notice];
    return notice;
  }
}
