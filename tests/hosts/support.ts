import { randomUUID } from "node:crypto";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";
import { afterAll, expect } from "vitest";
import { useBrowser } from "../browser/harness.js";

/** The hosts that a page is bundled with: those that we develop against, or the oldest that the docs claim. */
export const RELEASES = ["newest", "oldest"];
const ALIASES = {
  oldest: { "pixi.js": "pixi-oldest", phaser: "phaser-oldest", three: "three-oldest" },
  "Phaser 4.0": { phaser: "phaser-4.0" },
};

/** As `useBrowser`, with the hosts of one of `RELEASES`, or with "Phaser 4.0". */
export function useBrowserWith(release, moduleUrl, makeFiles) {
  if (release === "newest") return useBrowser(moduleUrl, makeFiles);
  // When it is bundled again, esbuild keeps quiet about the hosts' own code only in such a folder.
  const outfile = fileURLToPath(
    new URL(`../../node_modules/.cache/page-${randomUUID()}.js`, import.meta.url),
  );
  afterAll(() => rmSync(outfile, { force: true }));
  return useBrowser(pathToFileURL(outfile), async () => {
    await build({
      entryPoints: [fileURLToPath(moduleUrl)],
      bundle: true,
      format: "esm",
      alias: ALIASES[release],
      outfile,
    });
    return makeFiles();
  });
}

/** The files that `write` puts in a folder, by the paths that a page is to find them at. */
export async function filesOf(write) {
  const folder = mkdtempSync(path.join(tmpdir(), "celwork-hosts-"));
  try {
    await write(folder);
    return Object.fromEntries(
      readdirSync(folder).map((name) => [`/${name}`, readFileSync(path.join(folder, name))]),
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Takes the results of `compare`. A GPU rounds the corners of triangles, which moves a few pixels on their hard edges. */
export function expectNearlyAlike(results) {
  expect(results.filter(({ wrong, drawn }) => wrong > drawn / 200 || drawn < 200)).toEqual([]);
}
