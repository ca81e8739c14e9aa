import { RigData } from "celwork/rig";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compose, multiply, unit } from "./reference.js";
import { expectClose, randomOf, randomSpec, started, turn } from "./support.js";

/** Scales are even, as in most models, but for a few. Bind poses scale and mirror, and some are uneven too. */
function evenSpec(seed) {
  const { below, fraction, pick, vector } = randomOf(seed + 1);
  const spec = randomSpec(seed);
  const even = (scale) => (below(30) === 0 ? scale : [scale[0], scale[0], scale[0]]);
  for (const bone of spec.bones) {
    bone.scale = even(bone.scale);
  }
  for (const track of spec.clips.flatMap(({ tracks }) => tracks)) {
    track.values = track.property === "scale" ? track.values.map(even) : track.values;
  }
  const inverseBind = () => {
    const scale = even([pick([1, -1]) * (0.5 + fraction()), 1, 2]);
    return compose({ translation: vector(3), rotation: unit(vector(4)), scale });
  };
  const joints = [...spec.bones.keys()].filter(() => below(6) > 0).concat(0);
  spec.skins.push({ joints, inverseBindMatrices: joints.flatMap(inverseBind) });
  return spec;
}

test("skin matrices are the bones' times their inverse binds, through blends, layers and root motion", () => {
  fc.assert(
    fc.property(fc.noBias(fc.nat()), (seed) => {
      const { below, fraction, pick } = randomOf(seed + 2);
      const spec = evenSpec(seed);
      const count = spec.bones.length;
      const rig = new RigData(spec);
      const player = started(rig, { rootMotion: pick([false, below(count)]) });
      player.transform = { translation: [1, 2, 3], rotation: turn("x", 40), scale: [2, 1, -1] };
      player.blend({ a: 0.1 + fraction(), b: fraction() });
      const layer = pick([{}, { mode: "additive" }, { mode: "additive", reference: "rest" }]);
      player.addLayer({ ...layer, mask: [below(count)], weight: fraction() }).play("b");
      player.update(fraction() * 1000);
      const worlds = [...player.boneMatrices];
      const { skinMatrices } = player;
      spec.skins.forEach(({ joints, inverseBindMatrices }, index) => {
        const expected = joints.flatMap((bone, at) =>
          multiply(worlds.slice(bone * 16, bone * 16 + 16), inverseBindMatrices.slice(at * 16, at * 16 + 16)),
        );
        const first = spec.skins.slice(0, index).reduce((sum, skin) => sum + skin.joints.length * 16, 0);
        expectClose(skinMatrices.subarray(first, first + expected.length), expected, 5e-4);
      });
    }),
  );
});

test("a turn of any size goes at an even rate, between keys and in a blend", () => {
  const clipOf = (name, ...degrees) => ({
    name,
    duration: 1000,
    tracks: [
      {
        bone: 0,
        property: "rotation",
        times: degrees.map((_, key) => key * 1000),
        values: degrees.map((angle) => turn("z", angle)),
      },
    ],
  });
  for (const degrees of [0.001, 1, 20, 44.9, 45.1, 89.9, 90.1, 135, 179.9, -179.9]) {
    const clips = [clipOf("keys", 0, degrees), clipOf("from", 0), clipOf("to", degrees)];
    const rig = new RigData({ bones: [{}], clips });
    const [keyed, blended] = [started(rig), started(rig)];
    keyed.play("keys");
    for (let time = 0; time < 1000; time += 37) {
      keyed.update(time);
      blended.blend({ from: 1000 - time, to: time });
      const expected = compose({ rotation: turn("z", (degrees * time) / 1000) });
      expectClose(keyed.boneMatrix(0), expected, 5e-6);
      expectClose(blended.boneMatrix(0), expected, 5e-6);
    }
  }
});

test("a skin goes the same way round as its bone between keys that are half a turn apart", () => {
  const values = [0, 180, 360].map((degrees) => turn("y", degrees));
  const clips = [
    { name: "spin", tracks: [{ bone: 1, property: "rotation", times: [0, 500, 1000], values }] },
  ];
  for (let seed = 0; seed < 10; seed++) {
    const { vector } = randomOf(seed);
    const [outer, own] = [0, 1].map(() => compose({ translation: vector(3), rotation: unit(vector(4)) }));
    const skins = [{ joints: [0, 1], inverseBindMatrices: [...outer, ...own] }];
    const player = started(new RigData({ bones: [{}, { parent: 0 }], skins, clips }));
    player.play("spin");
    for (const time of [100, 250, 500, 600, 900]) {
      player.update(time);
      expectClose(player.skinMatrices.subarray(16), multiply([...player.boneMatrix(1)], own));
    }
  }
});

test("a skin goes the same way round as its bone in a blend of poses that are half a turn apart", () => {
  const clips = [0, 180].map((degrees) => ({
    name: `at ${degrees}`,
    tracks: [{ bone: 1, property: "rotation", times: [0], values: [turn("y", degrees)] }],
  }));
  for (let seed = 0; seed < 30; seed++) {
    const { vector } = randomOf(seed);
    const [outer, own] = [0, 1].map(() => compose({ translation: vector(3), rotation: unit(vector(4)) }));
    const skins = [{ joints: [0, 1], inverseBindMatrices: [...outer, ...own] }];
    const player = started(new RigData({ bones: [{}, { parent: 0 }], skins, clips }));
    player.blend({ "at 0": 0.6, "at 180": 0.4 });
    player.update(100);
    expectClose(player.skinMatrices.subarray(16), multiply([...player.boneMatrix(1)], own));
  }
});

test("a small movement far from the parent is kept", () => {
  const values = [1000, 0, 0, 1000.001, 0, 0];
  const tracks = [{ bone: 0, property: "translation", times: [0, 1000], values }];
  const player = started(new RigData({ bones: [{}], clips: [{ name: "creep", tracks }] }));
  player.play("creep");
  player.update(500);
  expect(player.boneMatrix(0)[12]).toBeCloseTo(1000.0005, 4);
});
