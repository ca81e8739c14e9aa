// Joins the modules into a few files. As single modules they would be slow for Node to start,
// and an app's bundler would make a tiny chunk of each one that an importer shares.

import path from "node:path";
import { type PreRenderedChunk, rolldown } from "rolldown";
import { entryPoints } from "./entry-points.js";
import { licenceNotices } from "./licence-notices.js";
import { minifyShaders } from "./minify-shaders.js";

/** These, and all that they import, are what every `load` needs. They become one file, and so one chunk of an app. */
const CORE = /src[\\/](importers[\\/]load-animation|loader[\\/]open-source|web[\\/]platform)\.ts$/;

/** What needs no schema. It is a file of its own, so that an app with only paths or rigs can leave the schema out. */
const PLAYBACK = /src[\\/](base[\\/](arguments|turn|geometry)\.ts|time|tables|paths|steering|playback)/;

/** A few modules of a large package. They go into the FBX reader's file, so that users do not install the package. */
const BUNDLED = /^@babylonjs\/loaders\//;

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
    codeSplitting: {
      groups: [
        { name: "playback", test: PLAYBACK, priority: 1 },
        { name: "core", test: CORE },
      ],
    },
  });
  await bundle.close();
  return output.map(({ fileName }) => fileName);
}
