// Code that runs apart from the package's modules becomes text within them, so that bundlers need no set-up.
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";
import { unlessUnchanged } from "./unless-unchanged.js";

const KERNELS = {
  compositor: "src/render/software/compositor.generated.ts",
  rig: "src/rig/kernel/rig.generated.ts",
  skeleton: "src/skeleton/kernel.generated.ts",
  raster: "src/bake/raster/raster.generated.ts",
};
const COMPILER = "node_modules/assemblyscript/bin/asc.js";
// Warning 112 is of vectors that pass to and from JavaScript, but is also given between a kernel's own files.
const FLAGS =
  "--optimizeLevel 3 --runtime stub --enable simd --noAssert --importMemory --noExportMemory --disableWarning 112";

export async function buildKernels(): Promise<void> {
  for (const [name, output] of Object.entries(KERNELS)) {
    const folder = `kernels/${name}`;
    await unlessUnchanged({ name, inputs: [folder], output }, () => buildKernel(folder, output));
  }
  buildRasterWorker();
}

function buildKernel(folder: string, module: string): void {
  const binary = `${module}.wasm`;
  const args = [COMPILER, `${folder}/index.ts`, "--outFile", binary, ...FLAGS.split(" ")];
  execFileSync(process.execPath, args, { stdio: "inherit" });
  // Hex is longer than base64, but keeps to the bytes' own boundaries, and so gzips a fifth smaller.
  writeFileSync(module, `export const WASM_HEX: string = "${readFileSync(binary, "hex")}";\n`);
  rmSync(binary);
}

function buildRasterWorker(): void {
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
