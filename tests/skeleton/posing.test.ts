// Holds the kernel to a plain reference that works from the format's description, in doubles.
import { Player } from "celwork";
import fc from "fast-check";
import { expect, test } from "vitest";
import { expectNear, keys, picture, skeletal } from "./figures.js";

const RADIANS = Math.PI / 180;
const DURATION = 1000;
const between = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((value) => value / 100);
const RANGES = {
  x: [-30, 30],
  y: [-30, 30],
  rotation: [-400, 400],
  scaleX: [-1.2, 1.2],
  scaleY: [-1.2, 1.2],
  shearX: [-30, 30],
  shearY: [-30, 30],
};
const perChannel = (make) =>
  fc.record(
    Object.fromEntries(Object.entries(RANGES).map(([name, range]) => [name, make(between(...range))])),
    { requiredKeys: [] },
  );
const ease = fc.oneof(
  fc.constant(undefined),
  fc.constant("step"),
  fc.tuple(between(0.1, 0.9), between(-0.5, 1.5), between(0.1, 0.9), between(-0.5, 1.5)),
);
const track = (value) =>
  fc
    .uniqueArray(
      fc.tuple(
        fc.integer({ min: 0, max: 10 }).map((tenth) => tenth * 100),
        value,
        ease,
      ),
      { minLength: 1, maxLength: 4, selector: ([at]) => at },
    )
    .map((list) => keys(...list.sort((one, other) => one[0] - other[0])));

function progressOf(curve, x) {
  if (!Array.isArray(curve)) return curve === "step" ? 0 : x;
  const at = (first, second, t) => 3 * (1 - t) ** 2 * t * first + 3 * (1 - t) * t * t * second + t ** 3;
  let [low, high] = [0, 1];
  for (let round = 0; round < 50; round++) {
    const middle = (low + high) / 2;
    [low, high] = at(curve[0], curve[2], middle) < x ? [middle, high] : [low, middle];
  }
  return at(curve[1], curve[3], low);
}

function valueAt(list, time, before, pick = (value) => value) {
  const index = (list ?? []).findLastIndex(({ at }) => at <= time);
  if (index < 0) return before;
  const [key, next] = [list[index], list[index + 1]];
  const share = next ? progressOf(key.ease, (time - key.at) / (next.at - key.at)) : 0;
  return pick(key.value) + (pick((next ?? key).value) - pick(key.value)) * share;
}

const apply = ([a, b, c, d, e, f], x, y) => [a * x + c * y + e, b * x + d * y + f];

function matrixOf(
  { x = 0, y = 0, rotation = 0, scaleX = 1, scaleY = 1, shearX = 0, shearY = 0 },
  parent = [1, 0, 0, 1, 0, 0],
) {
  const axis = (angle, scale) =>
    apply(
      [...parent.slice(0, 4), 0, 0],
      Math.cos(angle * RADIANS) * scale,
      Math.sin(angle * RADIANS) * scale,
    );
  return [
    ...axis(rotation + shearX, scaleX),
    ...axis(rotation + 90 + shearY, scaleY),
    ...apply(parent, x, y),
  ];
}

