import { readFileSync } from "node:fs";
import path from "node:path";

export interface EntryPoint {
  /** As users import it: "celwork/web". */
  readonly specifier: string;
  /** Within dist. */
  readonly file: string;
  /** The module whose declarations it has. Several entry points may be one file with different types. */
  readonly typed: string;
}

/** The modules that package.json exports. */
export function entryPoints(): EntryPoint[] {
  const exports: Record<string, string | { module: string; types: string }> = JSON.parse(
    readFileSync("package.json", "utf8"),
  ).exports;
  const all = Object.entries(exports).map(([name, target]) => ({
    specifier: path.posix.join("celwork", name),
    file: path.posix.relative("dist", typeof target === "string" ? target : target.module),
    typed: path.posix.relative(
      "dist",
      typeof target === "string" ? target : target.types.replace(".d.ts", ".js"),
    ),
  }));
  return all.filter(({ file }) => file.endsWith(".js"));
}
