import { expect, test } from "vitest";
import { SkeletonTable } from "../../src/skeleton/tables/skeleton-table.js";
import { keys, placeOf, skeletal, staged } from "./figures.js";

const ROOT = [{ name: "root" }];

/** A skeleton whose one slot can show each of `inner`. */
function holderOf(slot, inner) {
  const named = inner.map((skeleton, index) => [`as ${index}`, { type: "skeleton", skeleton }]);
  return {
    bones: [{ name: "root", x: 1 }],
    slots: [{ name: slot, bone: "root", attachment: inner.length > 0 ? "as 0" : undefined }],
    skins: [{ name: "default", attachments: { [slot]: Object.fromEntries(named) } }],
  };
}

test("a clip takes fewer pieces for its curves when the other clips have very many keys", () => {
  const swings = (count) => {
    const pairs = Array.from({ length: count }, (_, at) => [100 * at, at % 2 ? 1e6 : 0, [0.9, 0, 0.1, 1]]);
    return { duration: 100 * count, bones: { root: { x: pairs.flatMap((pair) => keys(pair)) } } };
  };
  const bytesAmong = (others) => {
    const { resolved } = skeletal({ bones: ROOT }, { small: swings(100), ...others });
    const timelines = resolved.spec.clips.map(({ timeline }) => timeline);
    return new SkeletonTable(resolved.spec.skeleton, timelines, resolved).clip(timelines[0]).bytes;
  };
  const many = Object.fromEntries([1, 2, 3, 4].map((name) => [`large ${name}`, swings(20_000)]));
  expect(bytesAmong(many)).toBeLessThan(bytesAmong({}) / 3);
});

test("a socket is found at once among deeply nested choices", () => {
  const level = (depth) => holderOf("in", depth < 15 ? Array(8).fill(`level ${depth + 1}`) : []);
  const nested = Object.fromEntries(
    Array.from({ length: 15 }, (_, at) => [`level ${at + 1}`, level(at + 1)]),
  );
  const { player } = staged(skeletal(level(0), {}, { nested }));
  expect(placeOf(player, "in/in/root")).toEqual([23, 20]);
});

test("nested choices that make too many names are refused", () => {
  const sides = ["a", "b", "c", "d"];
  const level = (side, depth) => holderOf(side, depth < 15 ? sides.map((each) => `${each}${depth + 1}`) : []);
  const nested = Array.from({ length: 15 }, (_, at) =>
    sides.map((side) => [`${side}${at + 1}`, level(side, at + 1)]),
  );
  const { player } = staged(skeletal(level("a", 0), {}, { nested: Object.fromEntries(nested.flat()) }));
  expect(() => player.socket("nothing")).toThrow(/limit of 1,000,000 sockets or boxes/);
});

test("the events and the springs of a nested skeleton, which are not played, are named", () => {
  const pet = {
    bones: ROOT,
    constraints: [{ type: "physics", name: "wag", bone: "root", rotation: 1 }],
    clips: { sit: { duration: 100, events: [{ at: 0, name: "purr" }] } },
  };
  expect(skeletal(holderOf("pet", ["pet"]), {}, { nested: { pet } }).warnings).toEqual([
    expect.stringMatching(/nested\.pet\.constraints\[0\].*no effect/),
    expect.stringMatching(/nested\.pet\.clips\.sit\.events.*do not reach/),
  ]);
});
