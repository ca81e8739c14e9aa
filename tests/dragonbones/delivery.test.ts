// What a page fetches, from a bundle that is split as an app's would be.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { expect, test } from "vitest";

test("an app's first chunks hold no skeleton code and no importer of skeletons", async () => {
  const root = fileURLToPath(new URL("../..", import.meta.url));
  const entries = ["index", "web/index", "element/index"].map(
    (entry) => `export * from "./src/${entry}.ts";`,
  );
  const { metafile } = await build({
    stdin: { contents: entries.join("\n"), resolveDir: root },
    ...{ absWorkingDir: root, outdir: "out", bundle: true, splitting: true, format: "esm" },
    ...{ packages: "external", metafile: true, write: false },
  });
  const { outputs } = metafile;
  // The list of importers comes with any file that is not Celwork's own.
  const starts = ["<stdin>", "src/importers/importers.ts"];
  const fetched = new Set(Object.keys(outputs).filter((chunk) => starts.includes(outputs[chunk].entryPoint)));
  expect(fetched.size).toBe(2);
  for (const chunk of fetched) {
    for (const { path, kind, external } of outputs[chunk].imports) {
      if (kind === "import-statement" && !external) fetched.add(path);
    }
  }
  const isSkeletal = (file) =>
    /^src\/(skeleton|importers\/(dragonbones|spine|psd))\/(?!recognise)/.test(file);
  const filesIn = (chunks) =>
    chunks.flatMap((chunk) => Object.keys(outputs[chunk].inputs)).filter(isSkeletal);
  expect(filesIn([...fetched])).toEqual([]);
  expect(filesIn(Object.keys(outputs))).toContain("src/skeleton/poser.ts");
});
