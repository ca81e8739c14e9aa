import { AnimationData, Player, Stage } from "celwork";
import { SoftwareRenderer } from "celwork/software";
import fc from "fast-check";
import { expect, test } from "vitest";
import { image } from "../support/data.js";
import { ARM, expectNear, posed, skeletal, staged } from "./figures.js";

const layer = (name, fields = {}) => ({ name, frames: [{ image: "white" }], ...fields });

function layered(clips, top = {}) {
  const specs = Object.entries(clips).map(([name, layers]) => ({ name, layers }));
  const white = image(4, 4, () => [255, 255, 255, 255]);
  return new AnimationData({ celwork: 2, images: { white: "white" }, clips: specs, ...top }, { white });
}

const shown = (player) => Object.fromEntries(player.showing.layers.map((each) => [each.name, each]));

const link = fc.record({
  origin: fc.tuple(fc.integer({ min: -60, max: 60 }), fc.integer({ min: -60, max: 60 })),
  offset: fc.tuple(fc.integer({ min: -9, max: 9 }), fc.integer({ min: -9, max: 9 })),
  angle: fc.integer({ min: -180, max: 180 }),
  size: fc.constantFrom(0.5, 1, 2, 3),
  alpha: fc.constantFrom(1, 0.75),
});
const chains = fc.array(link, { minLength: 2, maxLength: 4 });

function chainOf(links) {
  return links.map(({ origin, offset, angle, size, alpha }, at) => ({
    name: `n${at}`,
    parent: at > 0 ? `n${at - 1}` : undefined,
    origin,
    frames: [{ image: "white", offset, sockets: { [`s${at}`]: [1, 2] } }],
    rotate: { values: [angle] },
    scale: { values: [size] },
    fade: { values: [alpha] },
  }));
}

/** Where a point of the last link's picture lies in clip space. */
function through(links, [x, y]) {
  const { offset } = links.at(-1);
  return links.reduceRight(
    ([x, y], { origin, angle, size }) => {
      const [cos, sin] = [Math.cos, Math.sin].map((of) => size * of((angle * Math.PI) / 180));
      return [origin[0] + cos * x - sin * y, origin[1] + sin * x + cos * y];
    },
    [x + offset[0], y + offset[1]],
  );
}

test("a layer moves, turns, scales and fades with those above it, in any order of drawing, and so do its sockets", () => {
  fc.assert(
    fc.property(chains, fc.boolean(), (links, isReversed) => {
      const layers = isReversed ? chainOf(links).reverse() : chainOf(links);
      const { player } = staged(layered({ a: layers }, { anchor: [3, 5] }), "a");
      const last = links.length - 1;
      const [x, y] = through(links, [1, 2]);
      const socket = player.socket(`s${last}`);
      expectNear([socket.x, socket.y], [20 - 3 + x, 20 - 5 + y], 0.01);
      expect(player.showing.layers.map(({ name }) => name)).toEqual(layers.map(({ name }) => name));
      expectNear([shown(player)[`n${last}`].alpha], [links.reduce((all, { alpha }) => all * alpha, 1)], 0.01);
    }),
  );
});

test("a child that reaches into the view from far outside it is drawn", () => {
  fc.assert(
    fc.property(chains, (links) => {
      const [x, y] = through(links, [2, 2]);
      const stage = new Stage({ width: 8, height: 8 });
      stage.add(new Player(layered({ a: chainOf(links) }), { x: 4 - x, y: 4 - y })).play("a");
      const renderer = new SoftwareRenderer();
      for (const time of [0, 50, 100]) {
        stage.update(time);
        stage.draw(renderer);
        expect(renderer.toImage().data.some((byte) => byte > 0)).toBe(true);
      }
    }),
  );
});

test("a child shows only while its parent does", () => {
  const layers = [layer("child", { parent: "parent" }), layer("parent", { delay: 100, duration: 100 })];
  const { stage, player } = staged(layered({ a: layers }), "a");
  const namesAt = (time) => {
    stage.update(time);
    return Object.keys(shown(player));
  };
  expect([50, 150].map(namesAt)).toEqual([[], ["child", "parent"]]);
  player.override("parent", { visible: false });
  expect([160, 250].map(namesAt)).toEqual([[], []]);
});

test("a blend turns a child about its parent, and one that fades out does so no faster than its parent", () => {
  const arm = (angle) => [
    layer("arm", { rotate: { values: [angle] } }),
    layer("hand", { parent: "arm", origin: [10, 0] }),
  ];
  const { player, stage } = staged(layered({ flat: arm(0), down: arm(90), none: [] }), "flat");
  player.play("down", { startTime: 0, crossfade: 100 });
  stage.update(50);
  const { matrix, alpha } = shown(player).hand;
  expectNear([matrix[4], matrix[5], alpha], [10 * Math.SQRT1_2, 10 * Math.SQRT1_2, 1], 0.01);
  stage.update(200);
  player.play("none", { startTime: 200, crossfade: 100 });
  stage.update(250);
  expectNear([shown(player).arm.alpha, shown(player).hand.alpha], [0.5, 0.5], 0.01);
});

test("a layer hangs from a bone, also from one of its own name, and another layer's name comes first", () => {
  const layers = [
    layer("hand", { parent: "hand", origin: [2, 0] }),
    layer("ring", { parent: "hand", origin: [3, 0] }),
  ];
  const clips = [{ name: "a", timeline: posed({ upper: 90 }), layers }];
  const { player } = staged(skeletal({ bones: ARM }, {}, { clips }), "a");
  expectNear(shown(player).hand.matrix, [0, 1, -1, 0, 0, 22]);
  expectNear(shown(player).ring.matrix, [0, 1, -1, 0, 0, 25]);
});

test("parents must exist, make no cycle, and be at most 64 deep", () => {
  const chain = (count) =>
    Array.from({ length: count + 1 }, (_, at) =>
      layer(`n${at}`, { parent: at > 0 ? `n${at - 1}` : undefined }),
    );
  expect(() => layered({ a: [layer("body"), layer("a", { parent: "bodi" })] })).toThrow(
    /layers\[1\].parent: .* did you mean "body"/,
  );
  expect(() => layered({ a: [layer("a", { parent: "a" })] })).toThrow('a cycle of layers: "a"');
  expect(() => layered({ a: [layer("a", { parent: "b" }), layer("b", { parent: "a" })] })).toThrow(
    'a cycle of layers: "a", "b"',
  );
  expect(layered({ a: chain(64) }).version).toBe(2);
  expect(() => layered({ a: chain(65) })).toThrow(expect.objectContaining({ code: "limit-exceeded" }));
});
