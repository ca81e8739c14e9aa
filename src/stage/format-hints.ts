import { hints, NO_NAMES } from "./overrides.js";

/** For data that was loaded from a file. */
export function useFormatHints(): void {
  hints.flattened = flattenedHint;
}

function flattenedHint(format: string, key: string | number): string | undefined {
  if (format === "aseprite") {
    return "this Aseprite file was flattened, so load it with its layers: load(file, { layers: true })";
  }
  if (format === "aseprite-json") {
    return 'this export was flattened, so export it with "Split Layers", or load the .aseprite file with { layers: true }';
  }
  return typeof key === "string" && (format === "celwork" || format === "celz")
    ? `${NO_NAMES}, or if it was made from an .aseprite file, make it again with --layers`
    : undefined;
}
