// Builds a static site with the manual, the live examples and the studio. Usage: npm run site -- [FOLDER]
import { cpSync, existsSync, readdirSync, rmSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "vite";
import { writePages } from "./pages.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const EXAMPLES = path.join(ROOT, "examples");
const OWN_FOLDER = path.join(ROOT, "out/site");

/** The pages fetch the examples' art by its path, so that lies beside them as it does in the project. */
async function buildExamples(outDir: string): Promise<void> {
  const files = readdirSync(EXAMPLES, { recursive: true, encoding: "utf8" });
  const input = files.filter((file) => file.endsWith(".html")).map((file) => path.join(EXAMPLES, file));
  await build({
    configFile: false,
    root: EXAMPLES,
    base: "./",
    logLevel: "error",
    build: { outDir, target: "es2022", rolldownOptions: { input } },
  });
  for (const file of files.filter((name) => /\.(cel\.json|png|glb)$/.test(name))) {
    cpSync(path.join(EXAMPLES, file), path.join(outDir, file));
  }
}

const site = path.resolve(process.argv[2] ?? OWN_FOLDER);
if (site === OWN_FOLDER) {
  rmSync(site, { recursive: true, force: true });
} else if (existsSync(site) && readdirSync(site).length > 0) {
  console.error(`${site} is not empty; choose a new folder`);
  process.exit(1);
}
await buildExamples(path.join(site, "examples"));
cpSync(path.join(ROOT, "dist/studio"), path.join(site, "studio"), { recursive: true });
writePages(ROOT, site);
console.log(`The site is in ${site}. Any static server can host it.`);
