import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const source = (path: string): string => fileURLToPath(new URL(`./src/${path}`, import.meta.url));

export default defineConfig({
  resolve: {
    // Tests import the public entry points by name, and get the source behind them.
    alias: [
      { find: /^celwork$/, replacement: source("index.ts") },
      { find: /^celwork\/software$/, replacement: source("render/software/index.ts") },
      { find: /^celwork\/addin$/, replacement: source("addins/index.ts") },
      { find: /^celwork\/three$/, replacement: source("adapters/three/index.ts") },
      { find: /^celwork\/(\w+)$/, replacement: source("$1/index.ts") },
    ],
  },
  test: {
    include: [process.env.CORPUS ? "tests/corpus/*.corpus.ts" : "tests/**/*.test.ts"],
    setupFiles: ["tests/support/setup.ts"],
    testTimeout: 60_000,
  },
});
