import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { compile, save } from "celwork/node";
import { afterAll } from "vitest";

// Inside the package, a compiled module finds "celwork/runtime".
const OUT = fileURLToPath(new URL("../../out/tests", import.meta.url));
mkdirSync(OUT, { recursive: true });
const root = mkdtempSync(join(OUT, "runtime-"));
afterAll(() => rmSync(root, { recursive: true }));

let count = 0;

/** Saves each of the data under its name, compiles them together, and gives the folder of the modules. */
export async function compileAll(sources, options = {}) {
  const folder = join(root, String(count++));
  for (const [name, data] of Object.entries(sources)) {
    await save(data, join(folder, "art", `${name}.celz`));
  }
  await compile(join(folder, "art"), join(folder, "built"), { cache: join(folder, "cache"), ...options });
  return join(folder, "built");
}

/** What the module of each of the data exports, by the same names. */
export async function artOf(sources, options = {}) {
  const folder = await compileAll(sources, options);
  const art = {};
  for (const name of Object.keys(sources)) {
    art[name] = (await import(join(folder, `${name}.js`))).default;
  }
  return art;
}
