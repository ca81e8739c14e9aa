import { readFileSync } from "node:fs";
import { build } from "esbuild";
import { expect, test } from "vitest";

/** The code of an app that uses one export of the built package. */
async function appUsing(name, entry) {
  const contents = `import { ${name} } from "${entry}"; globalThis.used = ${name};`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: import.meta.dirname },
    bundle: true,
    format: "esm",
    write: false,
  });
  return outputFiles[0].text;
}

test("an app that checks no animation carries no schema", async () => {
  const schemaText = "a number of passes from 1";
  expect(await appUsing("Path", "celwork")).not.toContain(schemaText);
  expect(await appUsing("Crowd", "celwork/rig")).not.toContain(schemaText);
  expect(await appUsing("AnimationData", "celwork")).toContain(schemaText);
});

test.each([
  ["standalone", "fflate"],
  ["studio", "preact"],
])("the %s bundle carries the licence of %s, whose code it holds", (folder, name) => {
  const notices = readFileSync(new URL(`../dist/${folder}/LICENSES.txt`, import.meta.url), "utf8");
  expect(notices).toContain(
    readFileSync(new URL(`../node_modules/${name}/LICENSE`, import.meta.url), "utf8").trim(),
  );
});
