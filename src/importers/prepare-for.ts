import { findNewField } from "../model/format-version.js";
import { isObject } from "../model/schema/parts.js";

/** Loads the code that the contents of a `.cel.json` need beyond the usual. They have not been checked yet. */
export async function prepareFor(spec: unknown): Promise<void> {
  if (isObject(spec) && ["skeleton", "nested", "timeline"].includes(findNewField(spec) ?? "")) {
    (await import("../skeleton/index.js")).enableSkeletons();
  }
}
