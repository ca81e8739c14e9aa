import { Player } from "celwork";
import fc from "fast-check";
import { expect, test } from "vitest";
import { picture, skeletal } from "./figures.js";

const BONES = 6;
const between = (min, max) => fc.integer({ min: min * 20, max: max * 20 }).map((value) => value / 20);
const some = (fields) => fc.record(fields, { requiredKeys: [] });
const [shift, angle, mix] = [
  between(-50, 50),
  between(-200, 200),
  fc.oneof(between(0, 1), fc.constantFrom(0, 1)),
];
const scale = fc.oneof(between(0.3, 2), between(0.7, 1.3), between(-2, -0.5));
const bone = fc.nat(BONES - 1);
const INHERITS = [
  "position",
  "noRotation",
  "noRotationOrReflection",
  "noScale",
  "angle",
  "angleNoReflection",
];
const ease = fc.constantFrom({}, {}, { ease: "step" }, { ease: [0.3, -0.5, 0.6, 1.6] });
const keysOf = (value) =>
  fc
    .array(fc.tuple(value, ease), { minLength: 1, maxLength: 3 })
    .map((list) => list.map(([value, more], index) => ({ at: 100 * index, value, ...more })));
const rarely = (fields) => fc.oneof(fc.constant({}), fc.constant({}), some(fields));
const mixes = (...names) => Object.fromEntries(names.map((name) => [name, fc.oneof(mix, fc.constant(0))]));
const flag = fc.boolean();

const constraint = fc.oneof(
  fc.tuple(
    fc.constant("ik"),
    some({ mix, stretch: flag, compress: flag, uniform: flag, softness: between(0, 9) }),
  ),
  fc.tuple(fc.constant("ik"), fc.record({ mix, rigid: flag })),
  fc.tuple(
    fc.constant("transform"),
    some({
      ...{ x: shift, rotation: angle, scaleX: between(-1, 1), shearY: angle, local: flag, relative: flag },
      ...mixes("mixX", "mixY", "mixRotation", "mixScaleX", "mixScaleY", "mixShearY"),
    }),
  ),
  fc.tuple(
    fc.constant("path"),
    some({
      ...{ position: between(-1, 2), spacing: between(-1, 2), ...mixes("mixX", "mixY", "mixRotation") },
      positionMode: fc.constantFrom("fraction", "pixels"),
      spacingMode: fc.constantFrom("length", "pixels", "fraction", "proportional"),
      rotateMode: fc.constantFrom("tangent", "chain", "chainScale"),
    }),
  ),
  fc.tuple(
    fc.constant("physics"),
    some({
      x: mix,
      rotation: mix,
      scaleX: mix,
      shearX: mix,
      strength: between(0, 50),
      wind: between(-900, 900),
    }),
  ),
);
const timeline = fc.array(
  fc.tuple(
    bone,
    fc.oneof(
      some({ x: keysOf(shift), rotation: keysOf(angle) }),
      some({ scaleX: keysOf(scale), shearY: keysOf(angle) }),
    ),
  ),
  { maxLength: 4 },
);
const world = fc.record({
  bones: fc.array(
    fc.tuple(
      fc.nat(1),
      some({ x: shift, y: shift, rotation: angle, length: between(0, 40) }),
      rarely({
        scaleX: scale,
        scaleY: scale,
        shearX: between(-60, 60),
        inherit: fc.constantFrom(...INHERITS),
      }),
    ),
    { minLength: BONES, maxLength: BONES },
  ),
  constraints: fc.array(fc.tuple(constraint, bone, bone, flag), { maxLength: 4, size: "max" }),
  curve: fc.record({ closed: flag, vertices: fc.array(shift, { minLength: 12, maxLength: 12 }) }),
  timelines: fc.tuple(timeline, timeline),
  layers: fc.array(fc.record({ mode: fc.constantFrom("override", "additive"), weight: mix }), {
    maxLength: 2,
  }),
  aims: fc.array(fc.tuple(bone, flag, fc.tuple(between(-500, 500), between(-500, 500))), { maxLength: 2 }),
});

function dataOf({ bones, constraints, curve, timelines }) {
  const parents = bones.map(([skip], index) => (index === 0 ? -1 : Math.max(index - 1 - 2 * skip, 0)));
  const isBelow = (inner, outer) => inner >= 0 && (inner === outer || isBelow(parents[inner], outer));
  const specs = constraints.flatMap(([[type, settings], moved, target, isPair], index) => {
    const chain = isPair && parents[moved] > 0 ? [parents[moved], moved] : [moved];
    const own = { type, name: `c${index}`, ...settings };
    if (type === "physics") return [{ ...own, bone: `b${moved}` }];
    const input = type === "path" ? { slot: "curve" } : { target: `b${target}` };
    return isBelow(type === "path" ? 1 : target, chain[0])
      ? []
      : [{ ...own, ...input, bones: chain.map((each) => `b${each}`) }];
  });
  const slots = bones.map((_, index) => ({ name: `s${index}`, bone: `b${index}`, attachment: "a" }));
  const pictures = slots.map(({ name }) => [name, { a: picture("red", { x: 10, scaleY: 4 }) }]);
  const clips = timelines.map((keyed, index) => [
    `t${index}`,
    { duration: 300, bones: Object.fromEntries(keyed.map(([number, keys]) => [`b${number}`, keys])) },
  ]);
  return skeletal(
    {
      bones: bones.map(([, place, shape], index) => ({
        ...{ name: `b${index}`, ...place, ...shape },
        ...(index > 0 && { parent: `b${parents[index]}` }),
      })),
      slots: [...slots, { name: "curve", bone: "b1", attachment: "a" }],
      skins: [
        {
          name: "default",
          attachments: { ...Object.fromEntries(pictures), curve: { a: { type: "path", ...curve } } },
        },
      ],
      constraints: specs,
    },
    Object.fromEntries(clips),
  );
}

const reachOf = (player) => player.schedule.firstClip.animation.skeleton.reachOf(player, 0);

test("no vertex gets beyond the reach by which a skeleton is culled", () => {
  const reaches = [];
  fc.assert(
    fc.property(world, (given) => {
      const player = new Player(dataOf(given));
      player.play("t0", { startTime: 0, repeat: 1, next: "t1", crossfade: 200 });
      given.layers.forEach((options, index) => {
        player.addLayer(options).play(`t${index}`, { startTime: -70 });
      });
      for (const [number, isLook, target] of given.aims) {
        if (isLook) player.addLookAt({ bone: `b${number}`, target });
        else player.addIk({ bone: `b${number}`, target, tip: true });
      }
      const reach = reachOf(player);
      reaches.push(reach);
      for (let time = 0; time < 900; time += 37) {
        player.update(time);
        const numbers = player.showing.slots.flatMap(({ vertices }) => vertices);
        const radii = numbers.map((x, at) => (at % 2 ? 0 : Math.hypot(x, numbers[at + 1])));
        expect(Math.max(...radii)).toBeLessThanOrEqual(reach);
      }
    }),
  );
  expect(reaches.filter((reach) => reach < 5000).length).toBeGreaterThan(reaches.length / 4);
});

test("the reach of a plain chain is its length", () => {
  const bones = [
    { name: "a", scaleX: 0.5, scaleY: 0.5 },
    { name: "b", parent: "a", x: 100 },
    { name: "c", parent: "b", y: 60 },
  ];
  expect(reachOf(new Player(skeletal({ bones })))).toBeCloseTo(80, 0);
});
