// One slot with a picture, and plain measures of meshes.
import { DOMMatrix, DOMPoint } from "@napi-rs/canvas";
import { AnimationData, Player, Stage } from "celwork";
import { vi } from "vitest";
import { maskAt, traceMesh } from "../../studio/mesh/convert.js";
import { poseOf } from "../../studio/mesh/shape.js";
import { pixelsOf } from "../skeleton/figures.js";
import { image } from "../support/data.js";

vi.stubGlobal("DOMMatrix", DOMMatrix);
vi.stubGlobal("DOMPoint", DOMPoint);

export const BODY = { skin: "default", slot: "body", name: "body" };

/** Its first clip, "rest", is the set-up pose. */
export function figure(pixels, { bones = [{ name: "root" }], place, sprite, settings, clips = {} } = {}) {
  const body = { type: "picture", sprite: "body", ...place };
  return new AnimationData(
    {
      celwork: 2,
      images: { art: { src: "art", ...settings } },
      sprites: { body: { image: "art", ...sprite } },
      skeleton: {
        bones,
        slots: [{ name: "body", bone: bones[0].name, attachment: "body" }],
        skins: [{ name: "default", attachments: { body: { body } } }],
      },
      clips: Object.entries({ rest: {}, ...clips }).map(([name, keys]) => ({
        name,
        timeline: { duration: 1000, ...keys },
        layers: [],
      })),
    },
    { art: pixels },
  );
}

export function playerOf(data, clip = "rest", time = 0, options = {}) {
  const player = new Player(data, options);
  player.play(clip);
  player.pause();
  player.seek(time);
  return player;
}

export const restOf = (data) => poseOf(playerOf(data).showing);
export const specOf = (data) => data.skeleton.skins.get("default").attachments("body").get("body");
export const chunks = (list, size) =>
  Array.from({ length: list.length / size }, (_, at) => list.slice(at * size, (at + 1) * size));
/** Where the engine puts the vertices. */
export const verticesOf = (data, clip, time) =>
  chunks(playerOf(data, clip, time).showing.slots[0].vertices, 2);

export function traced(data, detail = 50) {
  data.batch(() => traceMesh(data, BODY, restOf(data), maskAt(data, BODY), detail));
  return data;
}

export function drawn(data, side) {
  const stage = new Stage({ width: side, height: side });
  stage.add(playerOf(data, "rest", 0, { x: side / 2, y: side / 2 }));
  stage.update(0);
  return pixelsOf(stage).data;
}

export const areaOf = ([a, b, c]) => ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;

export function cornersOf({ uvs, triangles }, width = 1, height = 1) {
  return chunks(triangles, 3).map((each) =>
    each.map((at) => [uvs[2 * at] * width, uvs[2 * at + 1] * height]),
  );
}

/** How many clockwise triangles hold a point. */
export function coverOf(corners, point) {
  return corners.filter(
    ([a, b, c]) => areaOf([a, b, point]) >= 0 && areaOf([b, c, point]) >= 0 && areaOf([c, a, point]) >= 0,
  ).length;
}

/** A body with two legs that have a narrow gap between them: 80×120 pixels. */
export const TROUSERS = image(80, 120, (x, y) =>
  x > 5 && x < 74 && y > 3 && y < 117 && (y < 40 || x < 34 || x > 45)
    ? [3 * x, 2 * y, 200, 255]
    : [0, 0, 0, 0],
);

/** For `TROUSERS` with its middle on the origin. The left leg's bones lie far from the gap, and the right leg's beside it. */
export const LEGS = [
  { name: "hips", length: 0, y: -45 },
  { name: "left", parent: "hips", x: -30, y: 25, rotation: 90, length: 36 },
  { name: "left shin", parent: "left", x: 36, length: 36 },
  { name: "right", parent: "hips", x: 9, y: 25, rotation: 90, length: 36 },
  { name: "right shin", parent: "right", x: 36, length: 36 },
];
