import { DOMMatrix, DOMPoint } from "@napi-rs/canvas";
import { Player } from "celwork";
import { enableSkeletons } from "celwork/skeleton";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { bindSlots, compensated, rehangBone } from "../../studio/setup/in-place.js";
import { addIk, addPathConstraint, addTransform } from "../../studio/setup/new-constraints.js";
import { attachmentsIn, placeOf } from "../../studio/setup/parts.js";
import { duplicate, mergeSlot, rename, reorder } from "../../studio/setup/rearrange.js";
import { Removal } from "../../studio/setup/removal.js";
import { dataOf } from "../support/data.js";

vi.stubGlobal("DOMMatrix", DOMMatrix);
vi.stubGlobal("DOMPoint", DOMPoint);
enableSkeletons();

const between = (min, max) => fc.integer({ min, max });
const scale = fc.constantFrom(1, 1, 0.75, 1.5, -1);
const pose = fc.record({
  x: between(-40, 40),
  y: between(5, 40),
  rotation: between(-180, 180),
  scaleX: scale,
  scaleY: scale,
});
const poses = fc.array(pose, { minLength: 5, maxLength: 5 });
const PARENTS = { root: undefined, arm: "root", hand: "arm", finger: "hand", leg: "root" };

/** It has each way in which a slot's picture can depend on bones, with deform keys on all that take them. */
function character(transforms = [], constraints = undefined) {
  const mesh = { type: "mesh", image: "sheet", uvs: [0, 0, 1, 0, 0, 1], triangles: [0, 1, 2] };
  const weights = [
    [0, 3, 4, 1],
    [0, 9, 2, 0.5, 1, -4, 6, 0.5],
    [1, 5, 12, 1],
  ];
  const attachments = {
    picture: { it: { type: "picture", image: "sheet", x: 5, rotation: 20, scaleY: 0.5 } },
    plain: { it: { ...mesh, vertices: [0, 0, 20, 0, 3, 15] } },
    weighted: { it: { ...mesh, bones: ["arm", "hand"], weights } },
    linked: { it: { type: "linkedMesh", image: "sheet", mesh: "it", slot: "plain" } },
  };
  const deform = [{ at: 0, from: 1, value: [4, -3, 2, 6] }];
  const keys = ["plain", "weighted"].map((slot) => ({ slot, name: "it", deform }));
  const bones = { picture: "hand", plain: "hand", weighted: "arm", linked: "leg" };
  const red = { plain: { it: { type: "linkedMesh", image: "sheet", mesh: "it" } } };
  return dataOf({
    celwork: 2,
    skeleton: {
      bones: Object.entries(PARENTS).map(([name, parent], at) => ({
        name,
        parent,
        length: 20,
        ...transforms[at],
      })),
      slots: Object.entries(bones).map(([name, bone]) => ({ name, bone, attachment: "it" })),
      skins: [
        { name: "default", attachments },
        { name: "red", attachments: red },
      ],
      constraints,
    },
    clips: [
      { name: "rest", timeline: { duration: 0 }, layers: [] },
      { name: "bent", timeline: { duration: 0, attachments: keys }, layers: [] },
    ],
  });
}

function showing(data, clip = "rest", skin = []) {
  const player = new Player(data);
  player.skin = skin;
  player.play(clip);
  return player.showing;
}

const drawn = (data) =>
  [showing(data), showing(data, "bent"), showing(data, "bent", ["red"])].flatMap(({ slots }) =>
    slots.flatMap(({ vertices }) => vertices),
  );
const placesOf = (data, names) =>
  names.flatMap((name) => showing(data).bones.find((bone) => bone.name === name).matrix);
const near = (numbers) => numbers.map((number) => expect.closeTo(number, 1));

const IN_PLACE = {
  "a new parent": (data) => rehangBone(data, "hand", { parent: "leg" }),
  "no parent": (data) => rehangBone(data, "arm", { parent: undefined }),
  "another way to inherit": (data) => rehangBone(data, "hand", { inherit: "noScale" }),
  "another bone for slots": (data) => bindSlots(data, ["picture", "plain", "weighted"], "finger"),
  "a bone that leaves all in place": (data) =>
    compensated(data, ["hand"], { pictures: true, children: true }, () =>
      data.skeleton.bones.get("hand").update({ x: 7, rotation: 33, scaleX: 2 }),
    ),
  "a bone that goes alone": (data) => new Removal(data, [{ bone: "hand" }], true).apply(),
  "a new name for a mesh": (data) =>
    rename(data, { skin: "default", slot: "plain", attachment: "it" }, "other"),
};

test.each(Object.keys(IN_PLACE))(
  "%s moves nothing that is drawn, in any skin or under deform keys",
  (name) => {
    fc.assert(
      fc.property(poses, (transforms) => {
        const data = character(transforms);
        const before = [...drawn(data), ...placesOf(data, ["finger"])];
        data.batch(() => IN_PLACE[name](data));
        expect([...drawn(data), ...placesOf(data, ["finger"])]).toEqual(near(before));
      }),
      { numRuns: 12 },
    );
  },
);

test.each(["a new parent", "another bone for slots", "a bone that leaves all in place"])(
  "%s moves nothing while IK pulls bones from their rest",
  (name) => {
    fc.assert(
      fc.property(poses, (transforms) => {
        const pulled = name === "a new parent" ? "leg" : "arm";
        const data = character(transforms, [{ type: "ik", name: "reach", bones: [pulled], target: "root" }]);
        const before = drawn(data);
        data.batch(() => IN_PLACE[name](data));
        data.batch(() => bindSlots(data, ["picture"], "root"));
        expect(drawn(data)).toEqual(near(before));
      }),
      { numRuns: 12 },
    );
  },
);

