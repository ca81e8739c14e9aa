import { loadRig } from "celwork/node";
import { RigPlayer } from "celwork/rig";
import { addTriangle, fbxWith, ramp } from "../../models/support.js";
import { binaryFbx } from "../../support/fbx-writer.js";
import { type Limit, times } from "./limit.js";

const EMPTY = [
  ["Objects", [], []],
  ["Connections", [], []],
];

function loading(bytes) {
  return async () => {
    const rig = await loadRig(bytes);
    const player = new RigPlayer(rig);
    if (rig.clips.length > 0) player.play(rig.clips.at(-1).name);
    player.update(0.5);
    return rig.meshes.length > 0 ? player.skin(0) : player.boneMatrices;
  };
}

const fbx = (edit) => loading(fbxWith(edit).binary());
const ascii = (objects) => loading(Buffer.from(`; FBX 7.4.0\nObjects: {\n${objects}}\nConnections: {\n}\n`));

function bvh(joints: number, frames: number) {
  const joint = (word) => `${word} j { OFFSET 0 1 0 CHANNELS 3 Xrotation Yrotation Zrotation\n`;
  const rows = times(frames, (frame) => `${`${frame % 2} `.repeat(joints * 3)}\n`).join("");
  const hierarchy = joint("ROOT") + joint("JOINT").repeat(joints - 1) + "}\n".repeat(joints);
  return loading(Buffer.from(`HIERARCHY\n${hierarchy}MOTION\nFrames: ${frames}\nFrame Time: 0.01\n${rows}`));
}

/** Nodes that all show one geometry, which takes no more room in the file. */
function showing(uses: number, make) {
  return fbx((file) => {
    const geometry = make(file, file.node("first", {}, 0n, "Mesh"));
    times(uses - 1, () => file.link(geometry, file.node("copy", {}, 0n, "Mesh")));
  });
}

export const MODEL_LIMITS: Record<string, Limit> = {
  "FBX objects of one value": [2_399_998, (count) => ascii(times(count, (id) => `A:${id + 1}\n`).join(""))],
  "FBX nesting": [64, (depth) => ascii("A: {".repeat(depth - 1) + "}".repeat(depth - 1))],
  "FBX arrays of 32 MB": [
    16,
    (count) =>
      loading(binaryFbx([...EMPTY, ...times(count, () => ["Vertices", [new Float64Array(2 ** 22)]])])),
  ],
  "FBX nodes in a chain": [
    65_536,
    (count) =>
      fbx((file) => times(count, (at) => file.node("n", { InheritType: 2 }, at > 0 ? file.nextId - 1n : 0n))),
  ],
  "FBX meshes of a million corners": [
    12,
    (count) => {
      const points = new Float64Array(2_999_997).map((_, at) => (at * at) % 7);
      const triangles = times(333_333, (at) => [at * 3, at * 3 + 1, at * 3 + 2]);
      return showing(count, (file, node) => file.geometry(node, points, triangles));
    },
  ],
  "FBX corners of a concave polygon": [
    20_000,
    (count) => {
      const star = times(count, (at) =>
        [Math.cos, Math.sin, () => 0].map((part) => part((at / count) * 2 * Math.PI) * (1 + (at % 2) * 99)),
      );
      return showing(1, (file, node) => file.geometry(node, star.flat(), [times(count, (at) => at)]));
    },
  ],
  "FBX morph targets": [
    1024,
    (count) =>
      fbx((file) => {
        const [{ geometry }, take] = [addTriangle(file), file.take("talk")];
        const channels = times(count, () => file.morph(geometry, 0, [[100, [0], [0, 0, 1]]]));
        for (const channel of channels)
          file.animate(take, channel, "DeformPercent", { DeformPercent: ramp(0, 100) });
      }),
  ],
  "FBX morph targets of 200,001 points": [
    111,
    (count) =>
      showing(1, (file, node) => {
        const geometry = file.geometry(
          node,
          new Float64Array(600_003),
          times(66_667, (at) => [at * 3, at * 3 + 1, at * 3 + 2]),
        );
        times(count, () => file.morph(geometry, 0, [[100, [0], [0, 0, 1]]]));
        return geometry;
      }),
  ],
  "FBX uses of 10,000 connections": [
    499,
    (count) =>
      showing(count, (file, node) => {
        const geometry = file.geometry(node, [0, 0, 0, 1, 0, 0, 0, 1, 0], [[0, 1, 2]]);
        times(10_000, () => file.link(node, geometry));
        return geometry;
      }),
  ],
  "FBX keys in a curve": [
    1_000_000,
    (count) =>
      fbx((file) =>
        file.animate(file.take("a"), file.node("a"), "Lcl Rotation", {
          X: times(count, (at) => [at / 30, at % 90]),
        }),
      ),
  ],
  "FBX nodes that move for 99,000 frames": [
    100,
    (count) =>
      fbx((file) => {
        const [take, X] = [
          file.take("long"),
          [
            [0, 0],
            [3310, 5000],
          ],
        ];
        for (const node of times(count, () => file.node("a"))) {
          for (const name of ["Translation", "Rotation", "Scaling"])
            file.animate(take, node, `Lcl ${name}`, { X });
        }
      }),
  ],
  "FBX takes": [
    10_000,
    (count) =>
      fbx((file) => {
        const nodes = times(count, () => file.node("a"));
        for (const node of nodes) file.animate(file.take("a"), node, "Lcl Rotation", { X: ramp(0, 1) });
      }),
  ],
  "BVH joints": [65_536, (count) => bvh(count, 100)],
  "BVH frames": [1_000_000, (count) => bvh(10, count)],
};
