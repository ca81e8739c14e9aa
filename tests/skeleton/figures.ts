// Small skeletons for the tests of playing.
import { AnimationData, Player, Stage } from "celwork";
import { enableSkeletons } from "celwork/skeleton";
import { SoftwareRenderer } from "celwork/software";
import { expect } from "vitest";
import { image } from "../support/data.js";

enableSkeletons();

const COLORS = { white: [255, 255, 255], red: [255, 0, 0], green: [0, 255, 0], blue: [0, 0, 255] };

/** Each colour is an image and a sprite of 4×4 pixels. A clip is its timeline, by its name. */
export function skeletal(skeleton, timelines = {}, more = {}) {
  const names = Object.keys(COLORS);
  const clips = Object.entries(timelines).map(([name, timeline]) => ({ name, timeline, layers: [] }));
  return new AnimationData(
    {
      celwork: 2,
      images: Object.fromEntries(names.map((name) => [name, { src: name, filter: "nearest" }])),
      sprites: Object.fromEntries(names.map((name) => [name, { image: name }])),
      skeleton,
      clips: clips.length > 0 ? clips : [{ name: "setup", layers: [] }],
      ...more,
    },
    Object.fromEntries(names.map((name) => [name, image(4, 4, () => [...COLORS[name], 255])])),
  );
}

export const picture = (color, more = {}) => ({ type: "picture", image: color, ...more });

/** Keys from pairs of a time and a value. */
export const keys = (...pairs) => pairs.map(([at, value, ease]) => ({ at, value, ...(ease && { ease }) }));

/** A shoulder at the origin, with two bones of 10 pixels along x, a hand, and a leg of its own. */
export const ARM = [
  { name: "root" },
  { name: "upper", parent: "root", length: 10 },
  { name: "lower", parent: "upper", x: 10, length: 10 },
  { name: "hand", parent: "lower", x: 10 },
  { name: "leg", parent: "root", length: 10 },
];

/** A timeline that holds some bones at these angles. */
export function posed(angles, more = {}) {
  const bones = Object.entries(angles).map(([name, angle]) => [name, { rotation: keys([0, angle]) }]);
  return { duration: 1000, bones: Object.fromEntries(bones), ...more };
}

/** A player at the middle of a stage of 40×40 pixels, at time 0. */
export function staged(data, clip = undefined, options = {}) {
  const stage = new Stage({ width: 40, height: 40 });
  const player = stage.add(new Player(data, { x: 20, y: 20, ...options }));
  player.play(clip, { startTime: 0 });
  stage.update(0);
  return { stage, player };
}

export function pixelsOf(stage) {
  const renderer = new SoftwareRenderer();
  stage.draw(renderer);
  return renderer.toImage();
}

export function colorAt(stage, x, y) {
  const { data, width } = pixelsOf(stage);
  return [...data.subarray(4 * (y * width + x), 4 * (y * width + x + 1))];
}

export function expectNear(actual, expected, tolerance = 1e-3) {
  expect(
    actual.map((value, at) => (Math.abs(value - expected[at]) <= tolerance ? expected[at] : value)),
  ).toEqual(expected);
}

export function placeOf(player, socket) {
  const { x, y } = player.socket(socket);
  return [x, y];
}
