import { join, relative, resolve, sep } from "node:path";

/** The folder of the pages, within the output. */
export const PAGES = "_pages";

/** What a URL reads as syntax, and what some system forbids in a file's name. */
const UNSAFE = /[#?%*:<>|"\\\p{Cc}\u2028\u2029]/gu;

/** The path of a run of images among other files ends in "/*", which sets it apart from a folder of its name. */
export function withoutStar(path: string): string {
  return path.replace(/\/\*$/, "");
}

/** Where a source is loaded from. */
export function locationOf(source: string, path: string): string {
  return join(source, withoutStar(path));
}

/** A source's name: its path within the source folder, with forward slashes and without the extension. */
export function nameOf(path: string, isSequence: boolean, extensions: readonly string[]): string {
  if (isSequence) return withoutStar(path).normalize();
  const ending = extensions.find((each) => path.toLowerCase().endsWith(each));
  const stem = ending
    ? path.slice(0, -ending.length)
    : path.replace(/\.(cel\.json|bake\.json|atlas\.txt|[^./]+)$/i, "");
  // macOS may list an accent apart from its letter, and code that imports the module has them composed.
  return stem.normalize();
}

/** The path of a source's module within the output, without ".js". */
export function moduleOf(name: string): string {
  // TypeScript would take "hero.d.ts" for the source of "hero.d.js".
  return name.replace(UNSAFE, "_").replace(/\.d$/i, "_d");
}

/** The name under which the output's files are on record. Several source folders can so share one output. */
export function recordNameOf(source: string, output: string): string {
  const steps = relative(resolve(output), resolve(source)).split(sep);
  const named = steps.filter((step) => step !== "" && step !== "..").slice(-2);
  return [...named, "compile"].join(".").replace(UNSAFE, "_");
}

export const RECORD_FILE = /^\.(.+\.)?compile\.celwork$/;
