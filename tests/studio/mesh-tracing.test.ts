import fc from "fast-check";
import { expect, test } from "vitest";
import { turnIntoPicture } from "../../studio/mesh/convert.js";
import { expectNear } from "../skeleton/figures.js";
import { image, pixelAt } from "../support/data.js";
import {
  areaOf,
  BODY,
  cornersOf,
  coverOf,
  drawn,
  figure,
  restOf,
  specOf,
  traced,
  verticesOf,
} from "./mesh-figures.js";

const share = fc.integer({ min: 0, max: 100 }).map((percent) => percent / 100);
const mark = fc.record({
  kind: fc.constantFrom("disc", "disc", "hole", "line", "dot"),
  x: share,
  y: share,
  size: share,
});
const side = fc.integer({ min: 1, max: 70 });
const art = fc
  .record({ width: side, height: side, marks: fc.array(mark, { minLength: 1, maxLength: 9 }) })
  .map(paint);
const detail = fc.integer({ min: 0, max: 100 });

/** Soft discs, holes, hairlines and faint single pixels. */
function paint({ width, height, marks }) {
  return image(width, height, (x, y) => {
    let alpha = 0;
    for (const { kind, size, ...at } of marks) {
      const [across, down] = [x - Math.round(at.x * (width - 1)), y - Math.round(at.y * (height - 1))];
      const inside = size * 0.4 * Math.max(width, height) - Math.hypot(across, down);
      if (kind === "disc") alpha = Math.max(alpha, Math.min(inside * 80, 255));
      if (kind === "hole" && inside > 0) alpha = 0;
      if (kind === "line" && Math.abs(across * Math.cos(size * 3) + down * Math.sin(size * 3)) < 0.5)
        alpha = 255;
      if (kind === "dot" && across === 0 && down === 0) alpha = 1;
    }
    return [3 * x, 3 * y, 99, x === width >> 1 && y === height >> 1 ? 255 : alpha];
  });
}

function expectCovered(pixels, level, step = 1) {
  const { width, height } = pixels;
  const spec = specOf(traced(figure(pixels), level));
  const corners = cornersOf(spec, width, height);
  expect(Math.min(...corners.map(areaOf))).toBeGreaterThan(0.01);
  expect(new Set(spec.triangles).size).toBe(spec.uvs.length / 2);
  expect(spec.uvs.every((each) => each >= 0 && each <= 1)).toBe(true);
  const faults = [];
  for (let y = 0; y < height; y += step) {
    for (let x = 0; x < width; x++) {
      const isVisible = pixelAt(pixels, x, y)[3] > 0;
      const covers = [coverOf(corners, [x + 0.0131, y + 0.0217]), coverOf(corners, [x + 0.9871, y + 0.9713])];
      if (covers.some((count) => count > 1 || (isVisible && count === 0))) faults.push([x, y]);
    }
  }
  expect(faults).toEqual([]);
  return corners;
}

test("a trace covers each visible pixel, with no triangle flipped or over another", () => {
  fc.assert(
    fc.property(art, detail, (pixels, level) => void expectCovered(pixels, level)),
    { numRuns: 50 },
  );
});

test("so does the trace of a large picture, and of scattered specks", () => {
  expectCovered(
    image(613, 301, (x, y) => [
      0,
      0,
      0,
      Math.abs(Math.hypot(x - 300, y - 150) - 140) < 9 || x === 611 ? 9 : 0,
    ]),
    60,
    7,
  );
  expectCovered(
    image(120, 120, (x, y) => [0, 0, 0, (x * 7919 + y * y * 104729) % 97 === 0 ? 255 : 0]),
    100,
    2,
  );
});

test("a ring keeps its hole, and gets plump triangles and more of them with more detail", () => {
  const ring = image(160, 160, (x, y) => [9, 9, 9, Math.abs(Math.hypot(x - 80, y - 80) - 50) < 24 ? 255 : 0]);
  const meshes = [30, 50, 80].map((level) => expectCovered(ring, level, 5));
  expect(meshes[1].length).toBeGreaterThan(meshes[0].length);
  expect(meshes[2].length).toBeGreaterThan(3 * meshes[1].length);
  for (const corners of meshes.slice(1)) {
    expect(coverOf(corners, [80.1, 80.2])).toBe(0);
    expect(corners.reduce((sum, each) => sum + areaOf(each), 0)).toBeLessThan(1.3 * 2 * Math.PI * 50 * 48);
    // This is 1 for an equilateral triangle, and 0.87 for half a square.
    const plumpness = (each) =>
      (4 * Math.sqrt(3) * areaOf(each)) /
      each.reduce(
        (sum, [x, y], at) => sum + (x - each.at(at - 1)[0]) ** 2 + (y - each.at(at - 1)[1]) ** 2,
        0,
      );
    expect(Math.min(...corners.map(plumpness))).toBeGreaterThan(0.5);
  }
});

