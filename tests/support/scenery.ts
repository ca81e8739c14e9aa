// Stages with enough sprites for scenery. Each is made twice: one is drawn by a renderer that takes scenery, and its
// twin, which never has any, says what is right.
import { AnimationData, Group, Player, Stage } from "celwork";
import { image } from "./data.js";
import { random } from "./pictures.js";

export const SIZE = { width: 320, height: 240 };
export const FRAME = 1000 / 60;
/** Frames after which all that can be scenery is. */
export const SETTLED = 34;

const CELL = 10;
const frame = (cell, more = {}) => ({ image: "sheet", rect: [cell * CELL, 0, CELL, CELL], ...more });
const flips = (durations = [100, 100, 100, 100]) =>
  durations.map((duration, cell) => frame(cell, { duration, offset: [cell, -cell], event: "step" }));
const one = [frame(1)];
const corners = (...numbers) => numbers.flatMap((x, at) => (at % 2 ? [] : [[x, numbers[at + 1]]]));
const center = [4, 6];

/** The layers of a clip, for each thing that data can do. */
export const KINDS = {
  flipbooks: [{ frames: flips() }],
  "uneven frames": [{ frames: flips([50, 250, 33.3, 120]), playlist: { direction: "alternate" } }],
  cells: [
    { frames: [{ image: "sheet" }], cells: { width: CELL, height: CELL, order: [5, 0, 2], duration: 300 } },
  ],
  "frames of cells": [
    {
      frames: [0, 3].map((first) => ({
        image: "sheet",
        rect: [first * CELL, 0, 3 * CELL, CELL],
        duration: 470,
      })),
      cells: { width: CELL, height: CELL, duration: 330 },
    },
  ],
  paths: [
    { frames: one, path: { points: corners(0, 0, 30, 5, 10, 25), duration: 1700, direction: "alternate" } },
  ],
  "oriented curves": [
    { frames: one, path: { svg: "M0 0Q30 -20 40 10T10 30z", speed: 41, orient: true, ease: "back-in-out" } },
  ],
  "jumps and dwells": [
    {
      frames: one,
      path: {
        points: [
          [0, 0, 90],
          [12, 3],
          [5, 14, 40],
        ],
        jump: true,
        duration: 610,
      },
    },
  ],
  rotation: [{ frames: one, origin: [3, -2], rotate: { values: [0, 720], duration: 2300, center } }],
  fades: [{ frames: one, fade: { values: [1, 0, 0.6], times: [0.1, 0.3, 0.9], duration: 1100 } }],
  scale: [
    {
      frames: one,
      scale: {
        values: [
          [1, 2],
          [-1.5, 0.2],
        ],
        duration: 900,
        center,
        direction: "alternate-reverse",
      },
    },
  ],
  easings: [
    {
      frames: one,
      rotate: { values: [0, 90, -45, 10], ease: ["elastic-out", "steps(5)", "bounce-in"], duration: 1930 },
      scale: {
        values: [0.8, 1.7],
        ease: "cubic-bezier(0.9, -0.5, 0, 1.4)",
        duration: 730,
        direction: "reverse",
      },
    },
  ],
  "several layers": [
    { frames: flips(), fade: { values: [0, 1], duration: 200, repeat: 1 } },
    { frames: [frame(4)], delay: 130, origin: [5, 5], rotate: { values: [0, -360], duration: 1010 } },
    { frames: [frame(5, { offset: [-4, 2] })] },
  ],
  "one picture": [{ frames: one }],
};

/** Each cell has a colour of its own, and shows which way up it is. */
function sheetOf(seed) {
  return image(6 * CELL, CELL, (x, y) => {
    const [cell, u] = [Math.floor(x / CELL), x % CELL];
    const isEdge = Math.min(u, y, CELL - 1 - u, CELL - 1 - y) === 0;
    return [(cell * 50 + seed * 90) % 256, 40 + u * 20, ((cell * 110) % 160) + y * 9, isEdge ? 0 : 255];
  });
}

export function sceneryData(layers, { seed = 0, filter = "linear", blend = "normal" } = {}) {
  const clips = [
    { name: "default", layers: layers.map((layer) => ({ blend, ...layer })) },
    { name: "once", layers: [{ frames: flips(), playlist: { repeat: 1 }, blend }] },
  ];
  const images = { sheet: { src: "sheet.png", filter } };
  const spec = { celwork: 1, anchor: [5, 4], images, clips };
  for (const clip of clips) {
    for (const layer of clip.layers) {
      layer.frames = layer.frames.map((each) => ({ ...each, sockets: { hand: [8, 2] } }));
    }
  }
  return new AnimationData(spec, { "sheet.png": sheetOf(seed) });
}

