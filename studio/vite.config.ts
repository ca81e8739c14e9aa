import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { defineConfig, type Plugin } from "vite";

const EXAMPLES = join(import.meta.dirname, "../examples");

/** The gallery's files keep their names, since they refer to each other by those. */
function exampleFiles(): Plugin {
  return {
    name: "example-files",
    generateBundle() {
      const paths = readdirSync(EXAMPLES, { recursive: true, encoding: "utf8" }).map((path) =>
        path.replaceAll("\\", "/"),
      );
      for (const path of paths.filter((name) =>
        /^(cards|effects|fox|knight|yard)\/.*\.(json|png|glb)$/.test(name),
      )) {
        this.emitFile({
          type: "asset",
          fileName: `examples/${path}`,
          source: readFileSync(join(EXAMPLES, path)),
        });
      }
    },
  };
}

/** The server's page for it names it, so its name has no hash. */
function handoverScript(): Plugin {
  return {
    name: "handover-script",
    apply: "build",
    buildStart() {
      this.emitFile({ type: "chunk", id: join(import.meta.dirname, "handover.ts"), fileName: "handover.js" });
    },
  };
}

export default defineConfig({
  root: import.meta.dirname,
  // Relative, so that the same build works under the server's token and in any folder of a static site.
  base: "./",
  plugins: [exampleFiles(), handoverScript()],
  worker: { format: "es" },
  build: { outDir: "../dist/studio", emptyOutDir: true, target: "es2022", chunkSizeWarningLimit: 1000 },
});