/** The picture within an atlas full of other art. */
function packed(pixels, rotated, isKeyed) {
  const [width, height] = rotated ? [pixels.height, pixels.width] : [pixels.width, pixels.height];
  const atlas = image(width + 5, height + 7, (left, top) => {
    const [x, y] = [left - 2, top - 3];
    if (x < 0 || y < 0 || x >= width || y >= height) return [255, 255, 0, 255];
    const at = rotated === "cw" ? [y, width - 1 - x] : rotated ? [height - 1 - y, x] : [x, y];
    const pixel = pixelAt(pixels, ...at);
    return isKeyed && pixel[3] === 0 ? [255, 0, 255, 255] : pixel;
  });
  return { atlas, rect: [2, 3, width, height] };
}

test("the mesh is drawn as the picture was, also from a trimmed, turned or keyed sprite", () => {
  const storage = fc.record({
    rotated: fc.constantFrom(undefined, "cw", "ccw"),
    isKeyed: fc.boolean(),
    trim: fc.constantFrom([0, 0], [5, 9]),
    filter: fc.constantFrom("nearest", "linear"),
  });
  fc.assert(
    fc.property(art, detail, storage, (pixels, level, { rotated, isKeyed, trim, filter }) => {
      const { atlas, rect } = packed(pixels, rotated, isKeyed);
      const size = [pixels.width + 2 * trim[0], pixels.height + trim[1]];
      const data = figure(atlas, {
        sprite: { rect, rotated, trim, size },
        settings: { filter, colorKey: isKeyed ? "#ff00ff" : undefined },
        place: { x: (size[0] % 2) / 2, y: (size[1] % 2) / 2 },
      });
      const before = drawn(data, 100).slice();
      const after = drawn(traced(data, level), 100);
      expect(before.some((byte) => byte > 0)).toBe(true);
      expect(before.findIndex((byte, at) => byte !== after[at])).toBe(-1);
    }),
    { numRuns: 40 },
  );
});

test("a picture that is turned, sheared and mirrored keeps its place as a mesh, and comes back", () => {
  const angle = fc.integer({ min: -60, max: 60 });
  const scale = fc.constantFrom(-1.5, -1, 0.5, 1, 2);
  const place = fc.record({ x: angle, rotation: angle, shearY: angle, scaleX: scale, scaleY: scale });
  fc.assert(
    fc.property(art, place, place, (pixels, own, bone) => {
      const data = figure(pixels, { place: own, bones: [{ name: "root", ...bone }] });
      const corners = verticesOf(data);
      const [origin, right, , down] = corners;
      const { uvs } = specOf(traced(data, 30));
      const expected = uvs.map((_, at) => {
        const [u, v, axis] = [uvs[at & ~1], uvs[at | 1], at & 1];
        return origin[axis] + u * (right[axis] - origin[axis]) + v * (down[axis] - origin[axis]);
      });
      expectNear(verticesOf(data).flat(), expected, 0.01);
      data.batch(() => turnIntoPicture(data, BODY, restOf(data)));
      expect(specOf(data).type).toBe("picture");
      expectNear(verticesOf(data).flat(), corners.flat(), 0.05);
    }),
    { numRuns: 25 },
  );
});

test("a trace also covers the pictures of linked meshes, and refuses a picture that shows nothing", () => {
  const dot = (at) => image(60, 60, (x, y) => [9, 9, 9, Math.hypot(x - at, y - at) < 8 ? 255 : 0]);
  const data = traced(figure(dot(15)));
  expect(coverOf(cornersOf(specOf(data), 60, 60), [45.1, 45.2])).toBe(0);
  data.images.set("other", dot(45));
  data.skeleton.skins
    .get("default")
    .attachments("body")
    .set("link", { type: "linkedMesh", image: "other", mesh: "body" });
  const corners = cornersOf(specOf(traced(data)), 60, 60);
  expect([coverOf(corners, [15.1, 15.2]), coverOf(corners, [45.1, 45.2])]).toEqual([1, 1]);

  const blank = figure(image(8, 8, () => [0, 0, 0, 0]));
  expect(() => traced(blank)).toThrow("no visible pixels");
  expect(specOf(blank).type).toBe("picture");
});

test("another skin's picture that lies in the same place shares the mesh, and one that lies elsewhere does not", () => {
  const data = figure(image(20, 30));
  const [red, blue] = [0, 5].map((x) => {
    const attachments = { body: { body: { ...specOf(data), x } } };
    return data.skeleton.skins.add({ name: `at ${x}`, attachments }).attachments("body");
  });
  traced(data);
  expect(red.get("body")).toEqual({ type: "linkedMesh", sprite: "body", mesh: "body" });
  expect([specOf(data).type, blue.get("body").type]).toEqual(["mesh", "picture"]);
});
