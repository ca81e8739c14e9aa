// Compiles the kernels into a TypeScript module, so that bundlers need no set-up, and then the package.
import { execFileSync } from "node:child_process";
import { chmodSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import asc from "assemblyscript/asc";

const root = fileURLToPath(new URL("..", import.meta.url));

async function compileKernel(entry: string, module: string): Promise<void> {
  let binary: Uint8Array | string = "";
  const flags = ["--optimizeLevel", "3", "--runtime", "stub", "--enable", "simd", "--noAssert"];
  const memory = ["--importMemory", "--noExportMemory"];
  const { error, stderr } = await asc.main([entry, "--outFile", "kernel.wasm", ...flags, ...memory], {
    writeFile: (_, contents) => {
      binary = contents;
    },
  });
  if (error) {
    throw new Error(`${entry} did not compile:\n${stderr.toString()}`);
  }
  const base64 = Buffer.from(binary).toString("base64");
  writeFileSync(module, `// Built from ${entry}.\nexport const WASM_BASE64: string = "${base64}";\n`);
}

process.chdir(root);
await compileKernel("kernels/compositor/index.ts", "src/render/software/compositor.generated.ts");
rmSync("dist", { recursive: true, force: true });
const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
execFileSync(process.execPath, [tsc, "-p", "tsconfig.json"], { stdio: "inherit" });
chmodSync("dist/cli/main.js", 0o755);
