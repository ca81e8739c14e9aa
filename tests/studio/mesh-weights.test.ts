import { load } from "celwork/node";
import fc from "fast-check";
import { expect, test } from "vitest";
import { findAttachment, poseOf, shapeAt } from "../../studio/mesh/shape.js";
import { OutlineError } from "../../studio/mesh/triangulate.js";
import { addVertex, moveVertices, removeVertices } from "../../studio/mesh/vertex-edits.js";
import { bindAutomatically, toggleBone } from "../../studio/mesh/weights/binding.js";
import { guessBones } from "../../studio/mesh/weights/guess-bones.js";
import { WeightPainter } from "../../studio/mesh/weights/painting.js";
import { expectNear, keys } from "../skeleton/figures.js";
import {
  areaOf,
  BODY,
  chunks,
  cornersOf,
  coverOf,
  figure,
  LEGS,
  playerOf,
  restOf,
  specOf,
  TROUSERS,
  traced,
  verticesOf,
} from "./mesh-figures.js";

const NAMES = LEGS.map(({ name }) => name);
const edit = (data, change, ...more) =>
  data.batch(() => change(data, shapeAt(data, BODY), restOf(data), ...more));
const painter = (data) => new WeightPainter(data, shapeAt(data, BODY), restOf(data));

function trousers(detail = 50, bones = LEGS) {
  const kick = { bones: { "right shin": { rotation: keys([0, -50]) }, right: { rotation: keys([0, -30]) } } };
  return traced(figure(TROUSERS, { bones, place: { y: 45 }, clips: { kick, wobble: {} } }), detail);
}

function weightsOf(data) {
  const { bones, weights } = specOf(data);
  return weights.map((each) =>
    Object.fromEntries(chunks(each, 4).map(([bone, , , weight]) => [bones[bone], weight])),
  );
}

function expectSound(data) {
  const all = weightsOf(data).map(Object.values);
  expect(all.filter((each) => each.length > 4 || !(Math.min(...each) > 0))).toEqual([]);
  expectNear(
    all.map((each) => each.reduce((sum, weight) => sum + weight)),
    all.map(() => 1),
    1e-9,
  );
}

/** Gives the clip "wobble" a deform key that moves each vertex by `wayOf` its place. */
function wobble(data, wayOf, address = BODY) {
  const [{ bones, weights }, pose] = [specOf(data), restOf(data)];
  const value = verticesOf(data).flatMap((point, vertex) =>
    chunks(weights[vertex], 4).flatMap(([bone]) => {
      const [[a, b, c, d], [x, y]] = [pose.get(bones[bone]), wayOf(point)];
      return [(d * x - c * y) / (a * d - b * c), (a * y - b * x) / (a * d - b * c)];
    }),
  );
  data.clips
    .get("wobble")
    .timeline.attachmentTrack(address, "deform")
    .set([{ at: 0, value, ease: "step" }]);
}

test("automatic weights of any bones add up to 1, use at most four, and move nothing", () => {
  const number = (most) => fc.integer({ min: -most, max: most });
  const bone = fc.record({
    x: number(60),
    y: number(60),
    rotation: number(180),
    length: fc.nat(60),
    scaleY: fc.constantFrom(1, -1, 2),
  });
  fc.assert(
    fc.property(fc.array(bone, { minLength: 1, maxLength: 8 }), fc.nat(70), (list, detail) => {
      const bones = list.map((each, at) => ({
        ...each,
        name: `b${at}`,
        parent: at > 1 ? `b${at >> 1}` : undefined,
      }));
      const data = traced(figure(TROUSERS, { bones }), detail);
      const before = verticesOf(data).flat();
      edit(
        data,
        bindAutomatically,
        bones.map(({ name }) => name),
      );
      expectSound(data);
      expectNear(verticesOf(data).flat(), before, 0.01);
      edit(data, bindAutomatically, []);
      expect(specOf(data).weights).toBeUndefined();
      expectNear(verticesOf(data).flat(), before, 0.01);
    }),
    { numRuns: 20 },
  );
});

