import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";

/** Within dist. */
export const STUDIO = "studio";

const STAMP = path.join("dist", STUDIO, ".inputs");
const FOLDERS = ["studio", "examples", "dist"];
/** What those folders hold that the studio is not built from. */
const UNUSED = /^dist\/(studio|standalone|cli)\/|^examples\/web\/|\.d\.ts$|\/node_modules\//;

/** Builds the studio against the package in dist, unless nothing that goes into it has changed. */
export async function buildStudio(): Promise<void> {
  const stamp = hashOfInputs();
  if (existsSync(STAMP) && readFileSync(STAMP, "utf8") === stamp) {
    return;
  }
  const { build } = await import("vite");
  await build({ root: "studio", logLevel: "error" });
  writeFileSync(STAMP, stamp);
}

function hashOfInputs(): string {
  const names = FOLDERS.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" }).map(
      (name) => `${folder}/${name.replaceAll("\\", "/")}`,
    ),
  );
  const files = names.filter((name) => !UNUSED.test(name) && statSync(name).isFile());
  const hash = createHash("sha256");
  for (const file of ["package.json", "package-lock.json", "tsconfig.json", ...files.sort()]) {
    hash.update(file).update(readFileSync(file));
  }
  return hash.digest("hex");
}
