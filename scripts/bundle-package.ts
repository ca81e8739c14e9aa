// Joins the modules into a few files. As single modules they would be slow for Node to start,
// and an app's bundler would make a tiny chunk of each one that an importer shares.

import { existsSync } from "node:fs";
import path from "node:path";
import { type CodeSplittingGroup, type PreRenderedChunk, rolldown } from "rolldown";
import { entryPoints } from "./entry-points.js";
import { licenceNotices } from "./licence-notices.js";
import { minifyShaders } from "./minify-shaders.js";

/**
 * Each of these becomes one file, with all that it imports and that no earlier one took. An app's bundler keeps or drops
 * a file's imports as a whole, and puts a file into just one of its own chunks. So what a game may do without lies apart.
 */
const GROUPS: Readonly<Record<string, readonly string[]>> = {
  playback: ["playback/playback", "playback/clock", "playback/entries", "playback/schedule-cache"],
  engine: ["stage/stage", "stage/group"],
  mount: ["web/mount/mount"],
  art: ["runtime/load"],
  features: ["stage/features", "stage/use-following", "render/features", "runtime/features"],
  posing: ["skeleton/use-skeletons"],
  paths: ["paths/path"],
  // What every `load` of a file needs.
  core: ["importers/load-animation", "loader/open-source", "web/platform"],
};

function groupOf([name, modules]: [string, readonly string[]], place: number): CodeSplittingGroup {
  const files = modules.map((module) => path.resolve("src", `${module}.ts`));
  const missing = files.find((file) => !existsSync(file));
  if (missing !== undefined) {
    throw new Error(`The chunk "${name}" names ${missing}, which does not exist`);
  }
  return { name, test: (id) => files.includes(path.resolve(id)), priority: 100 - place };
}

/**
 * Packages that go into our own files, so that users do not install them. The FBX reader needs a few modules of a large
 * one, and Node is slow to start gl-matrix, which it takes as a dozen CommonJS files.
 */
const BUNDLED = /^(@babylonjs\/loaders\/|gl-matrix$)/;

/** Each entry point's module, by its path within dist. */
function inputs(): Record<string, string> {
  const files = [...entryPoints().map(({ file }) => file), "cli/main.js"];
  return Object.fromEntries(files.map((file) => [file, `src/${file.replace(/\.js$/, ".ts")}`]));
}

/** What is loaded on demand keeps the path of its source. */
function fileNameOf({ facadeModuleId }: PreRenderedChunk): string {
  return facadeModuleId
    ? path.relative("src", facadeModuleId).replaceAll(path.sep, "/").replace(/\.ts$/, ".js")
    : "shared/[name].js";
}

/** Writes all entry points in one build, so that each class exists once. Returns the files' paths within dist. */
export async function bundlePackage(): Promise<string[]> {
  const bundle = await rolldown({
    input: inputs(),
    platform: "neutral",
    resolve: { mainFields: ["module"] },
    plugins: [minifyShaders(), licenceNotices()],
    tsconfig: "tsconfig.json",
    external: (specifier, importer, isResolved) =>
      importer !== undefined && !isResolved && !specifier.startsWith(".") && !BUNDLED.test(specifier),
    treeshake: { moduleSideEffects: false },
    preserveEntrySignatures: "strict",
    // An app's bundler turns a `const` into a `var`, which an engine must load and check at each use in a hot loop.
    optimization: { inlineConst: { mode: "all", pass: 6 } },
    checks: { ineffectiveDynamicImport: false, bundlerTimings: false },
  });
  const { output } = await bundle.write({
    dir: "dist",
    entryFileNames: "[name]",
    chunkFileNames: fileNameOf,
    minify: false,
    minifyInternalExports: false,
    codeSplitting: { groups: Object.entries(GROUPS).map(groupOf) },
  });
  await bundle.close();
  return output.map(({ fileName }) => fileName);
}
