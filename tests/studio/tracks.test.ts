import { Player } from "celwork";
import { enableSkeletons } from "celwork/skeleton";
import fc from "fast-check";
import { expect, test } from "vitest";
import { keysOf, setKey, setKeys, shiftTrack, valueAt } from "../../studio/keys/tracks.js";
import { dataOf, layerData } from "../support/data.js";

enableSkeletons();

const whole = (min, max) => fc.integer({ min, max });
const share = whole(0, 100).map((each) => each / 100);
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined });
const curve = fc.tuple(share, share, share, share).map(([a, b, c, d]) => [a, 2 * b - 0.5, c, 2 * d - 0.5]);
const ease = fc.oneof(
  fc.constantFrom("linear", "ease-in", "step-end", "step-start", "steps(3)", "bounce-out", "elastic-in-out"),
  curve.map((numbers) => `cubic-bezier(${numbers.map((each) => each.toFixed(2))})`),
);
const passes = {
  repeat: maybe(whole(1, 3)),
  direction: maybe(fc.constantFrom("reverse", "alternate", "alternate-reverse")),
};
const channel = (value) =>
  whole(1, 5).chain((count) => {
    const list = (item, length = count) => fc.array(item, { minLength: length, maxLength: length });
    return fc.record({
      ...passes,
      values: list(value),
      times: maybe(list(share).map((times) => times.toSorted())),
      ease: fc.oneof(ease, list(ease, count - 1)),
      duration: whole(1, 9).map((each) => 100 * each),
    });
  });
const path = fc
  .record({
    ...passes,
    points: fc.uniqueArray(fc.tuple(whole(-50, 50), whole(-50, 50), fc.constantFrom(0, 0, 40)), {
      minLength: 2,
      maxLength: 4,
      selector: ([x]) => x,
    }),
    closed: fc.boolean(),
    ease: maybe(fc.constantFrom("ease-in-out", "ease")),
    timing: fc.constantFrom({ duration: 700 }, { speed: 200 }),
  })
  .map(({ timing, ...rest }) => ({ ...rest, ...timing }));
const layer = fc.record({
  origin: fc.tuple(whole(-9, 9), whole(-9, 9)),
  delay: fc.constantFrom(0, 150),
  onStop: fc.constantFrom("hold", "freeze"),
  fade: maybe(channel(share)),
  rotate: maybe(channel(whole(-40, 40))),
  scale: maybe(channel(fc.oneof(whole(2, 4), fc.tuple(whole(2, 4), whole(2, 4))))),
  path: maybe(path),
});
const FIELDS = ["fade", "rotate", "scale", "path"];
const plain = (spec) => JSON.parse(JSON.stringify(spec));

function shownAt(data, time) {
  const player = new Player(data);
  player.seek(time);
  return player.showing;
}

/** Times within the clip at which the layer shows, and that lie on no key. */
function moments(data, delay = 0) {
  const { length, period } = data.clips.get(0);
  const end = length < Infinity ? length : period;
  return [0.0713, 0.2931, 0.5147, 0.7789, 0.9631].map((each) => delay + each * Math.max(end - delay, 0));
}

const numbersAt = (data, time) => {
  const [{ alpha, matrix }] = shownAt(data, time).layers;
  return [alpha, ...matrix];
};
const near = (numbers, digits) => numbers.map((each) => expect.closeTo(each, digits));

test("a layer's values are those that the engine plays, and writing its keys back changes nothing", () => {
  fc.assert(
    fc.property(layer, (spec) => {
      const data = layerData(plain(spec));
      fc.pre(data.clips.get(0).length > spec.delay);
      const times = moments(data, spec.delay);
      const played = times.map((time) => numbersAt(data, time));
      times.forEach((time, index) => {
        const [alpha, angle, [wide, tall], place] = FIELDS.map((field) =>
          valueAt(data, 0, { layer: 0, field }, time),
        );
        const [cos, sin] = [Math.cos, Math.sin].map((part) => part((angle * Math.PI) / 180));
        expect([alpha, cos * wide, sin * wide, -sin * tall, cos * tall, ...place]).toEqual(
          near(played[index], 2),
        );
      });
      for (const field of FIELDS) {
        setKeys(data, 0, { layer: 0, field }, keysOf(data, 0, { layer: 0, field }));
      }
      expect(times.map((time) => numbersAt(data, time))).toEqual(played.map((each) => near(each, 1)));
    }),
  );
});

