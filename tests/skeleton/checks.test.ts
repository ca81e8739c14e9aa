import { CelworkError } from "celwork";
import { expect, test } from "vitest";
import { character, characterSpec } from "./character.js";

const WORN = "skeleton.skins.0.attachments";
const LINK = "skeleton.skins.1.attachments.cape.cape";
const WAVE = "clips.0.timeline";
const key = (value, at = 0) => [{ at, value }];

function withValue(path, value) {
  const steps = path.split(".");
  const last = steps.pop();
  return character((spec) =>
    Reflect.set(
      steps.reduce((part, step) => part[step], spec),
      last,
      value,
    ),
  );
}

function failureOf(make) {
  try {
    make();
  } catch (error) {
    expect(error).toBeInstanceOf(CelworkError);
    return error;
  }
  return expect.unreachable("it loaded");
}

test.each([
  ["celwork", 1, 'celwork: is 1, but "skeleton" is new in version 2'],
  ["skeleton", undefined, 'clips[0].timeline: is of no use without a "skeleton"'],
  ["skeleton.bones.8.name", "head", 'bones[8].name: another bone is called "head"'],
  ["skeleton.bones.2.parent", "bodi", 'bones[2].parent: there is no bone "bodi"; did you mean "body"?'],
  ["skeleton.bones.2.parent", "constructor", 'there is no bone "constructor"'],
  ["skeleton.bones.2.parent", "goal", '"goal" comes later in the list'],
  ["skeleton.bones.1.parent", "hand", 'makes a cycle of bones: "body", "hand", "arm"'],
  ["skeleton.bones.0.parent", "root", 'makes a cycle of bones: "root"'],
  ["skeleton.bones.0.x", NaN, "bones[0].x: must be a number from -10000000 to 10000000, not NaN"],
  ["skeleton.bones.0.rotaton", 1, 'did you mean "rotation"?'],
  ["skeleton.slots.0.bone", "rot", 'slots[0].bone: there is no bone "rot"'],
  ["skeleton.slots.0.dark", "black", "must be a hex colour"],
  ["skeleton.wears.0", "fanci", 'wears[0]: there is no skin "fanci"'],
  ["skeleton.skins.1.bones.0", "x", 'skins[1].bones[0]: there is no bone "x"'],
  ["skeleton.skins.1.constraints.0", "x", 'there is no constraint "x"'],
  ["skeleton.constraints.0.type", "IK", 'type: "IK" is unknown; did you mean "ik"?'],
  ["skeleton.constraints.0.bones", ["body", "hand"], '"hand" must be a child of "body"'],
  ["skeleton.constraints.0.bones", ["body", "arm", "hand"], "IK turns 1 or 2"],
  ["skeleton.constraints.0.bend", 0, "must be 1 or -1"],
  ["skeleton.constraints.1.bones", [], "must not be empty"],
  ["skeleton.constraints.1.target", "x", 'target: there is no bone "x"'],
  ["skeleton.constraints.2.slot", "x", 'slot: there is no slot "x"'],
  ["skeleton.constraints.3.bone", "x", 'bone: there is no bone "x"'],
  [`${WORN}.tail`, {}, 'there is no slot "tail"'],
  [`${WORN}.arm.`, { type: "point" }, "must not be empty"],
  [`${WORN}.arm.arm.image`, "dot", 'needs exactly one of "image", "sprite" and "sequence"'],
  [`${WORN}.arm.arm.sprite`, undefined, "needs exactly one of"],
  [`${WORN}.arm.arm.sprite`, "lim", 'arm.sprite: "sprites" has no entry "lim"; did you mean "limb"?'],
  [`${WORN}.face.face.frame`, 2, "is 2, but it has 2 pictures"],
  [`${WORN}.cape.cape.vertices`, [0, 0], 'needs either "vertices", or "bones" with "weights"'],
  [`${WORN}.cape.cape.bones.1`, "x", 'bones[1]: there is no bone "x"'],
  [`${WORN}.cape.cape.weights.1`, [], "weights[1]: must not be empty"],
  [`${WORN}.cape.cape.weights.1`, [0, 0, 0], "vertex 1 has 3 numbers"],
  ...[2, -1, 0.5].map((bone) => [`${WORN}.cape.cape.weights.2.4`, bone, `vertex 2 names bone ${bone}`]),
  [`${WORN}.cape.cape.weights.2.5`, Infinity, "weights[2][5]: must be a number"],
  [`${WORN}.cape.cape.uvs`, [0, 0], "8 are needed for 4 vertices"],
  [`${WORN}.cape.cape.uvs`, new Array(8), "uvs[0]: must be a number"],
  [`${WORN}.cape.cape.triangles`, [0, 1], "each triangle needs 3"],
  [`${WORN}.cape.cape.triangles`, [0, 1, 4], "names vertex 4, but the mesh has 4 vertices"],
  [`${WORN}.cape.cape.triangles`, [0, 1, -1], "triangles[2]: must be a whole number"],
  [`${WORN}.hurt.hurt.vertices`, [0, 0, 1, 1], "a polygon needs 3 or more"],
  [`${WORN}.mask.mask.vertices`, [0, 0, 1, 1, 2, 2, 3], "each vertex needs x and y"],
  [`${WORN}.mask.mask.end`, "x", 'end: there is no slot "x"'],
  [`${WORN}.rail.rail.vertices`, [0, 0, 1, 1, 2, 2], "2 knots unless"],
  [`${WORN}.rail.rail.vertices`, new Array(14).fill(0), "3 for each knot"],
  [`${WORN}.rail.rail.lengths`, [1, 2, 3], "has 3 lengths for 1 curve"],
  [`${WORN}.rail.rail.lengths`, [-1], "must never fall"],
  [`${WORN}.bead.spark.skeleton`, "toString", 'there is no nested skeleton "toString"'],
  [`${WORN}.bead.spark.clip`, "spun", 'there is no clip "spun"; did you mean "spin"?'],
  [`${LINK}.mesh`, "__proto__", 'has no attachment "__proto__" for the slot "cape"'],
  [`${LINK}.skin`, "fancy", 'has the type "linkedMesh"'],
  [
    "nested.spark.skins.0.attachments.glow.me",
    { type: "skeleton", skeleton: "spark" },
    "a cycle of skeletons",
  ],
  ["nested.spark.clips.spin.bones.root", {}, 'nested.spark.clips.spin.bones.root: there is no bone "root"'],
  [`${WAVE}.bones.root.x`, [], "must not be empty"],
  [`${WAVE}.bones.root.x.0.at`, 2000, "x[1]: is at 1000 ms, after a key at 2000 ms"],
  [`${WAVE}.bones.root.x.0.ease`, [2, 0, 1, 1], "ease[0]: must be a number from 0 to 1"],
  [`${WAVE}.bones.root.x.0.ease`, "stepped", '"stepped" is unknown'],
  [`${WAVE}.bones.root.x.0.segments`, 0.5, "segments: must be a whole number"],
  [`${WAVE}.bones.root.x.0.curve`, 1, "curve: unknown field"],
  [`${WAVE}.slots.arm.red`, key(255), "must be a number from 0 to 1"],
  [`${WAVE}.slots.bead.play`, key("grew"), 'did you mean "grow"?'],
  [`${WAVE}.constraints.reach.position`, key(1), 'the type "ik" has no such keys'],
  [`${WAVE}.constraints.sway.reset`, [5, 1], "order of time"],
  [`${WAVE}.attachments.0.name`, "cap", 'did you mean "cape"?'],
  [`${WAVE}.attachments.0.skin`, "fancy", "takes the keys of its mesh"],
  [`${WAVE}.attachments.0.deform.1.from`, 9, 'comes to 11 numbers, but "cape" takes 10'],
  [`${WAVE}.attachments.0.frame`, key(0), 'has no "sequence"'],
  [`${WAVE}.attachments.1.frame`, key(2), '"face" has 2 pictures'],
  [`${WAVE}.attachments.1.deform`, key([]), "no vertices to deform"],
  [`${WAVE}.attachments.3`, { slot: "cape", name: "cape" }, "an earlier entry"],
  [`${WAVE}.order`, key({ arm: 7 }), "place 10, outside 0 to 9"],
  [`${WAVE}.order`, key({ arm: 1, hand: 0 }), 'which "arm" takes too'],
  [`${WAVE}.events.0.at`, 1001, "a pass ends at 1000 ms"],
  ["clips.0.layers.0.parent", "handd", 'did you mean "hand"?'],
])("%s as %j is refused", (path, value, message) => {
  const { faults, code } = failureOf(() => withValue(path, value));
  expect(faults.map(({ place, reason }) => `${place}: ${reason}`).join("\n")).toContain(message);
  expect(code).toBe("invalid-data");
});

