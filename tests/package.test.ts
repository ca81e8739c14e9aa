import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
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

test("the studio carries the text of the Apache licence for Draco, whose package has none", () => {
  const notices = readFileSync(new URL("../dist/studio/LICENSES.txt", import.meta.url), "utf8");
  expect(notices).toMatch(/draco3dgltf \S+ \(Apache-2.0\)\s+Apache License\s+Version 2.0, January 2004/);
});

/** The file that a bundler takes for an entry point. */
function moduleOf(entry) {
  const { exports } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
  const target = exports[entry.replace("celwork", ".")];
  return target.module ?? target;
}

// The API report shows a class in the same way whether it is exported as a value or only as a type.
test.each([
  [
    "celwork",
    "Actor AnimationData CelworkError Entity Group Mover Path PlayableData Player SpriteSet Stage StateMachine",
  ],
  ["celwork/addin", "Addins"],
  // It defines its element, and exports only types.
  ["celwork/element", ""],
  [
    "celwork/formats",
    "addClipFile formatBakeSettings isSidecar linkSource loadAnimation loadRigData parseBakeSettings toBytes toGlb",
  ],
  [
    "celwork/node",
    "bake compile load loadBakeSettings loadRig loadScene pack render save saveRig unpack updateSidecar",
  ],
  ["celwork/phaser", "CelSprite CelStage"],
  ["celwork/pixi", "CelSprite CelStage"],
  ["celwork/rig", "Crowd RigData RigPlayer"],
  [
    "celwork/runtime",
    // Compiled modules call those that start with "use". The types leave them out.
    "Actor CanvasRenderer CelworkError Entity Group Mover Path PlayableData Player Stage StateMachine WebGLRenderer load mount replaceArt " +
      "useBoxes useCells useCurves useEvents useLayerParents useMultiply usePaths useSkeletons useSockets useSprings",
  ],
  ["celwork/skeleton", "enableSkeletons"],
  ["celwork/software", "SoftwareRenderer"],
  ["celwork/three", "CrowdMesh ModelDriver rigFromModel"],
  [
    "celwork/web",
    "CanvasRenderer WebGLRenderer bake load loadPalette loadRig loadScene mount pack render viewRig",
  ],
])("%s exports these values: %s", async (entry, names) => {
  const entryPoints = [fileURLToPath(new URL(`../${moduleOf(entry)}`, import.meta.url))];
  const { metafile } = await build({ entryPoints, format: "esm", metafile: true, write: false });
  expect(Object.values(metafile.outputs)[0].exports.sort().join(" ")).toBe(names);
});
