import { parse } from "jsonc-parser";
import { LIMITS } from "../../base/limits.js";
import { decodeText } from "../../codecs/text.js";
import { isObject } from "../../model/schema/parts.js";
import { SIDECAR_ENDING } from "../file-names.js";
import { hasTooManyValues } from "../json.js";

/** Fields that show a file without a version to be meant as a sidecar. */
const TELLING_FIELDS = ["import", "anchor", "headings", "sockets", "boxes", "machines", "seen"];

/** The name or the path of the file that a sidecar belongs to. */
export function sourceNameOf(sidecar: string): string {
  return sidecar.replace(SIDECAR_ENDING, "");
}

/** Tells a sidecar, even one with faults, from an animation or any other file whose name ends in `.cel.json`. */
export function isSidecar(name: string, bytes: Uint8Array): boolean {
  return SIDECAR_ENDING.test(name) && kindOf(bytes) === "sidecar";
}

/** "damaged" is a file that breaks off before it says what it is. */
export function kindOf(bytes: Uint8Array): "sidecar" | "other" | "damaged" {
  const [json, isWhole] = readLeniently(bytes);
  if (!isObject(json)) {
    return isWhole ? "other" : "damaged";
  }
  if ("sidecar" in json || isObject(json.clips)) {
    return "sidecar";
  }
  if ("celwork" in json || "clips" in json) {
    return "other";
  }
  return TELLING_FIELDS.some((field) => field in json) ? "sidecar" : isWhole ? "other" : "damaged";
}

function readLeniently(bytes: Uint8Array): [json: unknown, isWhole: boolean] {
  const text = bytes.length > LIMITS.textBytes ? undefined : decodeText(bytes, () => undefined);
  if (text === undefined || hasTooManyValues(text)) {
    return [undefined, true];
  }
  try {
    return [JSON.parse(text), true];
  } catch {
    try {
      return [parse(text), false];
    } catch {
      // It is nested too deeply to follow.
      return [undefined, false];
    }
  }
}
