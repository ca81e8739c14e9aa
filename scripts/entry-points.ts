import { readFileSync } from "node:fs";
import path from "node:path";

export interface EntryPoint {
  /** As users import it: "celwork/web". */
  readonly specifier: string;
  /** Within dist. */
  readonly file: string;
}

/** The modules that package.json exports. */
export function entryPoints(): EntryPoint[] {
  const exports: Record<string, string | { module: string }> = JSON.parse(
    readFileSync("package.json", "utf8"),
  ).exports;
  const all = Object.entries(exports).map(([name, target]) => ({
    specifier: path.posix.join("celwork", name),
    file: path.posix.relative("dist", typeof target === "string" ? target : target.module),
  }));
  return all.filter(({ file }) => file.endsWith(".js"));
}
