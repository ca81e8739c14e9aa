import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { bake, load, loadBakeSettings } from "celwork/node";
import { RigData } from "celwork/rig";
import { type Exercise, openThen } from "./exercise.js";
import { type Seed, seedOf } from "./seeds/seed.js";

const read = (name: string): Buffer => readFileSync(new URL(`../../${name}`, import.meta.url));
const GPL = read("tests/fixtures/v1-bake/dusk.gpl");
/** However large the file says that the job is. */
const SMALL = {
  directions: 1,
  frames: 2,
  fps: undefined,
  size: [40, 40],
  pixelsPerUnit: undefined,
  workers: 1,
} as const;

export function settingsSeeds(): Seed[] {
  const beside = {
    "knight.glb": read("examples/knight/knight.glb"),
    "sword.glb": read("examples/knight/sword.glb"),
    "dusk.gpl": GPL,
  };
  const names = ["knight.bake.json", "layers.bake.json"];
  return names.map((name) => seedOf(name, read(`tests/fixtures/v1-bake/${name}`), beside));
}

export const paletteSeeds = (): Seed[] => [
  seedOf("a.gpl", GPL),
  seedOf("a.hex", "1a1c2c\nb13e53\n#ffcd75\n"),
];

async function inFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(path.join(tmpdir(), "celwork-fuzz-"));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const exerciseSettings: Exercise = ({ name, bytes, beside }) =>
  inFolder((folder) => {
    for (const [file, content] of Object.entries({ ...beside, [name]: bytes })) {
      writeFileSync(path.join(folder, file), content);
    }
    const output = path.join(folder, "out.cel.json");
    const open = async (): Promise<unknown> => {
      const { rig, options } = await loadBakeSettings(path.join(folder, name));
      return bake(rig, output, {
        ...options,
        ...SMALL,
        clips: options.clips?.slice(0, 1),
        format: "celwork",
      });
    };
    return openThen(open, () => load(output));
  });

export const exercisePalette: Exercise = ({ bytes }) =>
  inFolder((folder) => {
    const meshes = [{ bone: 0, positions: [0, 0, 0, 1, 0, 0, 0, 1, 0], material: { doubleSided: true } }];
    const output = path.join(folder, "out.cel.json");
    const options = { ...SMALL, heading: 90, look: "pixel", palette: bytes } as const;
    return openThen(
      () => bake(new RigData({ bones: [{}], meshes }), output, options),
      () => load(output),
    );
  });
