import { copyFileSync } from "node:fs";
import path from "node:path";
import { load, loadRig } from "celwork/node";
import { describe, expect, test } from "vitest";
import { readJson, readPng } from "../pack/support.js";
import { turn } from "../rig/support.js";
import { pixelAt } from "../support/data.js";
import { pictureOf } from "../support/pictures.js";
import { brightness } from "./reference.js";
import {
  baked,
  colorsIn,
  drawnIn,
  example,
  expectNear,
  FRONT,
  gem,
  paint,
  patchOf,
  pixelsOf,
  project,
  quad,
  RED,
  radians,
  range,
  rigOf,
  staged,
  still,
  toByte,
  toView,
} from "./support.js";

const knight = await loadRig(example("knight.glb"));
const facing = (normal, material = {}, fields = {}) =>
  quad([-1, 0, 1, 2], material, { normals: range(4).flatMap(() => normal), ...fields });

/** Half of an upright white cylinder, whose normals sweep from left to right. */
const barrel = range(24).map((strip) => {
  const [from, to] = [strip, strip + 1]
    .map((line) => radians(line * 7.5 - 90))
    .map((angle) => [Math.sin(angle), 0, Math.cos(angle)]);
  const normals = [from, to, to, from];
  const positions = normals.flatMap(([x, , z], corner) => [x * 3, corner >> 1, z * 3]);
  return quad([0, 0, 0, 0], {}, { positions, normals: normals.flat() });
});

describe("light", () => {
  test.each([
    [[0, 0], [0, 0, 1], 1],
    [[60, 0], [0, 0, 1], 0.5],
    [[90, 0], [0.6, 0, 0.8], 0.6],
    [[-90, 0], [0.6, 0, 0.8], 0],
    [[0, 90], [0, 0.8, 0.6], 0.8],
    [[0, -90], [0, 0.8, 0.6], 0],
  ])("from %j on the normal %j gives %d of its intensity, in linear light", async (light, normal, share) => {
    const color = [1, 0.5, 0.05, 1];
    const { at } = await still([facing(normal, { color })], { light, intensity: 0.7, ambient: 0.2 });
    expectNear(at(0, 1), [...color.slice(0, 3).map((value) => toByte(value * (0.2 + 0.7 * share))), 255], 1);
  });

  test("stops at white, and leaves unlit materials alone", async () => {
    const color = [0.9, 0.1, 0, 1];
    const options = { light: [0, 0], intensity: 3, ambient: 1 };
    expectNear(
      (await still([facing([0, 0, 1], { color })], options)).at(0, 1),
      [255, toByte(0.4), 0, 255],
      1,
    );
    expectNear(
      (await still([facing([0, 0, 1], { color, unlit: true })], options)).at(0, 1),
      [toByte(0.9), toByte(0.1), 0, 255],
      1,
    );
  });

  test("stays with the viewer while the model turns", async () => {
    const options = {
      light: [40, 25],
      intensity: 0.8,
      ambient: 0.1,
      pitch: 30,
      supersample: 1,
      size: [32, 32],
    };
    const { picture } = await baked(rigOf([facing([0, 0, 1])]), options);
    for (const heading of [45, 90, 135]) {
      const expected = toByte(brightness(toView([0, 0, 1], heading, 30), options));
      expectNear([drawnIn(picture("rest", 0, heading))[0].color[0]], [expected], 1);
    }
  });

  test("finds the faces of a mesh without normals flat, though they share corners", async () => {
    const roof = { bone: 0, positions: [-1, 1, 0, 0, 0, 1, 0, 2, 1, 1, 1, 0], indices: [0, 1, 2, 1, 3, 2] };
    const { image, at } = await still([roof], { light: [45, 0], intensity: 0.5, ambient: 0.1 });
    expect(colorsIn(image).size).toBe(2);
    expectNear([at(-0.5, 1)[0], at(0.5, 1)[0]], [toByte(0.1), toByte(0.6)], 1);
  });

  test("keeps a normal square to a surface that its node stretches", async () => {
    const bones = [{ scale: [3, 1, 1] }, { parent: 0, rotation: turn("y", 45) }];
    const options = { light: [0, 0], intensity: 1, ambient: 0 };
    const { at } = await still(rigOf([facing([0, 0, 1], {}, { bone: 1 })], { bones }), options);
    expectNear([at(0, 1)[0]], [toByte(3 / Math.sqrt(10))], 1);
  });

  test.each([2, 3, 5])("falls in %d bands, from dark to bright", async (bands) => {
    const options = { light: [90, 0], intensity: 0.8, ambient: 0.1 };
    const shades = async (bands) => {
      const { at } = await still(barrel, { ...options, bands });
      return range(60).map((step) => at(step / 10 - 2.95, 0.5)[0]);
    };
    const banded = await shades(bands);
    expect(new Set(banded).size).toBe(bands);
    expect(banded).toEqual(banded.toSorted((first, second) => first - second));
    expect(new Set(await shades(0)).size).toBeGreaterThan(20);
  });
});

