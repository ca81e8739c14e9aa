import { chmodSync, existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { formatJson } from "../src/export/celwork/format-json.js";
import { makeBakeSchema } from "./bake-schema.js";
import { bundleElement, STANDALONE } from "./bundle-element.js";
import { bundlePackage } from "./bundle-package.js";
import { makeJsonSchema, makeSidecarSchema } from "./json-schema.js";

/** Folders of dist that other bundlers fill. */
const BUILT_APART = [STANDALONE, "studio"];

/** Makes dist from src: the code, the JSON Schema and the script for a tag. */
export async function buildPackage(): Promise<void> {
  removeStaleOutput(await bundlePackage());
  writeFileSync("dist/schema.json", formatJson(makeJsonSchema()));
  writeFileSync("dist/sidecar-schema.json", formatJson(makeSidecarSchema()));
  writeFileSync("dist/bake-schema.json", formatJson(makeBakeSchema()));
  chmodSync("dist/cli/main.js", 0o755);
  await bundleElement();
}

function removeStaleOutput(written: readonly string[]): void {
  const current = new Set(written.map((name) => path.normalize(name)));
  for (const name of readdirSync("dist", { recursive: true, encoding: "utf8" })) {
    const isStale = name.endsWith(".d.ts")
      ? !existsSync(path.join("src", name.replace(/\.d\.ts$/, ".ts")))
      : name.endsWith(".js") && !current.has(name) && !BUILT_APART.includes(name.split(path.sep)[0]);
    if (isStale) {
      rmSync(path.join("dist", name), { force: true });
    }
  }
}
