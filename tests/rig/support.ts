import { CelworkError } from "celwork";
import { RigData, RigPlayer } from "celwork/rig";
import { expect } from "vitest";
import { compose, unit } from "./reference.js";

/** The tolerance is relative to the largest number expected, if that is above 1. */
export function expectClose(actual, expected, tolerance = 1e-4) {
  const allowed = tolerance * Math.max(1, ...expected.map(Math.abs));
  const snapped = Array.from(actual, (value, at) =>
    Math.abs(value - expected[at]) <= allowed ? expected[at] : value,
  );
  expect(snapped).toEqual(expected);
}

export function expectFault(work, code, words) {
  let thrown: unknown;
  try {
    work();
  } catch (error) {
    thrown = error;
  }
  expect(thrown).toBeInstanceOf(CelworkError);
  expect(thrown).toMatchObject({ code, message: expect.stringContaining(words) });
}

export function turn(axis, degrees) {
  const half = (degrees * Math.PI) / 360;
  return [...["x", "y", "z"].map((name) => (name === axis ? Math.sin(half) : 0)), Math.cos(half)];
}

export const originOf = (player, bone = "root") => [...player.boneMatrix(bone).subarray(12, 15)];

export function slide(bone, duration, from, to) {
  return { bone, property: "translation", times: [0, duration], values: [from, to] };
}

/** "x" goes 10 along x in 1000 ms, "z" 10 along z in 500 ms, "up" lifts every bone by 1 in 1000 ms, and "pose" is at y = 8. */
export function walker() {
  const names = ["root", "spine", "hand"];
  return new RigData({
    bones: names.map((name, index) => ({ name, parent: names[index - 1] })),
    meshes: [{ bone: "hand", positions: [0, 0, 0, 1, 0, 0, 0, 1, 0], targets: [{}] }],
    clips: [
      { name: "x", tracks: [slide("root", 1000, [0, 0, 0], [10, 0, 0])] },
      { name: "z", tracks: [slide("root", 500, [0, 0, 0], [0, 0, 10])] },
      { name: "up", tracks: names.map((name) => slide(name, 1000, [0, 0, 0], [0, 1, 0])) },
      { name: "pose", tracks: [{ bone: "root", property: "translation", times: [0], values: [0, 8, 0] }] },
    ],
  });
}

/** A player whose clock is at 0. */
export function started(rig = walker(), options = {}) {
  const player = new RigPlayer(rig, options);
  player.update(0);
  return player;
}

export function originAt(player, time, bone = "root") {
  player.update(time);
  return originOf(player, bone);
}

/** Fills with lines such as "step@250" and "end@1000". */
export function logOf(player, types = ["event", "loop", "end"]) {
  const log = [];
  for (const type of types) {
    player.on(type, (event) => log.push(`${event.name ?? type}@${Math.round(event.time + 0.01) + 0}`));
  }
  return log;
}

export function randomOf(seed) {
  let state = seed;
  const fraction = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (Math.imul(state ^ (state >>> 15), 2246822519) >>> 0) / 2 ** 32;
  };
  const below = (count) => Math.floor(fraction() * count);
  const list = (length, make) => Array.from({ length }, (_, index) => make(index));
  const vector = (length) => list(length, () => fraction() * 2 - 1);
  return { fraction, below, list, vector, pick: (items) => items[below(items.length)] };
}

/** A legal rig with the clips "a" and "b", 1000 ms each, and all of the awkward features. */
export function randomSpec(seed) {
  const { fraction, below, list, vector, pick } = randomOf(seed);
  const count = 1 + below(9);
  const ranks = list(count, fraction);
  const size = () => (below(25) === 0 ? 0 : pick([1, 1, -1]) * (0.6 + fraction()));
  const makers = {
    translation: () => vector(3),
    rotation: () => unit(vector(4)),
    scale: () => (below(2) ? [1, 1, 1] : list(3, size)),
  };
  const bones = list(count, (index) => ({
    name: `bone${index}`,
    parent: pick([undefined, ...[...ranks.keys()].filter((other) => ranks[other] < ranks[index])]),
    translation: makers.translation(),
    rotation: makers.rotation(),
    scale: makers.scale(),
    morphWeights: vector(pick([0, 0, 1, 3, 4, 7])),
  }));
  const trackOf = (bone, property) => {
    const interpolation = pick(["linear", "linear", "step", "cubic"]);
    const times = list(pick([1, 2, 2, 3, 7]), () => (below(2) ? below(5) * 250 : fraction() * 1000)).sort(
      (a, b) => a - b,
    );
    const make = makers[property] ?? (() => vector(bones[bone].morphWeights.length));
    const values = list(times.length * (interpolation === "cubic" ? 3 : 1), make);
    if (property === "rotation" && interpolation === "linear" && times.length > 1 && below(2)) {
      // Nearly half a turn from the first key, or the same turn with the other sign.
      const [x, y, z, w] = values[0];
      const nearly = [-y, x, -w, z].map((value, at) => value + values[0][at] * (seed % 2 ? 1e-3 : -1e-3));
      values[1] = pick([unit(nearly), [-x, -y, -z, -w]]);
    }
    return { bone, property, interpolation, times, values };
  };
  const tracks = () =>
    bones.flatMap((_, bone) =>
      ["translation", "rotation", "scale", "morphWeights"]
        .filter(() => below(2))
        .map((property) => trackOf(bone, property)),
    );
  const skins = list(below(3), () => {
    const joints = list(1 + below(count), () => below(count));
    const inverseBind = () => compose({ translation: vector(3), rotation: makers.rotation() });
    return { joints, inverseBindMatrices: joints.flatMap(inverseBind) };
  });
  const meshes = list(1 + below(3), () => {
    const [bone, vertices, influences] = [below(count), 1 + below(7), 1 + below(8)];
    const skin = pick([undefined, ...skins.keys()]);
    const shape = () => ({ positions: vector(vertices * 3), normals: vector(vertices * 3) });
    const bound = () => ({
      skin,
      joints: list(vertices * influences, () => below(skins[skin].joints.length)),
      weights: list(vertices * influences, (at) =>
        at % influences < influences - 1 && below(3) === 0 ? 0 : 0.1 + fraction(),
      ),
    });
    return {
      bone,
      ...shape(),
      targets: bones[bone].morphWeights.map(shape),
      ...(skin === undefined ? {} : bound()),
    };
  });
  return {
    bones,
    skins,
    meshes,
    clips: ["a", "b"].map((name) => ({ name, duration: 1000, tracks: tracks() })),
  };
}
