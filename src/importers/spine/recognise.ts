import type { SourceFile } from "../../loader/source-file.js";
import { isObject } from "../../model/schema/parts.js";

/** Of any version, so that the message can name one that is not read. */
export function isSpine({ json }: SourceFile): boolean {
  return isObject(json) && isObject(json.skeleton) && typeof json.skeleton.spine === "string";
}
