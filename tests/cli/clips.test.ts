import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { toGlb } from "celwork/formats";
import { loadRig } from "celwork/node";
import { afterAll, beforeAll, expect, test } from "vitest";
import { validationErrors } from "../rig/glb-checks.js";
import { compareMotion } from "../rig/retarget/measure.js";
import { humanoid, SCHEMES, withoutClips } from "../rig/retarget/support.js";

const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "celwork-clips-"));
const read = (file) => readFileSync(join(folder, file));

const actor = humanoid(1, { name: SCHEMES.mixamo });
const model = humanoid(2, { name: SCHEMES.unreal, size: 1, units: 1 }, withoutClips);
const unnamed = humanoid(3, { name: () => "", hasLooseFeet: true, hasExtras: false }, withoutClips);

function celwork(line, ...more) {
  return promisify(execFile)(process.execPath, [MAIN, ...line.split(" "), ...more], { cwd: folder }).then(
    (result) => ({ ...result, code: 0 }),
    (error) => error,
  );
}

beforeAll(async () => {
  const download = humanoid(1, { name: SCHEMES.mixamo }, (spec) => ({
    ...spec,
    clips: [{ ...spec.clips[1], name: "mixamo.com" }],
  }));
  for (const [name, { rig }] of Object.entries({
    actor,
    model,
    unnamed,
    run: download,
    "hero@dash": download,
  })) {
    writeFileSync(join(folder, `${name}.glb`), await toGlb(rig));
  }
});
afterAll(() => rmSync(folder, { recursive: true }));

test("convert writes the model with every file's clips, and names a download after its file", async () => {
  const { stdout, stderr } = await celwork(
    "convert model.glb --clips actor.glb --clips run.glb --clips hero@dash.glb -o out/all.glb",
  );
  expect([stdout, stderr]).toEqual([expect.stringContaining("4 clips"), ""]);
  expect(await validationErrors(new Uint8Array(read("out/all.glb")))).toEqual([]);
  const rig = await loadRig(join(folder, "out/all.glb"));
  expect(rig.clips.map(({ name }) => name)).toEqual(["walk", "stride", "run", "dash"]);
  expect(compareMotion(actor, { ...model, rig }, 7).limbDegrees).toBeLessThan(10);
});

test("info, sample, render and bake take --clips", async () => {
  const [info, sample, render, bake, twice] = await Promise.all([
    celwork("info model.glb --clips actor.glb --json"),
    celwork("sample model.glb --clips run.glb --clip run --at 0,500 --json"),
    celwork("render model.glb --clips actor.glb --clip stride --size 32x32 --fps 4 -o stride.gif"),
    celwork("bake model.glb --clips run.glb --size 16x16 --directions 1 --frames 2 -o sheet.cel.json"),
    celwork("info model.glb --clips run.glb --clips run.glb"),
  ]);
  expect(JSON.parse(info.stdout)).toMatchObject({
    clips: [{ name: "walk" }, { name: "stride" }],
    humanoid: { leftFoot: model.legs[0][2] },
  });
  const [start, later] = JSON.parse(sample.stdout).map(({ nodes }) => nodes[model.legs[0][2]].matrix);
  expect(start).not.toEqual(later);
  expect(render.stdout).toContain("4 frames");
  expect([bake.stderr, String(read("sheet.cel.json"))]).toEqual([
    expect.stringContaining("2 frames"),
    expect.stringContaining('"run'),
  ]);
  expect(twice.stderr).toContain('run.glb: these clips replace others of the same name: "run"');
  expect(twice.stdout).toMatch(/calf_l +\S+ +joint +leftLowerLeg/);
});

test("--map takes pairs and files", async () => {
  const refused = await celwork("info unnamed.glb --clips actor.glb");
  expect([refused.code, refused.stderr]).toEqual([2, expect.stringMatching(/actor\.glb.*leftUpperArm/s)]);
  const roles = ["left", "right"].flatMap((side) =>
    "UpperArm LowerArm Hand UpperLeg LowerLeg Foot"
      .split(" ")
      .map((part) => [side + part, unnamed.body.indexOf(part, side)]),
  );
  writeFileSync(join(folder, "map.json"), JSON.stringify(Object.fromEntries(roles.slice(1))));
  await celwork(
    `convert unnamed.glb --clips actor.glb --map map.json --map ${roles[0].join("=")} -o mapped.glb`,
  );
  const rig = await loadRig(join(folder, "mapped.glb"));
  expect(compareMotion(actor, { ...unnamed, rig }, 7).limbDegrees).toBeLessThan(10);
});

test.each([
  ["convert model.glb --clips actor.glb --force -o actor.glb", "this is an input"],
  ["convert model.glb --clips actor.glb -o out.celz", 'must end in ".glb"'],
  ["info model.glb --clips absent.glb", "absent.glb"],
  ["info model.glb --map hips=pelvis", "--map needs --clips"],
  ["info model.glb --clips actor.glb --map hips", "Expected FROM=TO"],
  ["info --clips actor.glb", "--clips is for a 3D model", resolve("examples/yard/hen.cel.json")],
])("%s is refused", async (line, words, ...more) => {
  const before = read("actor.glb");
  const { code, stderr } = await celwork(line, ...more);
  expect([code > 0, stderr, before.equals(read("actor.glb"))]).toEqual([
    true,
    expect.stringContaining(words),
    true,
  ]);
});