test.each([
  ["skeleton.slots.0.attachment", "nothing"],
  [`${WAVE}.slots.arm.attachment`, key("nothing")],
  [`${WAVE}.bones.root.x`, key(1, 5000)],
  [`${WORN}.rail.rail.lengths`, [70, 140]],
  [`${WORN}.shadow.shadow.uvs.0`, -0.5],
  [`${WORN}.shadow.shadow.triangles`, []],
  [`${WORN}.cape.cape.weights.0`, new Array(17).fill([0, 1, 1, 1 / 17]).flat()],
])("%s may be %j", (path, value) => {
  expect(withValue(path, value).warnings).toEqual([]);
});

test("numbers and parts may be given as text, and a fault in the skeleton brings no others", () => {
  const data = withValue(`${WAVE}.bones.root.x`, ['{ "at": 0, "value": "0" }', { at: "1000", value: 8 }]);
  expect(data.toJSON()).toEqual(characterSpec());
  expect(failureOf(() => withValue("skeleton.bones", 7)).faults).toHaveLength(1);
});

test("the data is a copy, and the spec that it was made from is left as it was", () => {
  let given = characterSpec();
  const data = character((spec) => {
    given = spec;
  });
  given.skeleton.skins[0].attachments.cape.cape.weights[0][1] = 99;
  given.clips[0].timeline.bones.goal.y[0].ease[0] = 1;
  expect(data.toJSON()).toEqual(characterSpec());
});

test("a few bytes cannot ask for a great deal", () => {
  const level = (inner, width) => {
    const names = Array.from({ length: width }, (_, at) => `s${at}`);
    const attachments = Object.fromEntries(
      names.map((name) => [name, { a: { type: "skeleton", skeleton: inner } }]),
    );
    return {
      bones: [{ name: "a" }],
      slots: names.map((name) => ({ name, bone: "a" })),
      skins: [{ name: "default", attachments }],
    };
  };
  const nest = (depth, width) => (spec) => {
    for (let at = 1; at < depth; at++) spec.nested[`n${at}`] = level(at > 1 ? `n${at - 1}` : "spark", width);
    spec.skeleton.skins[0].attachments.bead.more = { type: "skeleton", skeleton: `n${depth - 1}` };
  };
  expect(character(nest(16, 1)).version).toBe(2);
  for (const make of [
    () => character(nest(17, 1)),
    () => character(nest(10, 10)),
    () => withValue(`${WAVE}.bones.root.x.0.segments`, 2_000_000),
  ]) {
    expect(failureOf(make).code).toBe("limit-exceeded");
  }
});
