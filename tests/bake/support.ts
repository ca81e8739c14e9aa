import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { Player, Stage } from "celwork";
import { bake, load } from "celwork/node";
import { RigData } from "celwork/rig";
import { expect } from "vitest";
import { folder } from "../pack/support.js";
import { pixelAt } from "../support/data.js";
import { pictureOf } from "../support/pictures.js";

export const example = (name) => fileURLToPath(new URL(`../../examples/knight/${name}`, import.meta.url));

export const [RED, GREEN, BLUE, WHITE] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
  [255, 255, 255, 255],
];
export const HEADINGS = [0, 45, 90, 135, 180, 225, 270, 315];

/** The model as it stands, with x to the right and y up: one sample a pixel, and 10 pixels a unit. */
export const FRONT = { directions: 1, heading: 90, view: "side", supersample: 1, pixelsPerUnit: 10 };

export const range = (length) => Array.from({ length }, (_, index) => index);
export const radians = (degrees) => (degrees * Math.PI) / 180;
export const toLinear = (byte) =>
  byte <= 10.31 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4;
export const toByte = (value) =>
  255 * (value <= 0.0031308 ? value * 12.92 : 1.055 * Math.min(value, 1) ** (1 / 2.4) - 0.055);

/** An unlit material of a colour whose bytes are 0 or 255. */
export const paint = (bytes, fields = {}) => ({
  color: bytes.map((byte) => byte / 255),
  unlit: true,
  ...fields,
});

/** A rectangle that faces +z, with a texture upright on it. */
export function quad([left, bottom, right, top, z = 0], material, fields = {}) {
  const positions = [left, bottom, z, right, bottom, z, right, top, z, left, top, z];
  return {
    bone: 0,
    positions,
    indices: [0, 1, 2, 0, 2, 3],
    uvs: [0, 1, 1, 1, 1, 0, 0, 0],
    material,
    ...fields,
  };
}

/** An octahedron: a marker whose outline is centred on its middle from every side. */
export function gem(center, radius, material, fields = {}) {
  const positions = range(8).flatMap((octant) => {
    const signs = [1, 2, 4].map((bit) => (octant & bit ? -1 : 1));
    const axes = signs[0] * signs[1] * signs[2] > 0 ? [0, 1, 2] : [0, 2, 1];
    return axes.flatMap((tip) =>
      center.map((value, axis) => value + (axis === tip ? signs[axis] * radius : 0)),
    );
  });
  return { bone: 0, positions, material, ...fields };
}

export const rigOf = (meshes, fields = {}) => new RigData({ bones: [{ name: "root" }], meshes, ...fields });

/** From the model's axes to the viewer's: +x right, +y up and +z nearer. */
export function toView([x, y, z], heading, pitch) {
  const [yaw, tilt] = [radians(90 - heading), radians(pitch)];
  const [right, near] = [x * Math.cos(yaw) + z * Math.sin(yaw), z * Math.cos(yaw) - x * Math.sin(yaw)];
  return [right, y * Math.cos(tilt) - near * Math.sin(tilt), near * Math.cos(tilt) + y * Math.sin(tilt)];
}

/** A point of the model on the canvas of a bake, and its nearness. */
export function project({ pivot, anchor, pixelsPerUnit }, point, heading = 90, pitch = 0) {
  const moved = pivot.map((value, axis) => point[axis] - value);
  const [right, up, near] = toView(moved, heading, pitch);
  return [anchor[0] + right * pixelsPerUnit, anchor[1] - up * pixelsPerUnit, near];
}

/** A player at its anchor on a stage that is the bake's canvas, at a time of a clip. */
export function staged({ data, size, anchor }, clip = undefined, time = 0, heading = 0) {
  const stage = new Stage({ width: size[0], height: size[1] });
  const player = stage.add(new Player(data, { x: anchor[0], y: anchor[1], heading }));
  player.play(clip, { startTime: 0 });
  stage.update(time);
  return { stage, player };
}

/** Bakes, and loads what was written. `picture` takes a clip, a time and a heading. */
export async function baked(rig, options = {}, name = "hero.cel.json") {
  const file = path.join(folder(), name);
  const result = { ...(await bake(rig, file, { workers: 1, ...options })), file, data: await load(file) };
  return { ...result, picture: (...moment) => pictureOf(staged(result, ...moment).stage) };
}

/** One picture from the front. `at` gives the pixel that holds a point of the x-y plane. */
export async function still(rig, options = {}) {
  const result = await baked(Array.isArray(rig) ? rigOf(rig) : rig, { ...FRONT, ...options });
  const image = result.picture();
  const at = (x, y) => pixelAt(image, ...project(result, [x, y, 0]).map(Math.floor));
  return { ...result, image, at };
}

export function pixelsOf(image) {
  return range(image.width * image.height).map((index) => {
    const [x, y] = [index % image.width, Math.floor(index / image.width)];
    return { x, y, color: pixelAt(image, x, y) };
  });
}

export const drawnIn = (image) => pixelsOf(image).filter(({ color }) => color[3] > 0);
export const colorsIn = (image) => new Set(drawnIn(image).map(({ color }) => color.join()));

/** The area, in pixels, and the middle of what is drawn in a pure colour; without one, of everything. */
export function patchOf(image, wanted = undefined) {
  const found = drawnIn(image).filter(({ color }) =>
    range(3).every((at) => !wanted || Math.abs(color[at] - wanted[at]) < 64),
  );
  const sum = (of) => found.reduce((total, pixel) => total + (of(pixel) * pixel.color[3]) / 255, 0);
  const area = sum(() => 1);
  return { area, center: [sum(({ x }) => x + 0.5) / area, sum(({ y }) => y + 0.5) / area] };
}

/** Compares as many numbers as `actual` has. */
export function expectNear(actual, expected, tolerance, message = undefined) {
  const wanted = expected.slice(0, actual.length);
  const snapped = actual.map((value, at) => (Math.abs(value - wanted[at]) <= tolerance ? wanted[at] : value));
  expect(snapped, message).toEqual(wanted);
}

/** Every file of a folder, as text that is cheap to compare. */
export function contentsOf(directory) {
  return Object.fromEntries(
    readdirSync(directory).map((name) => [name, readFileSync(path.join(directory, name), "base64")]),
  );
}
