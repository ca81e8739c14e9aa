import { CelworkError } from "celwork";

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Without the file and the place, for where the page shows those already. */
export function reasonOf(error: unknown): string {
  return error instanceof CelworkError ? error.faults[0].reason : messageOf(error);
}
