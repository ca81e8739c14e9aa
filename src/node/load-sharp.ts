import { CelworkError, messageOf } from "../base/errors.js";

/** sharp is slow to start, and its binary can be missing. `purpose` starts the message: "WebP". */
export async function loadSharp(purpose: string): Promise<typeof import("sharp").default> {
  try {
    return (await import("sharp")).default;
  } catch (cause) {
    const reason = `${purpose} needs the sharp package, which did not load; install it again (${messageOf(cause)})`;
    throw new CelworkError("tool-failed", reason, { cause });
  }
}