test.each([1, 2, 3, 4, 5, 8])(
  "at %d samples a side, alpha is the share of a pixel that is covered",
  async (supersample) => {
    const result = await still([quad([-1, 0, 1.035, 1], paint(RED))], { supersample });
    const [edge, row] = project(result, [1.035, 0.5, 0]);
    const covered = range(supersample).filter((index) => (index + 0.5) / supersample < edge % 1).length;
    const expected = covered > 0 ? [255, 0, 0, (255 * covered) / supersample] : [0, 0, 0, 0];
    expectNear(pixelAt(result.image, Math.floor(edge), Math.floor(row)), expected, 1);
  },
);

describe("the pixel look", () => {
  const OPTIONS = { clips: ["walk"], frames: 2, directions: 2, size: [48, 48] };

  test("has hard alpha, and stays sharp when it is enlarged", async () => {
    const counts = [];
    for (const look of ["pixel", "smooth"]) {
      const result = await baked(knight, { ...OPTIONS, look });
      const { stage, player } = staged(result, "walk");
      const isSoft = (image) => drawnIn(image).some(({ color }) => color[3] < 255);
      const plain = isSoft(pictureOf(stage));
      Object.assign(player, { scaleX: 1.7, scaleY: 1.7 });
      stage.update(1);
      counts.push([plain, isSoft(pictureOf(stage))]);
    }
    expect(counts).toEqual([
      [false, false],
      [true, true],
    ]);
  });

  test("has three bands and one colour of outline, and no colours between them", async () => {
    const { image } = await still(barrel, {
      look: "pixel",
      supersample: undefined,
      light: [90, 0],
      intensity: 0.8,
      ambient: 0.1,
      outlineColor: "#ff00ff",
    });
    expect(colorsIn(image).size).toBe(4);
    expect(colorsIn(image)).toContain("255,0,255,255");
  });

  test.each([undefined, 2, 3])(
    "an outline of %s goes all round the figure, inside the canvas",
    async (outline) => {
      const width = outline ?? 1;
      const options = {
        look: "pixel",
        outline,
        outlineColor: "#0000ff",
        pixelsPerUnit: undefined,
        size: [30, 30],
      };
      const { image } = await still([gem([0, 1, 0], 1, paint(RED))], options);
      const body = drawnIn(image).filter(({ color }) => color[0] === 255);
      expect(body.length).toBeGreaterThan(150);
      expect(body.filter(({ x, y }) => Math.min(x, y, 29 - x, 29 - y) < width)).toEqual([]);
      for (const { x, y, color } of pixelsOf(image)) {
        const distance = Math.min(...body.map((pixel) => Math.hypot(pixel.x - x, pixel.y - y)));
        if (distance > 0 && distance <= width) expect(color).toEqual([0, 0, 255, 255]);
        if (distance > width * Math.SQRT2) expect(color[3]).toBe(0);
      }
    },
  );

  test("takes an outline of 0, and the smooth look takes an outline", async () => {
    const square = [quad([-1, 0, 1, 2], paint(RED))];
    expect(patchOf((await still(square, { look: "pixel", outline: 0 })).image).area).toBe(400);
    const { at } = await still(square, { outline: 2, outlineColor: "#00ff00", supersample: 4 });
    expect([at(0.95, 1), at(1.05, 1), at(1.15, 1)]).toEqual([RED, [0, 255, 0, 255], [0, 255, 0, 255]]);
  });

  test.each(["pixel", "smooth"])("the %s outline does not fill a translucent figure", async (look) => {
    const ghost = [quad([-1, 0, 1, 2], paint([255, 0, 0, 102], { alphaMode: "blend" }))];
    const { at } = await still(ghost, { look, outline: 1, outlineColor: "#00ff00" });
    expect(at(0, 1)).toEqual([255, 0, 0, 102]);
    expect(at(1.05, 1)).toEqual([0, 255, 0, 102]);
  });
});

