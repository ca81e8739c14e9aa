import { refuse } from "../../base/arguments.js";
import { pathOf } from "../platform.js";

export function outputPathOf(output: string | URL, name = "the output"): string {
  const isPath = typeof output === "string" || output instanceof URL;
  return isPath ? pathOf(output) : refuse(name, "a path or a file: URL", output);
}
