// Compiles the kernels into TypeScript modules, so that bundlers need no set-up, and then the package.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { formatJson } from "../src/formats/celwork/format-json.js";
import { buildStudio, STUDIO } from "./build-studio.js";
import { bundleElement, STANDALONE } from "./bundle-element.js";
import { bundlePackage } from "./bundle-package.js";
import { compile } from "./compile.js";
import { shortNames } from "./hidden-names.js";
import { makeJsonSchema } from "./json-schema.js";

const KERNELS = [
  { folder: "kernels/compositor", module: "src/render/software/compositor.generated.ts" },
  { folder: "kernels/rig", module: "src/rig/kernel/rig.generated.ts" },
  { folder: "kernels/flock", module: "src/stage/flock/flock.generated.ts" },
  { folder: "kernels/raster", module: "src/bake/raster/raster.generated.ts" },
];
const KERNEL_FLAGS =
  "--optimizeLevel 3 --runtime stub --enable simd --noAssert --importMemory --noExportMemory";
const SCHEMA = "schema.json";

function runTool(script: string, args: readonly string[]): void {
  try {
    execFileSync(process.execPath, [path.join("node_modules", script), ...args], { stdio: "inherit" });
  } catch {
    // The tool has said what is wrong.
    process.exit(1);
  }
}

/** The compiler takes seconds to start, so a kernel whose sources have not changed is left as it is. */
function buildKernel(folder: string, module: string): void {
  const hash = createHash("sha256")
    .update(KERNEL_FLAGS)
    .update(readFileSync("node_modules/assemblyscript/package.json"));
  for (const name of readdirSync(folder).sort()) {
    hash.update(readFileSync(path.join(folder, name)));
  }
  const header = `// Built from ${folder} (${hash.digest("hex").slice(0, 16)}).\n`;
  if (existsSync(module) && readFileSync(module, "utf8").startsWith(header)) {
    return;
  }
  const binary = `${module}.wasm`;
  runTool("assemblyscript/bin/asc.js", [
    `${folder}/index.ts`,
    "--outFile",
    binary,
    ...KERNEL_FLAGS.split(" "),
  ]);
  writeFileSync(module, `${header}export const WASM_BASE64: string = "${readFileSync(binary, "base64")}";\n`);
  rmSync(binary);
}

/** The script of a baking thread becomes text too. */
function buildWorker(): void {
  const { outputFiles } = buildSync({
    entryPoints: ["src/bake/raster/worker.ts"],
    globalName: "worker",
    bundle: true,
    minify: true,
    write: false,
  });
  const code = JSON.stringify(outputFiles[0].text);
  writeFileSync("src/bake/raster/worker.generated.ts", `export const WORKER_CODE: string = ${code};\n`);
}

function removeStaleOutput(written: readonly string[]): void {
  const current = new Set(written.map((name) => path.normalize(name)));
  for (const name of readdirSync("dist", { recursive: true, encoding: "utf8" })) {
    const isStale = name.endsWith(".d.ts")
      ? !existsSync(path.join("src", name.replace(/\.d\.ts$/, ".ts")))
      : name.endsWith(".js") && !current.has(name) && ![STANDALONE, STUDIO].includes(name.split(path.sep)[0]);
    if (isStale) {
      rmSync(path.join("dist", name), { force: true });
    }
  }
}

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
for (const { folder, module } of KERNELS) {
  buildKernel(folder, module);
}
buildWorker();
const { program, modules, hasErrors } = compile();
removeStaleOutput(await bundlePackage(modules, shortNames(program)));
writeFileSync(path.join("dist", SCHEMA), formatJson(makeJsonSchema()));
chmodSync("dist/cli/main.js", 0o755);
await bundleElement();
await buildStudio();
process.exitCode = hasErrors ? 1 : 0;
