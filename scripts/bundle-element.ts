import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { rolldown } from "rolldown";
import { licenceNotices } from "./licence-notices.js";

/** Within dist. */
export const STANDALONE = "standalone";

/**
 * Bundles the compiled element for a script tag: the engine, and all that it loads on demand in one more file.
 * esbuild cannot group chunks, and would make dozens.
 */
export async function bundleElement(): Promise<void> {
  const bundle = await rolldown({
    input: { engine: "dist/element/index.js" },
    platform: "browser",
    plugins: [licenceNotices()],
    preserveEntrySignatures: false,
    checks: { ineffectiveDynamicImport: false },
  });
  const { output } = await bundle.generate({
    minify: true,
    entryFileNames: "[name]-[hash].js",
    codeSplitting: {
      includeDependenciesRecursively: false,
      groups: [{ name: "engine", tags: ["$initial"], priority: 1 }, { name: "formats" }],
    },
  });
  await bundle.close();

  const files = new Map(
    output.map((file) => [file.fileName, file.type === "chunk" ? file.code : file.source]),
  );
  // If a page named the engine itself, and added a query string, the formats would import a second engine.
  files.set("cel-player.js", `import "./${output[0].fileName}";\n`);
  const folder = path.join("dist", STANDALONE);
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of files) {
    writeFileSync(path.join(folder, name), content);
  }
  for (const stale of readdirSync(folder).filter((name) => !files.has(name))) {
    rmSync(path.join(folder, stale), { force: true });
  }
}
