import { loadRig } from "celwork/node";
import { Crowd, RigData, RigPlayer } from "celwork/rig";
import { modelWith, TRIANGLE } from "../../gltf/support.js";
import { type Limit, times } from "./limit.js";

function clipOf(name: string, keys = 2) {
  const [moments, values] = [times(keys, (key) => key), times(keys * 3, (at) => at % 2)];
  return { name, tracks: [{ bone: 0, property: "translation", times: moments, values }] };
}

function pose(rig: RigData, command = (player: RigPlayer) => player.play(rig.clips.at(-1).name)): void {
  const player = new RigPlayer(rig);
  command(player);
  player.update(0.5);
  player.skin(0);
}

function posing(fields, command = undefined) {
  const spec = { bones: [{}], clips: [clipOf("a")], meshes: [{ bone: 0, positions: TRIANGLE }], ...fields };
  return () => pose(new RigData(spec), command);
}

function skinned(vertices: number, influences: number, joints = influences) {
  const mesh = {
    bone: 0,
    skin: 0,
    positions: new Float32Array(vertices * 3),
    indices: [0, 1, 2],
    joints: new Uint16Array(vertices * influences).map((_, at) => at % influences),
    weights: new Float32Array(vertices * influences).fill(1 / influences),
  };
  return posing({
    bones: times(joints, () => ({})),
    skins: [{ joints: times(joints, (at) => at) }],
    meshes: [mesh],
  });
}

/** A model with meshes of zeros, which take no room in the file. Each unpacks to 32 MB, less a little. */
function withZeros(meshes: number, uses: number) {
  const glb = modelWith(({ json }) => {
    for (let index = 0; index < meshes; index++) {
      const POSITION = json.accessors.push({ componentType: 5126, type: "VEC3", count: 2_796_000 }) - 1;
      json.meshes.push({ primitives: [{ attributes: { POSITION } }] });
    }
    for (let index = 0; index < uses; index++) {
      json.scenes[0].nodes.push(json.nodes.push({ mesh: 1 + (index % meshes) }) - 1);
    }
  }).glb();
  return async () => pose(await loadRig(glb));
}

export const RIG_LIMITS: Record<string, Limit> = {
  "glTF accessors of 32 MB": [16, (count) => withZeros(count, count)],
  "glTF uses of 32 MB": [32, (count) => withZeros(1, count)],
  bones: [65_536, (count) => posing({ bones: times(count, (at) => (at > 0 ? { parent: at - 1 } : {})) })],
  "skin matrices": [65_536, (count) => skinned(3, 1, count)],
  "rig clips": [10_000, (count) => posing({ clips: times(count, (at) => clipOf(`${at}`)) })],
  keys: [1_000_000, (count) => posing({ clips: [clipOf("a", count)] })],
  vertices: [4_000_000, (count) => skinned(count, 4)],
  influences: [32, (count) => skinned(3000, count)],
  "morph targets": [
    1024,
    (count) => {
      const mesh = { bone: 0, positions: TRIANGLE, targets: times(count, () => ({ positions: TRIANGLE })) };
      return posing({ bones: [{ morphWeights: times(count, () => 1) }], meshes: [mesh] });
    },
  ],
  "blended clips": [
    16,
    (count) =>
      posing({ clips: times(count, (at) => clipOf(`${at}`)) }, (player) =>
        player.blend({ ...times(count, () => 1) }),
      ),
  ],
  "rig layers": [8, (count) => posing({}, (player) => times(count, () => player.addLayer().play("a")))],
  "characters of 64 kB": [
    16_384,
    (capacity) => () => {
      const skins = [{ joints: times(1024, (at) => at) }];
      const crowd = new Crowd(new RigData({ bones: times(1024, () => ({})), skins, clips: [clipOf("a")] }), {
        capacity,
      });
      times(capacity, () => crowd.add().play("a"));
      crowd.update(0.5);
    },
  ],
  "attachment depth": [
    64,
    (depth) => () => {
      const rig = new RigData({ bones: [{}] });
      rig.addSocket("end", { bone: 0 });
      const chain = times(depth + 1, () => new RigPlayer(rig));
      times(depth, (at) => chain[at].attach(chain[at + 1], "end"));
      chain[0].update(0);
      chain[depth].boneMatrix(0);
    },
  ],
};
