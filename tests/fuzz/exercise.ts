import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type AnimationData, CelworkError, Path, Player, Stage } from "celwork";
import { loadAnimation, loadRigData, toBytes } from "celwork/formats";
import { updateSidecar } from "celwork/node";
import { RigPlayer } from "celwork/rig";
import { SoftwareRenderer } from "celwork/software";
import * as web from "celwork/web";
import type { Dice } from "./dice.js";
import { platformOf, withFetchOf } from "./platform.js";
import type { Seed } from "./seeds/seed.js";

export type Outcome = "loaded" | "refused";

/** Gives a file to its parser, and uses what comes of it. Whatever it throws is a finding. */
export type Exercise = (input: Seed, dice: Dice) => Promise<Outcome>;

const TIMES = [0, 35, 260, 1500, 1e7];
const IMPORT_OPTIONS = [
  {},
  {},
  {},
  { layers: true },
  { layers: true },
  { colorKey: "corner" },
  { grid: [2, 1] },
];
/** Signs that a message was made from a value that was not checked, or from an error of the engine. */
const SLIP = /\[object |Cannot read prop|is not a function|is not iterable|Invalid (typed )?array length/;

const IN_MEMORY = { path: "memory://folder/file", cache: false };
const renderer = new SoftwareRenderer();

/** Only `open` may refuse. What it accepts has to work. */
export async function openThen<Opened>(
  open: () => Promise<Opened>,
  use: (opened: Opened) => unknown,
): Promise<Outcome> {
  let opened: Opened;
  try {
    opened = await open();
  } catch (error) {
    if (!(error instanceof CelworkError) || SLIP.test(error.message)) {
      throw error;
    }
    return "refused";
  }
  await use(opened);
  return "loaded";
}

function assertFinite(what: string, numbers: Iterable<number>): void {
  assert([...numbers].every(Number.isFinite), `${what} is not finite`);
}

function pictureOf(data: AnimationData, clip: string): Buffer {
  const stage = new Stage({ width: 32, height: 32 });
  const player = stage.add(new Player(data, { x: 8, y: 8 }));
  player.on("event", () => {});
  player.play(clip, { startTime: 0 });
  const pictures = TIMES.map((time) => {
    stage.update(time);
    stage.draw(renderer);
    stage.pick(9, 9);
    assertFinite(
      "a layer",
      player.showing.layers.flatMap(({ alpha, matrix }) => [alpha, ...matrix]),
    );
    return Buffer.from(renderer.toImage().data);
  });
  return Buffer.concat(pictures);
}

async function playAndSave(data: AnimationData, dice: Dice): Promise<void> {
  const clip = dice.pick([...data.clips])?.name;
  const picture = clip && pictureOf(data, clip);
  const saved = {
    name: "saved",
    bytes: Buffer.from(await toBytes(data, { format: dice.pick(["celz", "json"]) })),
  };
  // An animation's frames may be put together into a picture that is larger than any in its file.
  const again = await loadAnimation({ location: saved.name }, platformOf(saved, 8192 ** 2));
  assert.deepEqual(
    JSON.stringify(again.toJSON().clips),
    JSON.stringify(data.toJSON().clips),
    "saving changed the clips",
  );
  assert(!picture || picture.equals(pictureOf(again, clip)), "saving changed the picture");
}

export const exerciseAnimation: Exercise = (input, dice) =>
  openThen(
    () => loadAnimation({ location: input.name }, platformOf(input), dice.pick(IMPORT_OPTIONS)),
    (data) => playAndSave(data, dice),
  );

/** Bringing a sidecar up to date must change nothing that is loaded, and must be done in one go. */
export async function exerciseSidecar(input: Seed, dice: Dice): Promise<Outcome> {
  const folder = mkdtempSync(join(tmpdir(), "celwork-fuzz-"));
  const file = join(folder, input.name);
  const source = input.name.replace(".cel.json", "");
  // The art is given from memory, and only the sidecar is on disk, where it can be rewritten.
  const open = (): Promise<AnimationData> =>
    loadAnimation({ location: join(folder, source) }, platformOf({ ...input, bytes: readFileSync(file) }), {
      sidecar: true,
    });
  try {
    writeFileSync(file, input.bytes);
    return await openThen(open, async (data) => {
      await playAndSave(data, dice);
      await updateSidecar(data);
      const again = await open();
      assert.deepEqual(again.toJSON(), data.toJSON(), "updating changed the data");
      assert(!(await updateSidecar(again)).isChanged, "a second update changed it again");
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Decoders differ in which damage they let pass, so the saved file goes back to the same one. */
export const exerciseBrowserImage: Exercise = (input) =>
  withFetchOf(input, () =>
    openThen(
      () => web.load(input.bytes, IN_MEMORY),
      async (data) => {
        const again = await web.load(await toBytes(data), IN_MEMORY);
        assert(pictureOf(data, "all").equals(pictureOf(again, "all")), "saving changed the picture");
      },
    ),
  );

export const exerciseScene: Exercise = (input) =>
  withFetchOf(input, () =>
    openThen(
      () => web.loadScene(`memory://scene/${input.name}`, { cache: false }),
      ({ stage }) => {
        for (const time of TIMES) {
          stage.update(time);
          stage.draw(renderer);
        }
      },
    ),
  );

export const exerciseNames: Exercise = (input, dice) => {
  const [location, ...names] = input.bytes.toString().split("\n");
  const entries = names.map((name) => ({ name, location: `frames/${name}` }));
  const platform = platformOf(input);
  platform.list = async (folder) => (/^frames\/?$/.test(folder) ? entries : undefined);
  const { read } = platform;
  platform.read = (wanted) => read(entries.some((entry) => entry.location === wanted) ? wanted : "absent");
  return openThen(
    () => loadAnimation({ location }, platform),
    (data) => playAndSave(data, dice),
  );
};

export const exercisePath: Exercise = (input, dice) =>
  openThen(
    async () => Path.svg(input.bytes.toString(), dice.pick([{ speed: 50 }, { duration: 900 }])),
    (path) => {
      const states = TIMES.map((time) => path.at(time));
      assertFinite("the path", [
        path.length,
        path.duration,
        ...states.flatMap(({ x, y, heading }) => [x, y, heading]),
      ]);
    },
  );

/** A product of finite floats may overflow, so a pose is not held to be finite. */
export const exerciseRig: Exercise = (input, dice) =>
  openThen(
    () => loadRigData({ location: input.name }, platformOf(input)),
    (rig) => {
      const player = new RigPlayer(rig);
      for (const time of TIMES) {
        if (rig.clips.length > 0) {
          player.play(dice.pick(rig.clips).name, { startTime: time - 20, crossfade: 300 });
        }
        player.update(time);
        assert.equal(player.skinMatrices.length, rig.matrixCount * 16);
        for (const mesh of rig.meshes.keys()) {
          player.skin(mesh);
        }
      }
      player.dispose();
    },
  );
