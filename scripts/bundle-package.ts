// Joins the compiled modules into a few files. As single modules they would be slow for Node to start,
// and an app's bundler would make a tiny chunk of each one that an importer shares.
import path from "node:path";
import { transform } from "esbuild";
import { type Plugin, type PreRenderedChunk, rolldown } from "rolldown";
import { entryPoints } from "./entry-points.js";
import { markConstantsPure } from "./mark-pure.js";

/** These, and all that they import, are what every `load` needs. They become one file, and so one chunk of an app. */
const CORE = /^src\/(formats\/load-animation|formats\/loading\/open-source|web\/platform)\.js$/;

/** Each entry point's module, by its path within dist. */
function inputs(): Record<string, string> {
  const files = [...entryPoints().map(({ file }) => file), "cli/main.js"];
  return Object.fromEntries(files.map((file) => [file, `src/${file}`]));
}

async function withShortNames(code: string, shortNames: Record<string, string>): Promise<string> {
  const used = Object.entries(shortNames).filter(([name]) => code.includes(name));
  const mangleProps = new RegExp(`^(${used.map(([name]) => name).join("|")})$`);
  return (await transform(code, { mangleProps, mangleCache: Object.fromEntries(used) })).code;
}

/** Serves the compiled modules with their hidden members renamed, and leaves every package outside. */
function compiledModules(modules: ReadonlyMap<string, string>, shortNames: Record<string, string>): Plugin {
  return {
    name: "compiled-modules",
    resolveId(specifier, importer) {
      if (importer === undefined) {
        return specifier;
      }
      return specifier.startsWith(".")
        ? { id: path.posix.join(importer, "..", specifier), moduleSideEffects: false }
        : { id: specifier, external: true, moduleSideEffects: false };
    },
    async load(id) {
      const code = modules.get(id);
      return code && (await withShortNames(markConstantsPure(code), shortNames));
    },
  };
}

/** What is loaded on demand keeps the path of its source. */
function fileNameOf({ facadeModuleId }: PreRenderedChunk): string {
  return facadeModuleId?.replace(/^src\//, "") ?? "shared/[name].js";
}

/** Writes all entry points in one build, so that each class exists once. Returns the files' paths within dist. */
export async function bundlePackage(
  modules: ReadonlyMap<string, string>,
  shortNames: Record<string, string>,
): Promise<string[]> {
  const bundle = await rolldown({
    input: inputs(),
    platform: "neutral",
    plugins: [compiledModules(modules, shortNames)],
    preserveEntrySignatures: "strict",
    checks: { ineffectiveDynamicImport: false, bundlerTimings: false },
  });
  const { output } = await bundle.write({
    dir: "dist",
    entryFileNames: "[name]",
    chunkFileNames: fileNameOf,
    minify: false,
    minifyInternalExports: false,
    codeSplitting: { groups: [{ name: "core", test: CORE }] },
  });
  await bundle.close();
  return output.map(({ fileName }) => fileName);
}
