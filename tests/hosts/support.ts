import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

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
