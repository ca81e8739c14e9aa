import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

/** The tests of pages. Without a GPU they take much longer than all the rest, so they have a command of their own. */
const IN_BROWSER = [
  "tests/{browser,element,hosts,renderers,studio,three,web}/**/*.test.ts",
  "tests/*/browser.test.ts",
  "tests/compile/vite.test.ts",
  "tests/example-pages.test.ts",
];

export default defineConfig(({ mode }) => {
  // Tests import the entry points by name. `npm test` gives them the built package, and a bare `vitest` the source.
  const entry = (folder: string): string => {
    const file = mode === "built" ? `./dist/${folder}index.js` : `./src/${folder}index.ts`;
    return fileURLToPath(new URL(file, import.meta.url));
  };
  const project = (name: string, test: object) => ({
    resolve: {
      alias: [
        { find: /^celwork$/, replacement: entry("") },
        { find: /^celwork\/software$/, replacement: entry("render/software/") },
        { find: /^celwork\/addin$/, replacement: entry("addins/") },
        { find: /^celwork\/three$/, replacement: entry("adapters/three/") },
        { find: /^celwork\/(\w+)$/, replacement: entry("$1/") },
      ],
    },
    test: { name, setupFiles: ["tests/support/setup.ts"], testTimeout: 60_000, ...test },
  });
  const projects = process.env.CORPUS
    ? [project("corpus", { include: ["tests/corpus/*.corpus.ts"], maxWorkers: "100%" })]
    : [
        project("node", {
          include: ["tests/**/*.test.ts"],
          exclude: IN_BROWSER,
          maxWorkers: "100%",
          // Node loads the built package much sooner than Vitest does.
          server: { deps: { external: [/\/dist\/.*\.js$/] } },
        }),
        // A browser keeps about two cores busy.
        project("browser", { include: IN_BROWSER, maxWorkers: "50%", sequence: { groupOrder: 1 } }),
      ];
  return { test: { projects } };
});
