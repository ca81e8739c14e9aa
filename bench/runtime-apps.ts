// The smallest game, on several kinds of compiled art. The benchmark and the check of sizes both build these.
import { rm } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import type { AnimationData } from "celwork";
import { compile, load, save } from "celwork/node";
import type { InlineConfig } from "vite";
import { standInFigure } from "./skeleton-figure.js";
import { loadData } from "./skeleton-scenes.js";

const pathTo = (file: string): string => fileURLToPath(new URL(file, import.meta.url));

export interface RuntimeApp {
  readonly name: string;
  readonly source: () => Promise<AnimationData>;
  /** Gzipped bytes: what the project aims for, and the most that passes the check. */
  readonly target?: number;
  readonly budget: number;
}

/** The app plays the default clip, which needs three pictures to be seen to move. */
async function walkingHero(): Promise<AnimationData> {
  const hero = await load(pathTo("../examples/action/hero.cel.json"));
  hero.clips.get("walk-east").update({ aliases: ["walk", "default"] });
  return hero;
}

export const RUNTIME_APPS: readonly RuntimeApp[] = [
  {
    name: "sprites",
    source: () => load(pathTo("../examples/yard/hen.cel.json")),
    target: 25_000,
    budget: 65_900,
  },
  { name: "boxes", source: walkingHero, budget: 80_700 },
  { name: "skeleton", source: async () => loadData(await standInFigure()), target: 45_000, budget: 100_100 },
];

/** Compiles an app's art, and gives the settings for Vite. They differ from its defaults only in keeping the art apart. */
export async function configOf({ name, source }: RuntimeApp): Promise<InlineConfig> {
  const folder = pathTo(`../out/bench/runtime/${name}`);
  await rm(folder, { recursive: true, force: true });
  await save(await source(), `${folder}/sources/art.celz`);
  await compile(`${folder}/sources`, `${folder}/compiled-art`, { cache: `${folder}/cache` });
  const codeSplitting = {
    includeDependenciesRecursively: false,
    groups: [{ name: "compiled-art", test: /compiled-art/ }],
  };
  return {
    root: pathTo("browser/apps/runtime"),
    resolve: { alias: { "compiled-art": `${folder}/compiled-art/art.js` } },
    build: { rolldownOptions: { preserveEntrySignatures: false, output: { codeSplitting } } },
  };
}

/** Whether a file of a build is a script, and not the art. */
export function isCode(file: string): boolean {
  return file.endsWith(".js") && !file.includes("compiled-art");
}

/** Each is gzipped alone. */
export function gzippedSize(scripts: readonly (string | Uint8Array)[]): number {
  return scripts.reduce((sum, script) => sum + gzipSync(script, { level: 9 }).length, 0);
}

export function kilobytes(bytes: number): string {
  return `${(bytes / 1000).toFixed(1)} kB`;
}
