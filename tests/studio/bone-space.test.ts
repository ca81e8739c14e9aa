import { DOMMatrix } from "@napi-rs/canvas";
import { AnimationData, Player } from "celwork";
import { enableSkeletons } from "celwork/skeleton";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { localOf, setUpMatrices, transformOf, worldOf } from "../../studio/setup/bone-space.js";

vi.stubGlobal("DOMMatrix", DOMMatrix);
enableSkeletons();

const between = (min, max) => fc.integer({ min, max });
const scale = fc.tuple(between(5, 20), fc.constantFrom(1, 1, -1)).map(([size, sign]) => (size * sign) / 10);
const pose = fc.record({
  x: between(-50, 50),
  y: between(-50, 50),
  rotation: between(-400, 400),
  scaleX: scale,
  scaleY: scale,
  shearX: fc.oneof(fc.constant(0), between(-25, 25)),
  shearY: between(-25, 25),
  inherit: fc.constantFrom(
    ...["all", "position", "noRotation", "noRotationOrReflection"],
    ...["noScale", "noScaleOrReflection", "angle", "angleNoReflection"],
  ),
});
const numbersOf = ({ a, b, c, d, e, f }) => [a, b, c, d, e, f];
const near = (numbers, digits) => numbers.map((number) => expect.closeTo(number, digits));

test("set-up matrices are the engine's, in every mode of inheriting", () => {
  fc.assert(
    fc.property(fc.array(pose, { minLength: 4, maxLength: 4 }), (poses) => {
      const bones = poses.map((each, at) => ({
        ...each,
        name: `b${at}`,
        parent: at ? `b${at - 1}` : undefined,
      }));
      const clips = [{ name: "still", timeline: { duration: 0 }, layers: [] }];
      const player = new Player(new AnimationData({ celwork: 2, skeleton: { bones }, clips }));
      player.play();
      const matrices = setUpMatrices(bones);
      expect(player.showing.bones.map(({ matrix }) => matrix)).toEqual(
        bones.map(({ name }) => near(numbersOf(matrices.get(name)), 1)),
      );
    }),
    { numRuns: 300 },
  );
});

test("any matrix is found again under any parent, and a bone that has not moved keeps its numbers", () => {
  fc.assert(
    fc.property(pose, pose, pose, (outer, bone, other) => {
      const [parent, isFlipped] = [worldOf(outer), outer.scaleX < 0];
      const wanted = worldOf(other);
      const found = { ...bone, ...localOf(wanted, parent, bone, isFlipped) };
      expect(numbersOf(worldOf(found, parent, isFlipped))).toEqual(near(numbersOf(wanted), 4));
      const still = { ...bone, shearX: bone.inherit === "angle" ? 0 : bone.shearX };
      const again = localOf(worldOf(still, parent, isFlipped), parent, still, isFlipped);
      expect(Object.values(again)).toEqual(near(Object.values(transformOf(still)), 4));
    }),
    { numRuns: 500 },
  );
});

test("under a parent of no area, a bone keeps its transform", () => {
  expect(localOf(worldOf({ x: 9 }), worldOf({ scaleY: 0 }), { x: 4 })).toEqual(transformOf({ x: 4 }));
});