test.each([40, 60, 90])(
  "at detail %i one leg does not pull the other, and a knee bends smoothly",
  (detail) => {
    const data = trousers(detail);
    edit(data, bindAutomatically, NAMES);
    const [rest, kicked, weights] = [verticesOf(data), verticesOf(data, "kick"), weightsOf(data)];
    // Some of these are nearer to the right leg's bones than to their own.
    const leftLeg = [...rest.keys()].filter((at) => rest[at][0] < 0 && rest[at][1] > 25);
    expect(leftLeg.length).toBeGreaterThan(3);
    expectNear(
      leftLeg.flatMap((at) => kicked[at]),
      leftLeg.flatMap((at) => rest[at]),
      0.01,
    );
    const shin = (low, high) =>
      weights
        .filter((_, at) => rest[at][0] > 0 && rest[at][1] > low && rest[at][1] < high)
        .map((each) => each["right shin"] ?? 0);
    expect(Math.min(...shin(50, 99))).toBeGreaterThan(0.9);
    expect(Math.max(...shin(-99, -20))).toBeLessThan(0.1);
    expect(shin(5, 27).some((weight) => weight > 0.2 && weight < 0.8)).toBe(true);
  },
);

test("the guess for each of the fox's meshes is the bones that it was made with", async () => {
  const data = await load("examples/fox/fox.cel.json");
  data.clips.add({ name: "rest", timeline: { duration: 0 }, layers: [] });
  const { showing } = playerOf(data);
  for (const [slot, name] of [
    ["tail", "tail"],
    ["tunic", "tunic"],
    ["scarf", "scarf"],
    ["near-arm", "arm"],
    ["far-arm", "arm"],
    ["far-leg", "leg"],
  ]) {
    const shape = shapeAt(data, findAttachment(data, [], slot, name));
    expect(guessBones(data, shape, showing, []), slot).toEqual(shape.bones);
    bindAutomatically(data, shape, poseOf(showing), shape.bones);
  }
  // The legs' IK bends them in the set-up pose.
  const flat = ({ slots }) => slots.flatMap(({ vertices }) => vertices);
  expectNear(flat(playerOf(data).showing), flat(showing), 0.01);
});

test("a brush, a typed weight and a further bone change only what they should", () => {
  const data = trousers();
  edit(data, bindAutomatically, NAMES.slice(0, 4));
  const [rest, before] = [verticesOf(data), weightsOf(data)];
  const foot = rest.findIndex(([x, y]) => x < 0 && y > 50);
  const only = (amount) => rest.map((_, at) => (at === foot ? amount : 0));
  painter(data).paint("add", "hips", only(0.25));
  expect(weightsOf(data)[foot].hips).toBe(0.25);
  painter(data).paint("subtract", "hips", only(0.1));
  expect(weightsOf(data)[foot].hips).toBe(0.15);
  painter(data).paint("smooth", "hips", only(1));
  expect(weightsOf(data)[foot].hips).toBeLessThan(0.1);
  painter(data).set(new Set([foot]), "hips", 1);
  expect(weightsOf(data)).toEqual(before.with(foot, { hips: 1 }));
  edit(data, toggleBone, "right shin");
  expect(weightsOf(data)[foot]).toEqual({ hips: 1 });
  expect(Math.max(...weightsOf(data).map((each) => each["right shin"] ?? 0))).toBeGreaterThan(0.9);
  painter(data).set(new Set([foot]), "hips", 0);
  expect(weightsOf(data)[foot]["left shin"]).toBeGreaterThan(0.9);
  edit(data, toggleBone, "left shin");
  expect(weightsOf(data)[foot].left).toBeGreaterThan(0.9);
  expectSound(data);
  expectNear(verticesOf(data).flat(), rest.flat(), 0.01);
});

