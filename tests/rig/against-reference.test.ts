import { RigData, RigPlayer } from "celwork/rig";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compose, localsAt, mixLocals, multiply, skinned, worldsOf } from "./reference.js";
import { expectClose, randomOf, randomSpec, started, turn } from "./support.js";

const seeds = fc.noBias(fc.nat());
const moments = fc.oneof(
  fc.constantFrom(0, 250, 500, 750, 1000),
  fc.nat(8000).map((eighths) => eighths / 8),
);

function playerAt(spec, time) {
  const player = started(new RigData(spec));
  player.play("a", { repeat: 1 });
  player.update(time);
  return player;
}

test("bones, skin matrices and morph weights follow the specification", () => {
  fc.assert(
    fc.property(seeds, moments, (seed, time) => {
      const spec = randomSpec(seed);
      const player = playerAt(spec, time);
      const transform = { translation: [1, 2, 3], rotation: turn("x", 40), scale: [2, 1, -1] };
      player.transform = transform;
      const locals = localsAt(spec, spec.clips[0], time);
      const worlds = worldsOf(locals, compose(transform));
      expectClose(player.boneMatrices, worlds.flat());
      expectClose(
        player.morphWeights,
        locals.flatMap((bone) => bone.morphWeights),
      );
      const matrices = spec.skins.flatMap(({ joints, inverseBindMatrices }) =>
        joints.flatMap((bone, at) =>
          multiply(worlds[bone], inverseBindMatrices.slice(at * 16, at * 16 + 16)),
        ),
      );
      expectClose(player.skinMatrices.subarray(0, matrices.length), matrices);
    }),
  );
});

test("vertices, normals and bounds follow the specification", () => {
  let normalsChecked = 0;
  fc.assert(
    fc.property(seeds, moments, (seed, time) => {
      const spec = randomSpec(seed);
      const player = playerAt(spec, time);
      const points = spec.meshes.flatMap((mesh, index) => {
        const vertices = skinned(spec, mesh, localsAt(spec, spec.clips[0], time));
        const { positions, normals } = player.skin(index);
        expectClose(
          positions,
          vertices.flatMap(({ position }) => position),
        );
        for (const [at, { normal }] of vertices.entries()) {
          if (normal !== undefined) {
            expectClose(normals.subarray(at * 3, at * 3 + 3), normal, 2e-3);
            normalsChecked++;
          }
        }
        return vertices.map(({ position }) => position);
      });
      for (const side of ["min", "max"]) {
        expectClose(
          player.bounds[side],
          [0, 1, 2].map((axis) => Math[side](...points.map((point) => point[axis]))),
        );
      }
    }),
  );
  expect(normalsChecked).toBeGreaterThan(100);
});

test("a blend, a crossfade and a masked layer mix poses by slerp", () => {
  fc.assert(
    fc.property(seeds, fc.integer({ min: 1, max: 999 }), (seed, time) => {
      const spec = randomSpec(seed);
      const rig = new RigData(spec);
      const share = time / 1000;
      const [a, b] = spec.clips.map((clip) => localsAt(spec, clip, time + 0.5));
      const [blended, faded, layered] = [started(rig), started(rig), started(rig)];
      blended.blend({ a: 1 - share, b: share });
      faded.play("a");
      faded.play("b", { crossfade: (time + 0.5) / share });
      layered.play("a");
      layered.addLayer({ mask: [0], weight: share }).play("b");
      const isMasked = (bone) => bone !== undefined && (bone === 0 || isMasked(spec.bones[bone].parent));
      const over = localsAt({ bones: a }, spec.clips[1], time + 0.5);
      for (const [player, locals] of [
        [blended, mixLocals(a, b, () => share)],
        [faded, mixLocals(a, b, () => share)],
        [layered, mixLocals(a, over, (bone) => (isMasked(bone) ? share : 0))],
      ]) {
        player.update(time + 0.5);
        expectClose(player.boneMatrices, worldsOf(locals).flat());
        expectClose(
          player.morphWeights,
          locals.flatMap((bone) => bone.morphWeights),
        );
      }
    }),
  );
});

test("matrices as keys move as their parts do", () => {
  fc.assert(
    fc.property(seeds, moments, (seed, time) => {
      const { vector, list } = randomOf(seed);
      const keys = list(3, () => ({
        translation: vector(3),
        rotation: vector(4),
        scale: vector(3).map((size) => size + 1.5),
      }));
      const times = [100, 400, 1000];
      const tracks = Object.keys(keys[0]).map((property) => ({
        bone: 0,
        property,
        times,
        values: keys.map((key) => key[property]),
      }));
      const clip = { name: "a", tracks: [{ bone: 0, property: "matrix", times, values: keys.map(compose) }] };
      const player = playerAt({ bones: [{}], clips: [clip] }, time);
      expectClose(player.boneMatrices, worldsOf(localsAt({ bones: [{}] }, { tracks }, time))[0]);
    }),
  );
});

test("a rest matrix is kept whatever it mirrors or flattens", () => {
  const sizes = fc.array(fc.constantFrom(-2, 0, 0.5, 1), { minLength: 3, maxLength: 3 });
  fc.assert(
    fc.property(seeds, sizes, (seed, scale) => {
      const matrix = compose({ translation: [1, 2, 3], rotation: randomOf(seed).vector(4), scale });
      expectClose(new RigPlayer(new RigData({ bones: [{ matrix }] })).boneMatrix(0), matrix);
    }),
  );
});

test("tracks whose times are too unlike to share an axis are still exact", () => {
  const { list, vector, fraction } = randomOf(5);
  const bones = list(30, () => ({}));
  const tracks = bones.map((_, bone) => ({
    bone,
    property: "rotation",
    times: list(40, (key) => (key + fraction() * 0.9) * 25),
    values: list(40, () => vector(4)),
  }));
  const spec = { bones, clips: [{ name: "a", duration: 1000, tracks }] };
  for (const time of [0, 333, 999]) {
    expectClose(playerAt(spec, time).boneMatrices, worldsOf(localsAt(spec, { tracks }, time)).flat());
  }
});
