import { readdirSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

const pagesIn = (folder) =>
  readdirSync(path.join(ROOT, folder))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `${folder}/${name}`);

/** By path from the root. */
export const MANUAL = ["README.md", ...pagesIn("docs")];
export const REFERENCE = pagesIn("docs/reference");
/** Generated, from comments whose examples are fragments. */
export const API = pagesIn("docs/reference/api");
export const PAGES = [...MANUAL, "examples/README.md", ...REFERENCE];
