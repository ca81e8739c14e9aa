import { RigData } from "celwork/rig";
import { expect, test } from "vitest";

const chain = (names, clips = []) =>
  new RigData({
    bones: names.map((name, index) => ({ name, parent: names[index - 1], translation: [0, 1, 0] })),
    clips,
  });
const nod = (bone) => ({
  name: "nod",
  tracks: [{ bone, property: "translation", times: [0], values: [[0, 2, 0]] }],
});

test("matchBones gives pairs by name and by map, and what a humanoid lacks, where addClips refuses", () => {
  const [source, target] = [chain(["root", "Kopf"], [nod("Kopf")]), chain(["root", "stalk", "head"])];
  expect(() => target.addClips(source)).toThrow(/another skeleton/);
  const guess = target.matchBones(source);
  expect([...guess.pairs]).toEqual([[0, 0]]);
  expect([guess.source.roles.head, guess.target.roles.head]).toEqual([undefined, 2]);
  expect(guess.target.missing).toContain("leftUpperArm");
  const corrected = target.matchBones(source, { Kopf: "head" });
  expect([corrected.source.roles.head, corrected.pairs.get(1)]).toEqual([1, 2]);
  expect(() => target.matchBones(source, { Kopp: "head" })).toThrow(/Kopp/);
});

test("a clone starts with the clips and sockets of its rig, and later ones are its own", () => {
  const rig = chain(["root", "tip"], [nod("tip")]);
  rig.addSocket("first", { bone: "tip" });
  const clone = rig.clone();
  clone.addClips(rig, { prefix: "slow_" });
  clone.addEvent("nod", { at: 0, name: "go" });
  clone.addSocket("second", { bone: "root" });
  const summary = (each) => [
    each.clips.map(({ name }) => name),
    each.sockets,
    each.clip("nod").events.length,
  ];
  expect(summary(rig)).toEqual([["nod"], ["first"], 0]);
  expect(summary(clone)).toEqual([["nod", "slow_nod"], ["first", "second"], 1]);
});