test("a key that is set on a layer, or a shift of its track, shows at that time", () => {
  fc.assert(
    fc.property(layer, whole(0, 4), fc.boolean(), (spec, moment, isKeyed) => {
      const change = isKeyed ? setKey : shiftTrack;
      const rotate = spec.rotate && { ...spec.rotate, ease: "ease" };
      const data = layerData(plain({ ...spec, rotate, scale: undefined, onStop: "hold" }));
      data.clips.get(0).set("duration", 2000);
      const time = moments(data, spec.delay)[moment];
      data.batch(() => {
        change(data, 0, { layer: 0, field: "path" }, time, [70, -80]);
        change(data, 0, { layer: 0, field: "rotate" }, time, 90);
      });
      expect(numbersAt(data, time).slice(1)).toEqual(near([0, 1, -1, 0, 70, -80], 1));
      expect(data.clips.get(0).length).toBe(2000);
    }),
  );
});

const skeleton = {
  bones: [{ name: "root", x: 5 }],
  slots: [{ name: "body", bone: "root", attachment: "a", color: "#ff000080" }],
  skins: [{ name: "default", attachments: { body: { a: { type: "picture", image: "sheet" } } } }],
};
const rigged = (timeline) =>
  dataOf({ celwork: 2, skeleton, clips: [plain({ name: "a", timeline, layers: [] })] });
const X = { bone: "root", field: "x" };
const rootAt = (data, time) => shownAt(data, time).bones[0].matrix[4];

test("a bone's values are those that the engine plays", () => {
  const key = fc.record({
    at: whole(0, 10).map((each) => 100 * each),
    value: whole(-50, 50),
    ease: maybe(fc.oneof(fc.constant("step"), curve)),
    segments: maybe(whole(1, 10)),
  });
  fc.assert(
    fc.property(fc.array(key, { minLength: 1, maxLength: 6 }), maybe(whole(1, 3)), (keys, repeat) => {
      const x = keys.toSorted((first, second) => first.at - second.at);
      const data = rigged({ duration: 900, repeat, bones: { root: { x } } });
      for (const time of moments(data)) {
        expect(Math.abs(5 + valueAt(data, 0, X, time) - rootAt(data, time))).toBeLessThan(0.1);
      }
    }),
  );
});

test("a first key makes the timeline and keeps the start, and one past the end lengthens the clip", () => {
  const data = rigged(undefined);
  data.clips.get(0).layers.add({ frames: [{ image: "sheet" }] });
  data.batch(() => {
    setKey(data, 0, X, 400, 30);
    setKey(data, 0, { layer: 0, field: "fade" }, 500, 0);
  });
  expect(data.clips.get(0).get("timeline")).toEqual({
    duration: 1000,
    bones: {
      root: {
        x: [
          { at: 0, value: 0 },
          { at: 400, value: 30 },
        ],
      },
    },
  });
  setKey(data, 0, X, 1250, 10);
  expect(data.clips.get(0).period).toBe(1250);
  expect(data.clips.get(0).layers.get(0).get("fade")).toEqual({
    values: [1, 0],
    times: [0, 0.4],
    duration: 1250,
  });
  expect(valueAt(data, 0, { slot: "body", field: "alpha" }, 0)).toBe(128 / 255);
  setKey(data, 0, { slot: "body", field: "attachment" }, 300, null);
  expect([299, 300].map((time) => valueAt(data, 0, { slot: "body", field: "attachment" }, time))).toEqual([
    "a",
    null,
  ]);
});

test("a key on a curve leaves the movement as it was, and a shift moves all of it", () => {
  const x = [
    { at: 200, value: 10, ease: [0.3, -0.2, 0.5, 1.3] },
    { at: 900, value: 90 },
  ];
  const data = rigged({ duration: 1000, bones: { root: { x } } });
  const before = moments(data).map((time) => rootAt(data, time));
  setKey(data, 0, X, 450);
  expect(keysOf(data, 0, X).map(({ at }) => at)).toEqual([200, 450, 900]);
  shiftTrack(data, 0, X, 600, valueAt(data, 0, X, 600) + 7);
  moments(data).forEach((time, index) => {
    expect(Math.abs(rootAt(data, time) - 7 - before[index])).toBeLessThan(0.1);
  });
});

test("a layer keeps its pivot when all its turning keys go", () => {
  const data = layerData({ rotate: { values: [0, 90], duration: 400, center: [3, 4] } });
  const track = { layer: 0, field: "rotate" };
  setKeys(data, 0, track, []);
  expect([keysOf(data, 0, track), valueAt(data, 0, track, 200)]).toEqual([[], 0]);
  setKey(data, 0, track, 200, 45);
  expect(data.clips.get(0).layers.get(0).get("rotate")).toMatchObject({ values: [0, 45], center: [3, 4] });
});