describe("normal sheets", () => {
  test("hold the normal in view space", async () => {
    const normal = [0.48, 0.6, 0.64];
    const result = await baked(rigOf([facing(normal)]), { normals: true, supersample: 1, size: [24, 24] });
    copyFileSync(result.file.replace(".cel.json", "_n.png"), result.file.replace(".cel.json", ".png"));
    const data = await load(result.file);
    for (const heading of [45, 90, 135]) {
      const colors = colorsIn(pictureOf(staged({ ...result, data }, "rest", 0, heading).stage));
      const expected = toView(normal, heading, 30).map((value) => (value + 1) * 127.5);
      expectNear([...colors].join().split(",").map(Number), [...expected, 255], 1);
    }
  });

  test("tell apart frames whose colours are equal", async () => {
    const targets = [{ normals: range(4).flatMap(() => [1, 0, -1]) }];
    const tracks = [{ bone: 0, property: "morphWeights", times: [0, 1000], values: [0, 1] }];
    const rig = rigOf([facing([0, 0, 1], paint(RED), { targets })], {
      bones: [{ morphWeights: [0] }],
      clips: [{ name: "a", tracks }],
    });
    const { file } = await baked(rig, { ...FRONT, normals: true, frames: 2, loop: ["a"] });
    expect(colorsIn(await readPng(file.replace(".cel.json", "_n.png"))).size).toBe(2);
  });

  test.each([{}, { look: "pixel", extrude: 1 }])(
    "lie beside each page with its layout, given %j",
    async (options) => {
      const { files, file } = await baked(knight, {
        clips: ["walk"],
        frames: 3,
        size: [48, 48],
        maxSize: 100,
        normals: true,
        ...options,
      });
      const pages = Object.values(readJson(file).images).map((image) =>
        path.join(path.dirname(file), image.src ?? image),
      );
      expect(pages.length).toBeGreaterThan(1);
      expect(files.toSorted()).toEqual(
        [file, ...pages, ...pages.map((page) => page.replace(".png", "_n.png"))].sort(),
      );
      for (const page of pages) {
        const [colors, normals] = [await readPng(page), await readPng(page.replace(".png", "_n.png"))];
        const layoutOf = (image) => [
          image.width,
          image.height,
          drawnIn(image)
            .map(({ x, y }) => `${x},${y}`)
            .join(" "),
        ];
        expect(layoutOf(normals)).toEqual(layoutOf(colors));
        const lengths = drawnIn(normals).map(({ color }) =>
          Math.hypot(...color.slice(0, 3).map((byte) => byte / 127.5 - 1)),
        );
        expect(lengths.filter((length) => Math.abs(length - 1) > 0.02)).toEqual([]);
      }
    },
  );
});