test("weights and deform keys, also of a linked mesh, follow any series of edits", () => {
  const point = fc.tuple(fc.integer({ min: -45, max: 45 }), fc.integer({ min: -65, max: 65 }));
  const step = fc.tuple(
    fc.constantFrom("add", "slide", "remove", "paint", "bind", "trace"),
    fc.nat(999),
    point,
  );
  let refused = 0;
  fc.assert(
    fc.property(fc.array(step, { minLength: 4, maxLength: 8 }), (steps) => {
      const data = trousers(30);
      edit(data, bindAutomatically, NAMES);
      const link = { type: "linkedMesh", sprite: "body", mesh: "body", sharesKeys: false };
      data.skeleton.skins.get("default").attachments("body").set("link", link);
      wobble(data, () => [3, -4]);
      wobble(data, () => [3, -4], { ...BODY, name: "link" });
      for (const [kind, number, [x, y]] of steps) {
        const rest = verticesOf(data);
        const vertex = number % rest.length;
        const slid = new Map([[vertex, [rest[vertex][0] + x / 9, rest[vertex][1] + y / 9]]]);
        try {
          if (kind === "add") edit(data, addVertex, [x + 0.3, y + (number % 7)], 2);
          if (kind === "slide") edit(data, moveVertices, slid, false);
          if (kind === "remove") edit(data, removeVertices, new Set([vertex, (vertex + 1) % rest.length]));
          if (kind === "paint")
            data.batch(() => painter(data).set(new Set([vertex]), specOf(data).bones.at(-1), 0.5));
          if (kind === "bind") edit(data, toggleBone, NAMES[1 + (number % 4)]);
          if (kind === "trace") traced(data, number % 50);
        } catch (error) {
          expect(error).toBeInstanceOf(OutlineError);
          refused++;
        }
      }
      expectSound(data);
      const corners = cornersOf(specOf(data), 80, 120);
      expect(Math.min(...corners.map(areaOf))).toBeGreaterThan(0);
      const middles = corners.map(([a, b, c]) => [0, 1].map((axis) => (a[axis] + b[axis] + c[axis]) / 3));
      expect(middles.filter((middle) => coverOf(corners, middle) !== 1)).toEqual([]);
      // The picture has stayed where it was.
      const rest = verticesOf(data);
      expectNear(
        rest.flat(),
        chunks(specOf(data).uvs, 2).flatMap(([u, v]) => [80 * u - 40, 120 * v - 60]),
        0.02,
      );
      const moved = rest.flatMap(([x, y]) => [x + 3, y - 4]);
      expectNear(verticesOf(data, "wobble").flat(), moved, 0.02);
      data.skeleton.slots.get("body").set("attachment", "link");
      expectNear(verticesOf(data, "wobble").flat(), moved, 0.02);
    }),
    { numRuns: 25 },
  );
  expect(refused).toBeLessThan(15);
});

test("a new vertex takes the weights and the deform of its place, and leaves the far triangles alone", () => {
  const data = trousers(30);
  edit(data, bindAutomatically, NAMES);
  wobble(data, ([x, y]) => [y / 10, x / 5]);
  const [before, weights] = [specOf(data), weightsOf(data)];
  const corners = before.triangles.slice(0, 3);
  const [x, y] = [0, 1].map((axis) => corners.reduce((sum, at) => sum + verticesOf(data)[at][axis] / 3, 0));
  const added = edit(data, addVertex, [x, y], 0);
  expectNear(verticesOf(data, "wobble")[added], [x + y / 10, y + x / 5], 0.01);
  expect(weightsOf(data)[added].hips).toBeCloseTo(
    corners.reduce((sum, at) => sum + (weights[at].hips ?? 0) / 3, 0),
    2,
  );
  expect(specOf(data).weights.slice(0, added)).toEqual(before.weights);
  const names = ({ triangles }) => chunks(triangles, 3).map((each) => String(each.toSorted()));
  expect(names(before).filter((name) => !names(specOf(data)).includes(name)).length).toBeLessThan(6);
});

test("a box gains and loses corners, and a path keeps its shape and its lengths as it gains a knot", () => {
  const data = figure(TROUSERS);
  const all = data.skeleton.skins.get("default").attachments("body");
  all.set("body", { type: "box", vertices: [0, 0, 10, 0, 10, 10] });
  edit(data, addVertex, [14, 5], 1);
  edit(data, removeVertices, new Set([0]));
  expect(specOf(data).vertices).toEqual([10, 0, 14, 5, 10, 10]);
  expect(() => edit(data, removeVertices, new Set([0]))).toThrow("three or more");

  all.set("body", { type: "path", vertices: [0, -40, 0, 0, 0, 40, 80, 40, 80, 0, 80, -40], lengths: [118] });
  expect(edit(data, addVertex, [40, 50], 1)).toBe(4);
  expect(specOf(data).vertices).toEqual([
    0, -40, 0, 0, 0, 20, 20, 30, 40, 30, 60, 30, 80, 20, 80, 0, 80, -40,
  ]);
  const [half, whole] = specOf(data).lengths;
  expect(whole).toBeCloseTo(2 * half, 2);
  expect(half).toBeGreaterThan(50);
  edit(data, removeVertices, new Set([3]));
  expect(specOf(data).vertices).toHaveLength(12);
});

test("a mesh that slots on different bones share is not bound, since one of them would jump", () => {
  const data = trousers(20);
  data.skeleton.slots.add({ name: "twin", bone: "left", attachment: "twin" });
  const twin = { type: "linkedMesh", sprite: "body", slot: "body", mesh: "body" };
  data.skeleton.skins.get("default").attachments("twin").set("twin", twin);
  expect(() => edit(data, bindAutomatically, NAMES)).toThrow("would jump");
});
