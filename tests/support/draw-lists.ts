// Draw lists made by hand, for what no public class makes yet: meshes, masks and views.
import { AnimationData } from "celwork";
import { enableSkeletons } from "celwork/skeleton";
import { DrawList } from "../../src/draw/draw-list.js";
import { makePicture } from "../../src/draw/picture.js";
import { maskItems, setDark, setMesh } from "../../src/draw/shaped-items.js";
import { makeMesh } from "../../src/draw/shapes.js";
import { useMultiply, useShapes } from "../../src/render/features.js";
import { image, pixelAt } from "./data.js";
import { noise, random } from "./pictures.js";

// No data brings this code, neither to the source nor to the built package.
useShapes();
useMultiply();
enableSkeletons();
new AnimationData();

export const IDENTITY = [1, 0, 0, 1, 0, 0];
export const affine = ([a, b, c, d, e, f]) => ({ a, b, c, d, e, f });

export function pictureOfImage({ width, height, data }, blend = "normal", smooth = true) {
  const bitmap = { width, height, data, pixels: new Uint32Array(data.buffer) };
  const stored = { left: 0, top: 0, right: width, bottom: height, origin: 0, stepX: 1, stepY: width };
  return makePicture({ image: { bitmap, smooth }, width, height, ...stored }, blend, undefined);
}

/** Stores an image turned, and leaves `trim` pixels on each side out of the picture, though they are in the bitmap. */
function trimmedPicture(item) {
  const { size, trim, blend, smooth } = item;
  const [width, height] = size;
  const { data } = imageOf({ ...item, trim: 0 });
  const turned = image(height, width, (x, y) => pixelAt({ width, data }, y, height - 1 - x));
  const { region } = pictureOfImage(turned, blend, smooth);
  const stored = { left: trim, top: trim, right: width - trim, bottom: height - trim };
  const steps = { origin: height - 1, stepX: height, stepY: -1 };
  return makePicture({ ...region, width, height, ...stored, ...steps }, blend, undefined);
}

export function imageOf({ seed, size, flat, trim = 0 }) {
  const whole = flat ? image(...size, () => flat) : noise(...size, seed);
  const isKept = (x, y) => Math.min(x, y, size[0] - 1 - x, size[1] - 1 - y) >= trim;
  return image(...size, (x, y) => (isKept(x, y) ? pixelAt(whole, x, y) : [0, 0, 0, 0]));
}

/**
 * `items`: { seed or flat, size, trim, blend, smooth, matrix, alpha, tint, dark, mesh, clips }. Each of `clips` is
 * { polygon, back }, and masks the item and `back` before it. Lists that share a `cache` share pictures and meshes.
 */
export function listOf({ items, view = IDENTITY }, cache = new Map()) {
  const shared = (make, ...parts) => {
    const key = JSON.stringify(parts);
    return cache.get(key) ?? cache.set(key, make()).get(key);
  };
  const list = new DrawList();
  Object.assign(list.view, affine(view));
  for (const item of items) {
    const { seed, flat, size, trim, blend, smooth, matrix, alpha, tint, dark, mesh, clips = [] } = item;
    const picture = shared(
      () => (trim ? trimmedPicture(item) : pictureOfImage(imageOf(item), blend, smooth)),
      trim,
      seed,
      flat,
      size,
      blend,
      smooth,
    );
    const color = tint[0] | (tint[1] << 8) | (tint[2] << 16) | (Math.round(alpha * 255) << 24);
    list.add(affine(matrix), color, picture);
    if (mesh) {
      const { uvs, indices, vertices } = mesh;
      const made = shared(() => makeMesh(uvs, indices), uvs, indices);
      setMesh(list, list.count - 1, made, Float32Array.from(vertices), 0);
    }
    if (dark) setDark(list, list.count - 1, dark[0] | (dark[1] << 8) | (dark[2] << 16));
    for (const { polygon, back } of clips) {
      maskItems(list, Math.max(list.count - 1 - back, 0), affine(IDENTITY), polygon);
    }
  }
  return list;
}

