import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { writeFileAtomically } from "../atomic-file.js";
import { registryPath } from "../config-folder.js";
import { whileLocked } from "../lock.js";
import { realFolder } from "../reach.js";
import { type Entry, type Registry, readRegistry } from "./registry.js";

/** Reads, changes and writes the registry, while other writers wait. If `change` throws, nothing is written. */
export async function changeRegistry<Result>(
  change: (registry: Registry) => Result | Promise<Result>,
): Promise<Result> {
  const file = registryPath();
  return whileLocked(file, { isOptional: false }, async () => {
    const registry = await readRegistry();
    const before = JSON.stringify(registry);
    const result = await change(registry);
    if (JSON.stringify(registry) !== before) {
      await writeFileAtomically(file, Buffer.from(`${JSON.stringify(registry, null, 2)}\n`));
    }
    return result;
  });
}

/** The list to change: a project's, which is made if need be, or else the user's. */
export function entriesOf(registry: Registry, project: string | undefined): Entry[] {
  if (project === undefined) {
    return registry.addins;
  }
  registry.projects[project] ??= { addins: [] };
  return registry.projects[project].addins;
}

/** The nearest folder with a package.json or a .git, or else `cwd` itself. */
export function projectOf(cwd: string): string {
  const start = realFolder(cwd);
  for (let folder = start; ; folder = dirname(folder)) {
    if (["package.json", ".git"].some((marker) => existsSync(join(folder, marker)))) {
      return folder;
    }
    if (dirname(folder) === folder) {
      return start;
    }
  }
}
