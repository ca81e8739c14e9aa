// Code comes in with the data or the class that needs it, and stays for good. So each case has a process of its own.
import { execFileSync } from "node:child_process";
import * as celwork from "celwork";
import { compile, load, save } from "celwork/node";
import { enableSkeletons } from "celwork/skeleton";
import { SoftwareRenderer } from "celwork/software";
import { expect, test } from "vitest";
import { dataOf, frames, layerData } from "../support/data.js";
import { noise } from "../support/pictures.js";
import { project } from "./support.js";

enableSkeletons();

const SHEET = noise(12, 8, 1);
const frame = (more) => ({ frames: [{ image: "sheet", ...more }, ...frames(1)] });
const clipData = (clip) =>
  dataOf({ celwork: 2, clips: [{ name: "a", layers: [{ frames: frames(2) }], ...clip }] }, SHEET);
const skeletonData = (attachment) => {
  const rotation = [0, 60].map((value, index) => ({ at: 400 * index, value }));
  const skeleton = {
    bones: [{ name: "hand" }],
    slots: [{ name: "body", bone: "hand", attachment: "body", dark: "#204080" }],
    skins: [{ name: "default", attachments: { body: { body: attachment } } }],
  };
  const timeline = { duration: 400, bones: { hand: { rotation } }, events: [{ at: 50, name: "step" }] };
  return dataOf({ celwork: 2, skeleton, clips: [{ name: "a", timeline, layers: [] }] }, SHEET);
};
const vertices = [0, 0, 14, 2, 3, 11];

/** Each has one thing that plain frames lack, and the features that it needs. */
const CASES = {
  "plain frames": [() => clipData({}), ""],
  cells: [() => layerData({ cells: { width: 4, height: 8, duration: 300 } }, SHEET), "useCells"],
  "a clip's event": [() => clipData({ events: [{ at: 30, name: "step" }] }), "useEvents"],
  "a frame's event": [() => layerData(frame({ event: "step" }), SHEET), "useEvents"],
  "a scale": [() => layerData({ scale: { values: [1, 9], duration: 300 } }, SHEET), "useCurves"],
  "a path": [
    () =>
      layerData(
        {
          path: {
            points: [
              [0, 0],
              [90, 0],
            ],
            duration: 300,
          },
        },
        SHEET,
      ),
    "usePaths",
  ],
  "a blend that multiplies": [() => layerData(frame({ blend: "multiply" }), SHEET), "useMultiply"],
  "a socket": [() => layerData(frame({ sockets: { hand: [5, 2, 30] } }), SHEET), "useSockets"],
  "a box": [() => layerData(frame({ boxes: { body: [0, 0, 12, 8] } }), SHEET), "useBoxes"],
  "a layer's parent": [
    () =>
      clipData({
        layers: [
          { name: "arm", origin: [4, 1], frames: frames(1) },
          { parent: "arm", frames: frames(2) },
        ],
      }),
    "useLayerParents",
  ],
  "a mesh": [
    () =>
      skeletonData({ type: "mesh", image: "sheet", vertices, uvs: [0, 0, 1, 0, 0, 1], triangles: [0, 1, 2] }),
    "useSkeletons",
  ],
  "a slot's box": [() => skeletonData({ type: "box", vertices }), "useBoxes useSkeletons"],
};

/** It subscribes before any data is loaded. The third player is out of view, but for what its curves may reach. */
async function play({ Player, Stage }, SoftwareRenderer, loadData) {
  const seen = [];
  const attempt = (work) => {
    try {
      return work();
    } catch (error) {
      return error.code ?? error.message;
    }
  };
  const [stage, renderer] = [new Stage({ width: 32, height: 24 }), new SoftwareRenderer()];
  stage.onOverlap("body", "body", () => seen.push("unsubscribed"))();
  stage.onOverlap("body", "body", ({ time }) => seen.push(["overlap", time]));
  stage.update(0);
  const data = await loadData();
  const players = [4, 8, -60].map((x) => stage.add(new Player(data, { x, y: 4 })));
  const [first] = players;
  for (const player of players) player.play();
  first.on("event", (event) => seen.push(event));
  first.follow(null);
  first.addLayer();
  seen.push(attempt(() => first.attach(new Player(data, { z: -1 }), "hand")));
  for (let time = 0; time < 600; time += 70) {
    const { rects } = stage.update(time);
    stage.draw(renderer);
    seen.push(
      rects,
      Buffer.from(renderer.toImage().data).toString("base64"),
      first.bounds,
      first.hitTest(9, 7),
    );
    seen.push(
      attempt(() => first.socket("hand")),
      attempt(() => first.box("body")),
    );
  }
  return JSON.stringify(seen);
}

function runAlone({ root }, expression) {
  const script = `import * as celwork from "celwork/runtime";
    import { SoftwareRenderer } from "celwork/software";
    import art from "./src/art/thing.js";
    process.stdout.write(await ${expression});`;
  return execFileSync(process.execPath, ["--input-type=module", "--eval", script], {
    cwd: root,
    encoding: "utf8",
  });
}

async function compiled(data) {
  const game = project();
  await save(data, game.path("art/thing.celz"));
  await compile(game.path("art"), game.path("src/art"), { cache: game.path("cache") });
  return game;
}

test.each(Object.entries(CASES))(
  "art with %s brings just the code that plays it",
  async (_, [make, features]) => {
    const game = await compiled(make());
    const listed = game.read("src/art/thing.js").match(/(?<=celwork\.)use\w+/g) ?? [];
    expect(listed.sort().join(" ")).toBe(features);
    const expected = await play(celwork, SoftwareRenderer, () => load(game.path("art/thing.celz")));
    expect(expected.includes("overlap")).toBe(features.includes("useBoxes"));
    expect(runAlone(game, `(${play})(celwork, SoftwareRenderer, () => celwork.load(art))`)).toBe(expected);
  },
);

const CLASSES = {
  Path: ({ Path }, { player }) =>
    player.follow(
      Path.through(
        [
          [0, 0],
          [50, 9],
        ],
        { speed: 90 },
      ),
    ),
  Mover: ({ Mover }, { player, other }) => {
    const mover = new Mover({ maxSpeed: 50 });
    mover.chase(other);
    player.follow(mover);
  },
  Group: ({ Group }, { stage, player }) => stage.add(new Group({ z: 1 })).add(player),
};

test.each(Object.entries(CLASSES))(
  "a %s brings its own code, also to a stage that is running",
  async (_, use) => {
    const scenario = (celwork, data, use) => {
      const stage = new celwork.Stage({ width: 64, height: 64 });
      const [player, other] = [0, 30].map((x) => stage.add(new celwork.Player(data, { x })));
      stage.update(0);
      use(celwork, { stage, player, other });
      stage.update(300);
      return JSON.stringify(stage.players.map(({ x }) => x));
    };
    const expected = scenario(celwork, clipData({}), use);
    expect(expected).not.toBe("[0,30]");
    expect(
      runAlone(await compiled(clipData({})), `(${scenario})(celwork, await celwork.load(art), ${use})`),
    ).toBe(expected);
  },
);