export const SIZE = { width: 53, height: 41 };

export function renderList(renderer, list, background = 0) {
  renderer.render(list, { ...SIZE, background }, false);
  return renderer;
}

/** A grid over a picture, in both windings, with each vertex moved by up to `jitter`. Much of that folds it. */
export function gridMesh([width, height], cells, jitter, next) {
  const mesh = { vertices: [], uvs: [], indices: [] };
  for (let at = 0; at < (cells + 1) ** 2; at++) {
    const [column, row] = [at % (cells + 1), Math.floor(at / (cells + 1))];
    mesh.uvs.push(column / cells, row / cells);
    mesh.vertices.push(
      ...[column * width, row * height].map((place) => place / cells + (next() * 2 - 1) * jitter),
    );
    if (column < cells && row < cells) {
      mesh.indices.push(at, at + 1, at + cells + 1, at + 1, at + cells + 1, at + cells + 2);
    }
  }
  return mesh;
}

/** Meshes and whole pictures under concave and self-crossing masks, some with a dark colour, and half the time under a view. */
export function randomScene(seed, blends) {
  const next = random(Math.imul(seed + 1, 0x9e3779b1));
  const between = (low, high) => low + next() * (high - low);
  const pick = (choices) => choices[Math.floor(next() * choices.length)];
  const matrix = (scale, angle, x, y) => {
    const [cos, sin] = [scale * Math.cos(angle), scale * Math.sin(angle)];
    return [cos, sin, -sin, cos, x, y];
  };
  const clip = () => ({
    back: pick([0, 2]),
    polygon: Array.from({ length: pick([6, 14]) }, () => between(-9, 60)),
  });
  const items = Array.from({ length: 3 }, () => {
    const [scale, size] = pick([
      [1, [21, 17]],
      [between(0.8, 2.5), [14, 11]],
      [between(0.15, 0.4), [95, 70]],
    ]);
    return {
      ...{ seed: Math.floor(between(0, 99)), size, blend: pick(blends), smooth: next() < 0.6 },
      ...{
        alpha: pick([1, 0.6]),
        tint: pick([
          [255, 255, 255],
          [250, 130, 40],
        ]),
      },
      matrix: matrix(
        scale,
        pick([0, between(-1, 1)]),
        pick([9, between(-4, 25)]),
        pick([7, between(-4, 18)]),
      ),
      mesh: next() < 0.6 ? gridMesh(size, pick([1, 3]), pick([1, 6]) / scale, next) : undefined,
      clips: Array.from({ length: pick([0, 0, 1, 2]) }, clip),
    };
  });
  const view = pick([IDENTITY, matrix(between(0.8, 1.3), pick([0, between(-0.4, 0.4)]), 2.3, -1.2)]);
  for (const item of items) {
    if (next() < 0.4) item.dark = [0, 1, 2].map(() => Math.floor(between(0, 256)));
    const shift = pick([0, 0, 0, -0.2, 0.2]);
    if (item.mesh) item.mesh.uvs = item.mesh.uvs.map((share) => share + shift);
    if (item.mesh && item.blend !== "copy" && next() < 0.4) item.trim = 3;
  }
  return { items, view };
}

/** A scene's items as the reference compositor takes them. */
export function referenceItems({ items, view: [a, b, c, d, e, f] = IDENTITY }) {
  const turn = (x, y) => [a * x + c * y, b * x + d * y];
  const move = (x, y) => [a * x + c * y + e, b * x + d * y + f];
  return items.map((item, index) => ({
    ...item,
    image: imageOf(item),
    rect: [0, 0, ...item.size],
    matrix: [0, 2, 4].flatMap((at) => (at < 4 ? turn : move)(item.matrix[at], item.matrix[at + 1])),
    masks: items
      .slice(index)
      .flatMap(({ clips = [] }, ahead) => clips.filter(({ back }) => back >= ahead))
      .map(({ polygon }) => polygon.flatMap((x, at) => (at % 2 ? [] : move(x, polygon[at + 1])))),
  }));
}
