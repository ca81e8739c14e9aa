// Checks the generated pages of docs/reference against the source, or with --write brings them up to date.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { apiPages } from "./reference/api-pages.js";
import { commandsPage } from "./reference/commands-page.js";

const API = "docs/reference/api";
const COMMANDS = "docs/reference/commands.md";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const { pages, undocumented } = await apiPages();
const wanted = new Map([...pages].map(([name, text]) => [`${API}/${name}`, text]));
wanted.set(COMMANDS, commandsPage());

mkdirSync(API, { recursive: true });
const files = new Set([...wanted.keys(), ...readdirSync(API).map((name) => `${API}/${name}`)]);
const stale = [...files].filter(
  (file) => !existsSync(file) || readFileSync(file, "utf8") !== wanted.get(file),
);

if (process.argv.includes("--write")) {
  for (const file of stale) {
    const text = wanted.get(file);
    if (text === undefined) {
      rmSync(file);
    } else {
      writeFileSync(file, text);
    }
  }
} else if (stale.length > 0) {
  console.error(`These are out of date; run: npm run check:docs -- --write\n  ${stale.join("\n  ")}`);
  process.exitCode = 1;
}
if (undocumented.length > 0) {
  console.error(`These public names need a doc comment, or @internal:\n  ${undocumented.join("\n  ")}`);
  process.exitCode = 1;
}