/** Players at places, phases and speeds of their own. A few are turned, tinted, paused or stopped. */
export function scatter(holder, sets, count, { seed = 1, start = 0, spread = 1, from = 0 } = {}) {
  const next = random(seed);
  return Array.from({ length: count }, (_, index) => {
    const [x, y] = [SIZE.width, SIZE.height].map((side) => from + side * (0.5 + spread * (next() - 0.5)));
    const place = index % 4 === 0 ? { x: Math.round(x), y: Math.round(y / 8) * 8 } : { x, y };
    const player = holder.add(new Player(sets[index % sets.length], place));
    if (index % 3 === 0) player.speed = 0.3 + 2 * next();
    if (index % 7 === 0)
      Object.assign(player, { rotation: 360 * next(), scaleX: -1.3, alpha: 0.4 + next() / 2 });
    if (index % 11 === 0) Object.assign(player, { tint: "#80ffc1", anchor: [1, 7.25] });
    if (index % 29 === 0) player.palette = { "#32507f": "#ffffff" };
    // Those that start together have frames that begin just at an update.
    if (index % 17 !== 0)
      player.play("default", { startTime: start - (index % 5 ? 1000 + 9000 * next() : 1000) });
    if (index % 19 === 0) player.seek(2000 * next());
    if (index % 19 === 0) player.pause();
    return player;
  });
}

/** Scenery in sorted and nested groups with parallax, and among sprites that `move` moves, some with things attached. */
export function makeWorld(
  seed,
  { blends = ["normal"], filter = "linear", spread = 1.6, background = "#203040" } = {},
) {
  const stage = new Stage({ ...SIZE, background, sortByY: true });
  const sets = Object.values(KINDS).map((layers, at) =>
    sceneryData(layers, { seed: at, filter, blend: blends[at % blends.length] }),
  );
  const far = stage.add(new Group({ parallax: 0.5, z: -1, alpha: 0.8, speed: 0.7 }));
  const grove = stage.add(new Group({ x: 20, y: 110, sortByY: true, scaleX: 1.25 }));
  const inner = grove.add(new Group({ y: 30, rotation: 20 }));
  const groups = [far, grove, inner];
  const players = [stage, ...groups].flatMap((holder, at) =>
    scatter(holder, sets, at === 0 ? 500 : 160, { seed: seed + at, spread }),
  );
  const movers = [stage, grove].flatMap((holder, at) => scatter(holder, sets, 20, { seed: seed + 9 + at }));
  const held = [-1, 1].map((z, at) => {
    const child = new Player(sets[4], { z, scaleX: 3, scaleY: 3 });
    movers[1 + at].attach(child, "hand");
    return child;
  });
  const move = (time) => {
    for (const [at, mover] of movers.entries()) {
      mover.x = 160 + 120 * Math.sin(time / 700 + at);
      mover.y = 8 * Math.round(15 + 12 * Math.cos(time / 300 + 2 * at));
    }
  };
  return { stage, sets, groups, players, all: [...players, ...movers, ...held], move };
}

/** What a game may do to one player, or to what holds it. `amount` is from 0 to 1. */
export const ACTIONS = [
  ({ player, amount }) => Object.assign(player, { x: 320 * amount }),
  ({ player, amount }) => Object.assign(player, { y: 9000 * amount * amount }),
  ({ player, amount }) => Object.assign(player, { z: Math.round(4 * amount - 2) }),
  ({ player, amount }) => Object.assign(player, { rotation: 360 * amount, scaleY: 3 }),
  ({ player, amount }) => Object.assign(player, { alpha: amount }),
  ({ player, amount }) => Object.assign(player, { speed: 4 * amount - 2 }),
  ({ player }) => Object.assign(player, { tint: "#ff2020" }),
  ({ player }) => Object.assign(player, { anchor: [-6, 3] }),
  ({ player }) => Object.assign(player, { visible: !player.visible }),
  ({ player }) => Object.assign(player, { pickable: false }),
  ({ player, sets }) => Object.assign(player, { animation: sets[7] }),
  ({ player }) => player.override(0, { visible: false }),
  ({ player }) => player.play("once"),
  ({ player }) => player.play("default", { crossfade: 300 }),
  ({ player }) => player.queue("once"),
  ({ player }) => player.pause(),
  ({ player }) => player.stop(),
  ({ player, amount }) => player.seek(900 * amount),
  ({ player }) => player.flash("#ffffff", 400),
  ({ player }) => player.pauseFor(200),
  ({ player }) => player.on("event", () => Object.assign(player, { x: player.x + 3 })),
  ({ player, stage }) => stage.remove(player),
  ({ player, groups }) => groups[1].add(player),
  ({ player, sets }) => player.attach(new Player(sets[0], { z: -1 }), "hand"),
  ({ stage, sets, amount }) => stage.spawn(sets[0], "once", { x: 300 * amount, y: 100 }),
  ({ stage }) => stage.pauseFor(70),
  ({ stage, amount }) => Object.assign(stage.camera, { x: 400 * amount - 40, zoom: 0.5 + amount }),
  ({ groups, amount }) => Object.assign(groups[1], { y: 200 * amount, speed: 2 * amount }),
  ({ groups, amount }) => Object.assign(groups[2], { visible: amount > 0.3, z: Math.round(amount) }),
  ({ groups }) => Object.assign(groups[1], { sortByY: !groups[1].sortByY }),
];

/** The items that the CPU made for the latest picture. */
export const itemsOnCpu = (stage) => stage.scene.compose().count;
