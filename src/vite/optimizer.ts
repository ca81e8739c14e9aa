import { existsSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import type { UserConfig } from "vite";
import { realFolder } from "../node/reach.js";

const RUNTIME = "celwork/runtime";

/**
 * The modules import the runtime, even in a game that does not. Were Vite to learn that late, it would bundle its
 * dependencies again and reload the page. A linked or excluded Celwork is not bundled at all, and bundling one entry
 * point of it would make a second copy of each class.
 */
export function dependencyOptions({ root = ".", optimizeDeps, resolve: rules }: UserConfig): UserConfig {
  const installed = installedAbove(resolve(root));
  const place = installed && (rules?.preserveSymlinks ? installed : realFolder(installed));
  const isExcluded = optimizeDeps?.exclude?.some((name) => name === "celwork" || name === RUNTIME);
  const isListed = optimizeDeps?.include?.some((name) => name.split("/")[0] === "celwork");
  const isBundled = isListed || (place?.split(sep).includes("node_modules") && !optimizeDeps?.noDiscovery);
  return isBundled && !isExcluded ? { optimizeDeps: { include: [RUNTIME] } } : {};
}

function installedAbove(folder: string): string | undefined {
  const path = join(folder, "node_modules", "celwork");
  if (existsSync(path)) return path;
  return dirname(folder) === folder ? undefined : installedAbove(dirname(folder));
}
