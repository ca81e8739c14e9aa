import { DOMMatrix } from "@napi-rs/canvas";
import { AnimationData, Player } from "celwork";
import { enableSkeletons } from "celwork/skeleton";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { turnsToMoveTip } from "../../studio/pose/chain-ik.js";

vi.stubGlobal("DOMMatrix", DOMMatrix);
enableSkeletons();

const LENGTH = 40;

/** By the engine: the matrix of the chain's parent, and its tip. */
function placed(parent, links, turns) {
  const bones = links.map((link, at) => ({
    ...link,
    name: `${at}`,
    parent: at === 0 ? "top" : `${at - 1}`,
    rotation: link.rotation + turns[at],
  }));
  const skeleton = { bones: [{ name: "top", ...parent }, ...bones] };
  const shown = new Player(new AnimationData({ celwork: 2, skeleton, clips: [{ name: "a", layers: [] }] }))
    .showing.bones;
  const [a, b, , , e, f] = shown.at(-1).matrix;
  return { top: shown[0].matrix, tip: [e + a * LENGTH, f + b * LENGTH] };
}

test("a chain's tip gets to any place that turning its bones can bring it to", () => {
  const whole = (min, max) => fc.integer({ min, max });
  const parent = fc.record({
    rotation: whole(-180, 180),
    scaleX: fc.constantFrom(1, -1, 2, -0.6),
    scaleY: fc.constantFrom(1, 1.5),
  });
  const link = fc.record({
    x: whole(20, 50),
    y: whole(-5, 5),
    rotation: whole(-90, 90),
    inherit: fc.constantFrom("all", "all", "noRotation"),
  });
  const turned = fc.array(fc.tuple(link, whole(-60, 60)), { minLength: 2, maxLength: 4 });
  fc.assert(
    fc.property(parent, turned, (top, chain) => {
      const bones = chain.map(([each]) => each);
      const start = placed(
        top,
        bones,
        bones.map(() => 0),
      );
      const goal = placed(
        top,
        bones,
        chain.map(([, turn]) => turn),
      ).tip;
      const limb = {
        bones,
        length: LENGTH,
        parent: new DOMMatrix([...start.top]),
        isParentFlipped: top.scaleX < 0,
      };
      const { tip } = placed(
        top,
        bones,
        turnsToMoveTip(limb, [goal[0] - start.tip[0], goal[1] - start.tip[1]]),
      );
      expect(Math.hypot(tip[0] - goal[0], tip[1] - goal[1])).toBeLessThan(0.5);
    }),
    { numRuns: 60 },
  );
});

test("a straight chain folds when its tip is pushed towards its root, and straightens towards a far place", () => {
  const bones = [{ rotation: 0 }, { x: LENGTH, rotation: 0 }];
  const tipAfter = (way) =>
    placed(
      {},
      bones,
      turnsToMoveTip({ bones, length: LENGTH, parent: new DOMMatrix(), isParentFlipped: false }, way),
    ).tip;
  expect(tipAfter([-30, 0])).toEqual([expect.closeTo(50, 1), expect.closeTo(0, 1)]);
  expect(tipAfter([-80, 500])).toEqual([expect.closeTo(0, 1), expect.closeTo(80, 1)]);
});