test("a bone's keys move it as before under another parent, however that is turned, scaled or mirrored", () => {
  const ease = fc.constantFrom(undefined, "step", [0.4, 0, 0.6, 1]);
  const keys = fc
    .uniqueArray(fc.record({ at: fc.constantFrom(0, 200, 500, 900), value: between(-20, 20), ease }), {
      minLength: 1,
      selector: ({ at }) => at,
    })
    .map((list) => list.toSorted((one, other) => one.at - other.at));
  fc.assert(
    fc.property(poses, fc.record({ x: keys, y: keys, rotation: keys }), (transforms, hand) => {
      const even = transforms.map((each) => ({ ...each, scaleY: Math.abs(each.scaleX) }));
      const data = character(even);
      data.clips.add({ name: "wave", timeline: { duration: 1000, bones: { hand } }, layers: [] });
      const player = new Player(data);
      player.play("wave");
      const way = () =>
        Array.from({ length: 27 }, (_, step) => {
          player.seek(37 * step);
          return player.showing.bones.find(({ name }) => name === "finger").matrix.slice(4);
        }).flat();
      const before = way();
      data.batch(() => rehangBone(data, "hand", { parent: "leg" }));
      expect(way()).toEqual(before.map((number) => expect.closeTo(number, 0)));
    }),
    { numRuns: 40 },
  );
});

test("a slot that joins another keeps its place and its keys", () => {
  const data = character([{}, { rotation: 40 }, { x: 20, scaleX: 2 }, {}, { y: 30 }]);
  const vertices = (slot) => showing(data, "bent").slots.find(({ name }) => name === slot).vertices;
  const before = vertices("plain");
  data.batch(() => mergeSlot(data, "plain", "weighted"));
  data.skeleton.slots.get("weighted").set("attachment", "it 2");
  expect(vertices("weighted")).toEqual(near(before));
  expect(data.skeleton.slots.find({ name: "plain" })).toBeUndefined();
});

test("new IK and transform constraints keep the pose, whichever way it bends or mirrors", () => {
  fc.assert(
    fc.property(poses, fc.constantFrom(1, -1), (transforms, mirror) => {
      const even = transforms.map((each, at) => ({ ...each, scaleX: at === 0 ? mirror : 1, scaleY: 1 }));
      for (const [add, bones, given] of [
        [addIk, ["hand", "arm"], even],
        [addIk, ["hand"], even],
        [addTransform, ["leg"], transforms],
        [addTransform, ["leg", "hand"], even],
      ]) {
        const data = character(given);
        const before = placesOf(data, Object.keys(PARENTS));
        data.batch(() =>
          add(
            data,
            bones.map((bone) => ({ bone })),
          ),
        );
        expect(data.skeleton.constraints.count).toBe(1);
        expect(placesOf(data, Object.keys(PARENTS))).toEqual(
          before.map((number) => expect.closeTo(number, 0)),
        );
      }
    }),
    { numRuns: 25 },
  );
});

test("a path constraint's new path runs through a straight chain", () => {
  const data = character([{}, { x: 10, rotation: 30 }, { x: 20 }, { x: 20 }]);
  const names = ["arm", "hand", "finger"];
  const before = placesOf(data, names);
  data.batch(() =>
    addPathConstraint(
      data,
      names.map((bone) => ({ bone })),
    ),
  );
  expect(placesOf(data, names)).toEqual(near(before));
  data.skeleton.constraints.get(0).set("position", 0.5);
  expect(placesOf(data, ["arm"])[4]).toBeCloseTo(10 + 30 * Math.cos(Math.PI / 6), 0);
});

test("every part can be copied and removed, and a removal says what goes with it", () => {
  const constraints = [
    { type: "ik", name: "reach", bones: ["arm", "hand"], target: "leg" },
    { type: "transform", name: "follow", bones: ["finger", "leg"], target: "root" },
  ];
  const data = character([], constraints);
  const { skeleton } = data.toJSON();
  const start = data.checkpoint();
  const parts = [
    ...["bone", "slot", "constraint"].flatMap((kind) =>
      skeleton[`${kind}s`].map(({ name }) => ({ [kind]: name })),
    ),
    ...attachmentsIn(skeleton.skins).map(placeOf),
    { skin: "red" },
  ];
  const size = () => JSON.stringify(data.toJSON()).length;
  const whole = size();
  for (const part of parts) {
    data.batch(() => duplicate(data, [part]));
    expect(size()).toBeGreaterThan(whole);
    data.restore(start);
    data.batch(() => new Removal(data, [part]).apply());
    expect(size()).toBeLessThan(whole);
    data.restore(start);
  }
  expect(new Removal(data, [{ bone: "hand" }]).describe()).toBe(
    "This also removes the bone “finger”; the slots “picture” and “plain”; 4 attachments; the constraint “reach”; " +
      "keys in the clip “bent”. Weights in the slot “weighted” go over to the bone above.",
  );
  expect(() => rehangBone(data, "hand", { parent: "leg" })).toThrow(
    "The IK “reach” bends “hand” with its parent.",
  );
});

test("several slots are put in one place of the draw order, in their own order", () => {
  fc.assert(
    fc.property(
      fc.shuffledSubarray(["picture", "plain", "weighted", "linked"]),
      between(0, 4),
      (names, index) => {
        const { skeleton } = character();
        const order = () => [...skeleton.slots].map(({ name }) => name);
        const [all, stays] = [order(), (name) => !names.includes(name)];
        reorder(skeleton.slots, names, index);
        const moved = all.filter((name) => !stays(name));
        expect(order()).toEqual([
          ...all.slice(0, index).filter(stays),
          ...moved,
          ...all.slice(index).filter(stays),
        ]);
      },
    ),
    { numRuns: 30 },
  );
});
