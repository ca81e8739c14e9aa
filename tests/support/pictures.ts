import { Player, Stage } from "celwork";
import { SoftwareRenderer } from "celwork/software";
import fc from "fast-check";
import { dataOf, image } from "./data.js";

export const MAGENTA = [255, 0, 255];
export const BLENDS = ["normal", "copy", "add", "multiply", "screen"];

/** Numbers from 0 up to 1, the same for the same seed. */
export function random(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

export const hex = (channels) =>
  `#${channels.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;

/** Noise with stretches that are clear, opaque, faint and magenta, some long enough to be runs of their own. */
export function noise(width, height, seed) {
  const next = random(seed);
  const byte = () => Math.floor(next() * 256);
  const kinds = [
    () => [byte(), byte(), byte(), 0],
    () => [byte(), byte(), byte(), 255],
    () => [byte(), byte(), byte(), byte()],
    () => [byte(), byte(), byte(), byte() % 3],
    () => [...MAGENTA, 255],
  ];
  let left = 0;
  let kind = kinds[0];
  return image(width, height, () => {
    if (left-- <= 0) {
      left = next() < 0.3 ? 16 + next() * 30 : next() * 5;
      kind = kinds[Math.floor(next() * kinds.length)];
    }
    return kind();
  });
}

export const between = (min, max) =>
  fc.integer({ min: min * 1000, max: max * 1000 }).map((value) => value / 1000);
export const byte = fc.integer({ min: 0, max: 255 });

const place = fc.oneof(fc.integer({ min: -8, max: 44 }), between(-8, 44), fc.constant(10.5));
const scale = fc.oneof(fc.constant(1), fc.constantFrom(-1, 2, 0.5), between(0.1, 5), between(-3, -0.2));

/** Player options that reach each of the kernels' paths. */
export const placements = fc.oneof(
  fc.record({ x: place, y: place }),
  fc.record({ x: place, y: place, scaleX: scale, scaleY: scale, rotation: fc.constantFrom(0, 90, 180, -90) }),
  fc.record({ x: place, y: place, scaleX: scale, scaleY: scale, rotation: between(-360, 360) }),
);

/** One layer of a noisy sheet, in any mode, and where it goes. */
export const sprites = fc.record({
  seed: fc.nat(),
  rect: fc.tuple(fc.nat(4), fc.nat(4), fc.integer({ min: 1, max: 44 }), fc.integer({ min: 1, max: 20 })),
  blend: fc.constantFrom(...BLENDS),
  keyed: fc.boolean(),
  smooth: fc.boolean(),
  fade: fc.oneof(fc.constant(1), between(0, 1)),
  tint: fc.oneof(fc.constant([255, 255, 255]), fc.tuple(byte, byte, byte)),
  turn: fc.oneof({ weight: 3, arbitrary: fc.constant(0) }, between(-180, 180)),
  placement: placements,
});

export function playerOf({ seed, rect, blend, keyed, smooth, fade, tint, turn, placement }) {
  const layer = {
    frames: [{ image: "sheet", rect }],
    blend,
    keyed,
    fade: { values: [fade] },
    rotate: { values: [turn], center: [3, 2] },
  };
  const images = { sheet: { src: "sheet.png", filter: smooth ? "linear" : "nearest" } };
  const player = new Player(
    dataOf({ images, clips: [{ name: "a", layers: [layer] }] }, noise(48, 24, seed)),
    placement,
  );
  player.override(0, { tint: hex(tint) });
  return player;
}

export function stageOf(players, options = {}) {
  const stage = new Stage({ width: 53, height: 41, ...options });
  for (const player of players) {
    stage.add(player);
  }
  return stage;
}

/** What a new renderer makes of the stage. */
export function pictureOf(stage) {
  const renderer = new SoftwareRenderer();
  stage.draw(renderer);
  return renderer.toImage();
}

/** The [x, y] of each pixel that differs between two images of one size. */
export function differences(first, second) {
  const [before, after] = [first, second].map(({ data }) => new Uint32Array(data.buffer));
  const found = [];
  before.forEach((pixel, index) => {
    if (pixel !== after[index]) {
      found.push([index % first.width, Math.floor(index / first.width)]);
    }
  });
  return found;
}
