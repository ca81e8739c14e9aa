import { defineConfig } from "vite";

export default defineConfig({
  root: import.meta.dirname,
  // Relative, so that the same build works under the server's token and in any folder of a static site.
  base: "./",
  worker: { format: "es" },
  build: { outDir: "../dist/studio", emptyOutDir: true, target: "es2022", chunkSizeWarningLimit: 1000 },
});