test("bones, pictures and deformed meshes are where the format says, at any time and after any seek", () => {
  const bone = fc.record({
    parent: fc.nat(),
    setup: perChannel((value) => value),
    tracks: perChannel(track),
  });
  const influence = fc.tuple(fc.nat(), between(-20, 20), between(-20, 20), between(0.1, 1));
  fc.assert(
    fc.property(
      fc.array(bone, { minLength: 1, maxLength: 5 }),
      perChannel((value) => value),
      fc.array(fc.array(influence, { minLength: 1, maxLength: 18 }), { minLength: 3, maxLength: 3 }),
      track(fc.array(between(-10, 10), { maxLength: 6 })),
      fc.array(
        fc.integer({ min: 0, max: 60 }).map((step) => step * 50 + (step % 3 ? 7 : 0)),
        { minLength: 1, maxLength: 4 },
      ),
      (bones, placement, vertices, deform, times) => {
        const names = bones.map((_, index) => `b${index}`);
        const weights = vertices.map((list) => {
          const sum = list.reduce((total, each) => total + each[3], 0);
          return list.map(([index, x, y, weight]) => [index % bones.length, x, y, weight / sum]);
        });
        const mesh = {
          type: "mesh",
          image: "red",
          uvs: [0, 0, 1, 0, 0, 1],
          triangles: [0, 1, 2],
          bones: names,
          weights: weights.map((list) => list.flat()),
        };
        const player = new Player(
          skeletal(
            {
              bones: bones.map(({ parent, setup }, index) => ({
                name: names[index],
                ...(index > 0 && { parent: names[parent % index] }),
                ...setup,
              })),
              slots: ["picture", "mesh"].map((name) => ({ name, bone: names.at(-1), attachment: name })),
              skins: [
                {
                  name: "default",
                  attachments: { picture: { picture: picture("red", placement) }, mesh: { mesh } },
                },
              ],
            },
            {
              move: {
                duration: DURATION,
                bones: Object.fromEntries(bones.map(({ tracks }, index) => [names[index], { ...tracks }])),
                attachments: [{ slot: "mesh", name: "mesh", deform }],
              },
            },
          ),
        );
        for (const time of times) {
          const within = time % DURATION;
          const worlds = [];
          for (const [index, { parent, setup, tracks }] of bones.entries()) {
            const local = Object.keys(RANGES).map((name) =>
              name.startsWith("scale")
                ? [name, (setup[name] ?? 1) * valueAt(tracks[name], within, 1)]
                : [name, (setup[name] ?? 0) + valueAt(tracks[name], within, 0)],
            );
            worlds.push(matrixOf(Object.fromEntries(local), worlds[parent % index]));
          }
          let at = 0;
          const offset = () => {
            const index = at++;
            return valueAt(deform, within, 0, (value) => value[index] ?? 0);
          };
          const skinned = weights.flatMap((list) =>
            list
              .map(([index, x, y, weight]) =>
                apply(worlds[index], x + offset(), y + offset()).map((value) => value * weight),
              )
              .reduce((sum, [x, y]) => [sum[0] + x, sum[1] + y]),
          );
          const corners = [
            [-2, -2],
            [2, -2],
            [2, 2],
            [-2, 2],
          ].flatMap(([x, y]) => apply(matrixOf(placement, worlds.at(-1)), x, y));

          player.seek(time);
          const shown = player.showing;
          // Curves are played as straight pieces, whose errors add up along a chain.
          const size = Math.max(...worlds.flatMap((world) => world.slice(0, 4).map(Math.abs)), 1);
          expectNear(
            shown.bones.flatMap(({ matrix }) => matrix.slice(0, 4)),
            worlds.flatMap((world) => world.slice(0, 4)),
            0.006 * size,
          );
          expectNear(
            shown.bones.flatMap(({ matrix }) => matrix.slice(4)),
            worlds.flatMap((world) => world.slice(4)),
            0.3 * size,
          );
          expectNear(
            shown.slots.flatMap(({ vertices }) => vertices),
            [...corners, ...skinned],
            0.4 * size,
          );
        }
      },
    ),
  );
});

test.each([
  ["all", [0, 3, 1, 0]],
  ["position", [1, 0, 0, 1]],
  ["noRotationOrReflection", [1, 0, 0, 3]],
  ["noScale", [0, 1, 1, 0]],
  ["noScaleOrReflection", [0, 1, -1, 0]],
  ["angle", [0, 1, 1, 0]],
  ["angleNoReflection", [0, 1, -1, 0]],
  ["noRotation", [-1, 0, 0, 3]],
])('under a turned, stretched and mirrored parent, "%s" gives the axes %j', (inherit, axes) => {
  const bones = [
    { name: "parent", rotation: 90, scaleX: 3, scaleY: -1 },
    { name: "child", parent: "parent", x: 2, y: 5, inherit },
  ];
  expectNear(new Player(skeletal({ bones })).showing.bones[1].matrix, [...axes, 5, 6]);
});

test("right angles are exact, so that pixel art stays on its pixels", () => {
  const bones = [0, 90, 180, -90, 720].map((rotation) => ({ name: `at ${rotation}`, rotation }));
  expect(
    new Player(skeletal({ bones })).showing.bones.map(({ matrix }) => matrix.slice(0, 4).join()),
  ).toEqual(["1,0,0,1", "0,1,-1,0", "-1,0,0,-1", "0,-1,1,0", "1,0,0,1"]);
});

test("a curve with segments is straight between them", () => {
  const curve = [0.9, 0, 0.9, 1];
  const x = [
    { at: 0, value: 0, ease: curve, segments: 2 },
    { at: 1000, value: 100 },
  ];
  const player = new Player(
    skeletal({ bones: [{ name: "root" }] }, { move: { duration: 1000, bones: { root: { x } } } }),
  );
  player.seek(250);
  expectNear([player.socket("root").x], [50 * progressOf(curve, 0.5)]);
});

test("skeletons that outgrow the kernel's memory, and are dropped from it, go on as before", () => {
  const big = (x) => {
    const vertices = Array.from({ length: 30_000 }, (_, at) => at % 7);
    const box = { type: "box", vertices };
    const skins = [{ name: "default", attachments: { slot: { box } } }];
    return new Player(
      skeletal({
        bones: [{ name: "root", x }],
        slots: [{ name: "slot", bone: "root", attachment: "box" }],
        skins,
      }),
    );
  };
  const players = Array.from({ length: 12 }, (_, index) => big(index));
  for (let round = 0; round < 3; round++) {
    expect(players.map((player) => player.socket("root").x)).toEqual(players.map((_, index) => index));
  }
  expect(players[5].box("box")).toMatchObject({ x: 5, y: 0, width: 6, height: 6 });
});
