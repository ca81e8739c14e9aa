import { SoftwareRenderer } from "celwork/software";
import { expect, test } from "vitest";
import { Differ } from "../../src/draw/differ.js";
import { DrawList } from "../../src/draw/draw-list.js";
import { makeFootprint } from "../../src/draw/footprint.js";
import { boundsOf, drawnAlpha } from "../../src/draw/hit-test.js";
import { maskItems } from "../../src/draw/shaped-items.js";
import {
  affine,
  gridMesh,
  IDENTITY,
  listOf,
  randomScene,
  referenceItems,
  renderList,
  SIZE,
} from "../support/draw-lists.js";
import { BLENDS, differences, random } from "../support/pictures.js";
import { composite, premultiply } from "../support/reference-compositor.js";

const seeds = (count) => [...Array(count).keys()];
const fresh = (list, background) => renderList(new SoftwareRenderer(), list, background).toImage();
const placeOf = (index) => [index % SIZE.width, Math.floor(index / SIZE.width)];
const holds = ({ x, y, width, height }, [column, row]) =>
  column >= x && column < x + width && row >= y && row < y + height;
const AREA = { left: 0, top: 0, right: SIZE.width, bottom: SIZE.height };
const VEIL = {
  flat: [255, 255, 255, 128],
  blend: "normal",
  smooth: true,
  matrix: IDENTITY,
  alpha: 1,
  tint: [255, 255, 255],
};

test.each(BLENDS)("meshes, masks, dark colours and views agree with the reference: %s", (blend) => {
  let [worst, compared] = [0, 0];
  for (const seed of seeds(6)) {
    const scene = randomScene(seed + 6 * BLENDS.indexOf(blend), [blend]);
    const background = [200, 90, 30, [0, 120, 255][seed % 3]];
    const { data } = fresh(listOf(scene), new Uint32Array(Uint8Array.from(background).buffer)[0]);
    const { pixels, doubtful } = composite(SIZE.width, SIZE.height, background, referenceItems(scene));
    const bare = premultiply(background).map((channel) => channel * 255);
    pixels.forEach((expected, index) => {
      if (doubtful.has(index)) return;
      const drawn = premultiply([...data.subarray(index * 4, index * 4 + 4)]);
      worst = Math.max(worst, ...expected.map((channel, at) => Math.abs(channel - drawn[at] * 255)));
      compared += Number(expected.some((channel, at) => channel !== bare[at]));
    });
  }
  expect(compared).toBeGreaterThan(500);
  expect(worst).toBeLessThan(7);
});

test.each([
  ["through pixel centres", [48, 36], 0, [0.5, 0.5]],
  ["anywhere", [70, 60], 1.5, [-5, -5]],
])("a translucent mesh with edges %s covers each pixel once", (_, size, jitter, corner) => {
  const mesh = gridMesh(size, 12, jitter, random(4));
  const { data } = fresh(listOf({ items: [{ ...VEIL, size, mesh, matrix: [1, 0, 0, 1, ...corner] }] }));
  const area = { x: 0, y: 0, width: size[0], height: size[1] };
  const alphas = [...data.filter((_, at) => at % 4 === 3)];
  expect(alphas).toEqual(alphas.map((_, index) => (holds(area, placeOf(index)) ? 128 : 0)));
});

test("a hit test finds each pixel's exact alpha, and the bounds hold all that is drawn", () => {
  for (const seed of seeds(25)) {
    const list = listOf(randomScene(seed, BLENDS));
    const alphas = [...fresh(list).data.filter((_, at) => at % 4 === 3)];
    const footprint = makeFootprint();
    const bounds = boundsOf(list, footprint) ?? {};
    expect(alphas.map((_, index) => drawnAlpha(list, footprint, ...placeOf(index)))).toEqual(alphas);
    expect(alphas.filter((alpha, index) => alpha > 0 && !holds(bounds, placeOf(index)))).toEqual([]);
  }
});

test("damage holds every change of a vertex, a mask, a dark colour, the order or the view, and a repaint leaves no trace", () => {
  const changes = [
    ({ items }) => items.map(({ mesh }) => mesh?.vertices.splice(2, 1, mesh.vertices[2] + 3)),
    ({ items }) => items.map(({ clips }) => clips[0]?.polygon.splice(1, 1, 20)),
    ({ items }) => items.map(({ clips }) => clips.pop()),
    ({ items }) => items.map((item) => Object.assign(item, { dark: item.dark ? undefined : [90, 0, 200] })),
    ({ items }) => items.reverse(),
    ({ items }) => items.shift(),
    (scene) => Object.assign(scene, { view: scene.view.with(4, 7) }),
  ];
  const noticed = new Set();
  for (const seed of seeds(20)) {
    const [scene, cache] = [randomScene(seed, BLENDS), new Map()];
    let before = listOf(scene, cache);
    const renderer = renderList(new SoftwareRenderer(), before);
    expect(new Differ().compare(before, listOf(scene, cache), AREA).boxes).toEqual([]);
    for (const change of changes) {
      change(scene);
      const after = listOf(scene, cache);
      const rects = new Differ().compare(before, after, AREA).toRects();
      const changed = differences(renderer.toImage(), fresh(after));
      expect(changed.filter((place) => !rects.some((rect) => holds(rect, place)))).toEqual([]);
      expect(differences(renderList(renderer, after).toImage(), fresh(after))).toEqual([]);
      if (changed.length > 0) {
        expect(after.equals(before)).toBe(false);
        noticed.add(change);
      }
      before = after;
    }
  }
  expect(noticed.size).toBe(changes.length);
});

test("a masked item damages only the box of its mask", () => {
  const clips = [{ back: 0, polygon: [10, 5, 20, 5, 15, 12] }];
  const [before, after] = [1, 0.5].map((alpha) =>
    listOf({ items: [{ ...VEIL, size: [50, 40], alpha, clips }] }),
  );
  expect(new Differ().compare(before, after, AREA).toRects()).toEqual([
    { x: 10, y: 5, width: 10, height: 7 },
  ]);
});

test("append copies meshes and masks into a list with another table, and clear drops them", () => {
  const copy = new DrawList();
  for (const seed of seeds(20)) {
    const scene = { ...randomScene(seed, BLENDS), view: IDENTITY };
    const list = listOf(scene);
    copy.clear();
    copy.append(list, 0, 1);
    copy.append(list, 1, 2);
    expect(copy.equals(list)).toBe(true);
    maskItems(list, 0, affine(IDENTITY), [0, 0, 1, 0, 0, 1]);
    list.clear();
    expect(differences(fresh(copy), fresh(listOf(scene)))).toEqual([]);
  }
});

test("more triangles than one batch of commands holds are all drawn", () => {
  const size = [SIZE.width, SIZE.height];
  const item = { ...VEIL, flat: [1, 1, 1, 255], blend: "add", size, mesh: gridMesh(size, 8, 0, random(1)) };
  const { data } = fresh(listOf({ items: Array(80).fill(item) }));
  expect(new Set(data)).toEqual(new Set([80, 255]));
});

test("vertices that are not finite, and triangles with no area, draw nothing", () => {
  const mesh = gridMesh([20, 20], 1, 0, random(1));
  for (const vertices of [mesh.vertices.with(2, NaN), mesh.vertices.with(2, Infinity), Array(8).fill(5.5)]) {
    const list = listOf({ items: [{ ...VEIL, size: [20, 20], mesh: { ...mesh, vertices } }] });
    expect(Math.max(...fresh(list).data)).toBe(0);
  }
});
