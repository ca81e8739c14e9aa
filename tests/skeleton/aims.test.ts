import { Group, Player, Stage } from "celwork";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ARM, colorAt, expectNear, picture, placeOf, posed, skeletal, staged } from "./figures.js";

const held = {
  slots: [{ name: "held", bone: "hand", attachment: "a" }],
  skins: [{ name: "default", attachments: { held: { a: picture("red") } } }],
};
const data = skeletal(
  { bones: ARM, ...held },
  { rest: { duration: 0 }, raised: posed({ upper: 40, lower: -70 }) },
);
const between = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((value) => value / 100);

test("a hand reaches any point in its reach, however the player is placed, and points at those beyond", () => {
  const scale = fc.constantFrom(-2, -1, 0.5, 1, 3);
  fc.assert(
    fc.property(
      between(0.5, 40),
      between(-3.2, 3.2),
      between(-180, 180),
      scale,
      scale,
      fc.constantFrom(1, -1),
      (distance, angle, rotation, scaleX, scaleY, bend) => {
        const stage = new Stage({ width: 40, height: 40 });
        const group = stage.add(new Group({ x: 7, rotation: 30 }));
        const options = { x: 3, y: -8, rotation, scaleX, scaleY, anchor: [2, 1] };
        const player = group.add(new Player(data, options));
        const inWorld = (length) => {
          const marker = group.add(
            new Player(
              skeletal({ bones: [{ name: "at", x: length * Math.cos(angle), y: length * Math.sin(angle) }] }),
              options,
            ),
          );
          return placeOf(marker, "at");
        };
        player.play("raised");
        player.addIk({ bone: "hand", target: inWorld(distance), bend });
        expectNear(placeOf(player, "hand"), inWorld(Math.min(distance, 20)), 0.02);
        const [, upper, lower] = player.showing.bones.map(({ matrix }) => matrix);
        expect(bend * (upper[0] * lower[1] - upper[1] * lower[0])).toBeGreaterThan(-1e-3);
      },
    ),
  );
});

test("its fields take effect at once, an object is followed, and disposing gives the bones back", () => {
  const { stage, player } = staged(data, "rest");
  const target = { x: 20, y: 0 };
  const ik = player.addIk({ bone: "hand", target });
  expect(colorAt(stage, 20, 0)).toEqual([255, 0, 0, 255]);
  Object.assign(target, { x: 10, y: 30 });
  stage.update(16);
  expect(colorAt(stage, 10, 30)).toEqual([255, 0, 0, 255]);
  Object.assign(ik, { target: [20, 90], weight: 0.5 });
  expectNear([player.socket("upper").angle], [45]);
  ik.dispose();
  expect(placeOf(player, "hand")).toEqual([40, 20]);
});

test("a far end, a single bone and a long chain reach too", () => {
  const links = Array.from({ length: 6 }, (_, at) => ({
    name: `${at}`,
    length: 5,
    ...(at > 0 && { parent: `${at - 1}`, x: 5 }),
  }));
  const snake = skeletal({ bones: links });
  const reached = (options, socket) => {
    const player = new Player(snake);
    player.addIk(options);
    return placeOf(player, socket);
  };
  expectNear(reached({ bone: "5", chain: 5, target: [-6, 12] }, "5"), [-6, 12], 0.05);
  expectNear(reached({ bone: "1", tip: true, target: [3, 4] }, "2"), [3, 4]);
  expectNear(reached({ bone: "1", target: [0, 50] }, "1"), [0, 5]);
});

test("it wins over the data's constraints on its bones, and others follow it", () => {
  const constraints = [
    { type: "ik", name: "own", bones: ["upper", "lower"], target: "goal" },
    { type: "transform", name: "copy", bones: ["leg"], target: "hand" },
  ];
  const player = new Player(skeletal({ bones: [...ARM, { name: "goal", x: 5, y: 9 }], constraints }));
  const ik = player.addIk({ bone: "hand", target: [-8, -8] });
  expectNear([...placeOf(player, "hand"), ...placeOf(player, "leg")], [-8, -8, -8, -8]);
  ik.weight = 1e-6;
  expectNear(placeOf(player, "leg"), [5, 9]);
});

