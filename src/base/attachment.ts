import { CelworkError } from "./errors.js";

/** Attachments are posed by recursion. */
const DEEPEST_ATTACHMENT = 64;

interface Attachable {
  readonly parent: Attachable | undefined;
}

/** Refuses a circle, or too long a chain. `height` is how many levels of attachments hang from `child`. */
export function checkAttachment(parent: Attachable, child: Attachable, height: number): void {
  let depth = height;
  for (let above: Attachable | undefined = parent; above !== undefined; above = above.parent) {
    if (above === child) {
      throw new CelworkError("invalid-argument", "players cannot be attached in a circle");
    }
    if (++depth > DEEPEST_ATTACHMENT) {
      throw new CelworkError(
        "limit-exceeded",
        `players cannot be attached more than ${DEEPEST_ATTACHMENT} deep`,
      );
    }
  }
}
