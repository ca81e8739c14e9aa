import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig(({ mode }) => {
  // Tests import the entry points by name. `npm test` gives them the built package, and a bare `vitest` the source.
  const entry = (folder: string): string => {
    const file = mode === "built" ? `./dist/${folder}index.js` : `./src/${folder}index.ts`;
    return fileURLToPath(new URL(file, import.meta.url));
  };
  return {
    resolve: {
      alias: [
        { find: /^celwork$/, replacement: entry("") },
        { find: /^celwork\/software$/, replacement: entry("render/software/") },
        { find: /^celwork\/addin$/, replacement: entry("addins/") },
        { find: /^celwork\/three$/, replacement: entry("adapters/three/") },
        { find: /^celwork\/(\w+)$/, replacement: entry("$1/") },
      ],
    },
    test: {
      include: [process.env.CORPUS ? "tests/corpus/*.corpus.ts" : "tests/**/*.test.ts"],
      setupFiles: ["tests/support/setup.ts"],
      testTimeout: 60_000,
    },
  };
});