test("a look turns one bone's chosen side, up to its limit", () => {
  const player = new Player(data, { scaleX: -1 });
  const look = player.addLookAt({ bone: "leg", target: [-10, 10], angle: 90 });
  expectNear([player.socket("leg").angle], [-135]);
  look.limit = 20;
  expectNear([player.socket("leg").angle], [-160]);
});

test("an attached player aims in the world, from a bone that is aimed itself", () => {
  const { player } = staged(data, "rest");
  const child = new Player(data);
  player.attach(child, "hand");
  player.addIk({ bone: "hand", target: [25, 30] });
  child.addIk({ bone: "hand", target: [12, 28] });
  expectNear([...placeOf(child, "root"), ...placeOf(child, "hand")], [25, 30, 12, 28]);
});

test("a target on the shoulder, one that stops being a number, and a flat player give finite poses", () => {
  const player = new Player(data);
  const target = { x: 0, y: 0 };
  player.addIk({ bone: "hand", target });
  expectNear(placeOf(player, "hand"), [0, 0]);
  target.x = NaN;
  expect(placeOf(player, "hand")).toEqual([20, 0]);
  target.x = 5;
  player.scaleX = 0;
  expect(player.showing.bones.flatMap(({ matrix }) => matrix).every(Number.isFinite)).toBe(true);
});

test.each([
  [{ bone: "hnd", target: [0, 0] }, /"hnd".*"hand"/],
  [{ bone: "hand", target: [0, NaN] }, /target's y/],
  [{ bone: "hand" }, /the target must be/],
  [{ bone: "hand", target: [0, 0], chain: 4 }, /chain.*1 to 3/],
  [{ bone: "root", target: [0, 0] }, /no bone is above "root"/],
  [{ bone: "hand", target: [0, 0], wieght: 1 }, /"weight"/],
])("%j is refused, and changes nothing", (options, message) => {
  const player = new Player(data);
  expect(() => player.addIk(options)).toThrow(message);
  expect(placeOf(player, "hand")).toEqual([20, 0]);
});

test("a player or a group is aimed at where it is in the world, whatever holds it", () => {
  const { stage, player } = staged(data, "rest");
  const outer = stage.add(new Group({ x: 30, y: 20, rotation: 90, scaleX: 2, scaleY: 2 }));
  const inGroup = outer.add(new Player(data, { x: 5, anchor: [3, 4], rotation: 40 }));
  const group = outer.add(new Group({ x: -5 }));
  const attached = new Player(data, { x: -10, y: 5 });
  inGroup.attach(attached, "hand");
  const look = player.addLookAt({ bone: "leg", target: inGroup });
  expectNear([player.socket("leg").angle], [45]);
  look.target = group;
  expectNear([player.socket("leg").angle], [-45]);
  look.target = attached;
  const { x, y } = attached.socket("root");
  expectNear([player.socket("leg").angle], [(Math.atan2(y - 20, x - 20) * 180) / Math.PI]);
});

test("a target that hangs from the aiming player is where the clips alone put it", () => {
  const { stage, player } = staged(data, "rest");
  const held = new Player(data, { y: 20 });
  player.attach(held, "hand");
  player.addLookAt({ bone: "upper", target: held });
  held.addLookAt({ bone: "leg", target: player });
  stage.update(10);
  expectNear([player.socket("upper").angle, held.socket("leg").angle], [45, -90]);
});

test("the picture follows a target that moves while the time stands still", () => {
  const { stage, player } = staged(data, "rest");
  const point = { x: 40, y: 20 };
  const look = player.addLookAt({ bone: "upper", target: point });
  stage.update(10);
  Object.assign(point, { x: 20, y: 0 });
  stage.update(10);
  expect(colorAt(stage, 20, 1)).toEqual([255, 0, 0, 255]);
  look.target = stage.add(new Group({ x: 20 }));
  stage.update(10);
  Object.assign(look.target, { x: 0, y: 20 });
  expect(colorAt(stage, 1, 20)).toEqual([255, 0, 0, 255]);
});
