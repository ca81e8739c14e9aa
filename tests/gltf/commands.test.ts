import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { folderWith } from "../loading/support.js";
import { Model, modelWith } from "./support.js";

const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const FILES = {
  "model.dat": new Model().glb(),
  "still.gltf": modelWith(({ json }) => delete json.animations).gltf(),
  "named.glb": modelWith(({ json }) => json.animations.push({ ...json.animations[0], name: "0" })).glb(),
  "bad.glb": modelWith(({ json }) => Object.assign(json.nodes[0], { mesh: 5, skin: 5 })).glb(),
};

function run(line) {
  return spawnSync(process.execPath, [MAIN, ...line.split(" ")], {
    cwd: folderWith(FILES)(),
    encoding: "utf8",
  });
}

test("sample gives world matrices by node index, and loops", () => {
  const samples = JSON.parse(run("sample model.dat --clip 0 --at 1250,25 --json").stdout);
  const tipAt = (x) => ({ index: 2, name: "tip", matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 1, 0, 1] });
  expect(samples.map(({ time, clip, nodes }) => [time, clip, nodes[2]])).toEqual([
    [1250, "slide", tipAt(1)],
    [25, "slide", tipAt(0.1)],
  ]);
});

test("sample tries a name before an index, and gives the rest pose of a model with no clips", () => {
  expect(JSON.parse(run("sample named.glb --clip 0 --json").stdout)[0].clip).toBe("0");
  const [{ clip, nodes }] = JSON.parse(run("sample still.gltf --at 500 --json").stdout);
  expect([clip, nodes[2].matrix.slice(12)]).toEqual([null, [0, 1, 0, 1]]);
});

test("info", () => {
  expect(JSON.parse(run("info model.dat --json").stdout)).toMatchObject({
    format: "glb",
    clips: [{ name: "slide", duration: 1000 }],
    skins: [{ joints: [1, 2] }],
    warnings: [],
  });
  expect(run("info still.gltf").stdout).toMatch(
    /^still.gltf: gltf, 0 clips, 3 nodes, 2 joints, 1 triangle\n/,
  );
});

test.each([
  ["check model.dat bad.glb", /bad.glb: nodes\[0\].mesh.*\n.*nodes\[0\].skin/],
  ["sample model.dat --clip slid", /model.dat: there is no clip "slid".*"slide"/],
  ["convert still.gltf -o out.celz", /takes 2D input/],
  ["pack model.dat -o out.json", /takes 2D input/],
])("%s fails plainly", (line, message) => {
  expect(run(line)).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
});
