import { AnimationData, CelworkError, Player } from "celwork";
import fc from "fast-check";
import { expect, test } from "vitest";
import { character, PIXELS } from "../skeleton/character.js";

const posesOf = (data) => {
  const player = new Player(data);
  return [...data.clips]
    .flatMap(({ name }) =>
      [0, 130, 480, 910].map((time) => {
        player.play(name);
        player.seek(time);
        return JSON.stringify(player.showing);
      }),
    )
    .join("\n");
};

test("tables that outlast edits and restores pose just as those of a fresh load do", () => {
  const boneOf = ({ skeleton: { bones } }, index) => bones.get(index % bones.count);
  const trackOf = (data, index, field) =>
    data.clips.get("wave").timeline.boneTrack(boneOf(data, index).name, field);
  const edits = {
    key: (data, index, field, value) =>
      trackOf(data, index, field).setKey({ at: 100 * value, value, ease: [0.3, 0, 0.6, 1] }),
    unkey: (data, index, field) => trackOf(data, index, field).set([]),
    inherit: (data, index) => trackOf(data, index, "inherit").setKey({ at: 200, value: "position" }),
    rest: (data, index, field, value) => boneOf(data, index).set(field, value),
    rename: (data, index) => boneOf(data, index).set("name", `${boneOf(data, index).name}+`),
    insert: ({ skeleton: { bones } }) => bones.add({ name: `new ${bones.count}` }, 0),
    retime: (data, _index, _field, value) =>
      data.clips.get("wave").timeline.set("duration", 1000 + 100 * value),
    restore: (data, index, _field, _value, past) => data.restore(past[index % past.length]),
  };
  const edit = fc.tuple(
    fc.constantFrom("key", "key", ...Object.keys(edits)),
    fc.nat(20),
    fc.constantFrom("x", "scaleY", "rotation", "shearX"),
    fc.integer({ min: 1, max: 9 }),
  );
  fc.assert(
    fc.property(fc.array(edit, { minLength: 4, maxLength: 8 }), (steps) => {
      const data = character();
      const past = [];
      posesOf(data);
      for (const [kind, ...given] of steps) {
        past.push(data.checkpoint());
        edits[kind](data, ...given, past);
        expect(posesOf(data)).toBe(posesOf(new AnimationData(data.toJSON(), PIXELS)));
      }
    }),
    { numRuns: 10 },
  );
});

test("keys that passed once are checked against the skeleton as it is now", () => {
  const data = new AnimationData({
    celwork: 2,
    skeleton: { bones: [{ name: "root" }, { name: "arm" }] },
    clips: [
      { name: "a", timeline: { duration: 9, bones: { arm: { x: [{ at: 0, value: 1 }] } } }, layers: [] },
    ],
  });
  const replace = () => data.skeleton.set("bones", [{ name: "root" }]);
  expect(replace).toThrow(CelworkError);
  expect(replace).toThrow('there is no bone "arm"');
});
