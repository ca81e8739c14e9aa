import { RigPlayer } from "celwork/rig";
import { Box3, MathUtils, Matrix4, Vector3 } from "three";

// Compares two humanoids in motion, by players alone. Each is { rig, clip, arms, legs, yaw }, where a limb is a list of joints.

const UP = new Vector3(0, 1, 0);
const matrixOf = (player, bone) => new Matrix4().fromArray(player.boneMatrix(bone));
export const placeOf = (player, bone) => new Vector3().setFromMatrixPosition(matrixOf(player, bone));

function indexOf(rig, key) {
  const joints = rig.skins.flatMap((skin) => skin.joints);
  const index =
    typeof key === "number"
      ? key
      : [...joints, ...rig.bones.keys()].find((bone) => rig.bones[bone].name === key);
  if (index === undefined) throw new Error(`There is no bone ${key}`);
  return index;
}

function isWithin(rig, bone, top) {
  return bone >= 0 && (bone === top || isWithin(rig, rig.bones[bone].parent, top));
}

/** The vertices that mainly follow a bone or those below it, as [mesh, vertices]. */
function fleshOf(rig, top) {
  const within = rig.bones.map((_, bone) => isWithin(rig, bone, top));
  const parts = rig.meshes.map(({ positions, skin, bone, joints, weights, influences }, mesh) => {
    const follows = (vertex) => {
      const own = weights.subarray(vertex * influences, (vertex + 1) * influences);
      const heaviest = joints[vertex * influences + own.indexOf(Math.max(...own))];
      return within[skin === undefined ? bone : rig.skins[skin].joints[heaviest]];
    };
    return [mesh, [...Array(positions.length / 3).keys()].filter(follows)];
  });
  return parts.filter(([, vertices]) => vertices.length > 0);
}

function pointsOf(player, flesh) {
  return flesh.flatMap(([mesh, vertices]) => {
    const { positions } = player.skin(mesh);
    return vertices.map((vertex) => new Vector3().fromArray(positions, vertex * 3));
  });
}

/** For each time: the directions of the limbs' bones as if it faced +z, and each foot's height as a share of the body's. */
function record({ rig, clip, arms, legs, yaw }, times) {
  const player = new RigPlayer(rig);
  const { min, max } = player.bounds;
  const feet = legs.map((leg) => indexOf(rig, leg.length === 3 ? leg[2] : leg[0]));
  const soles = feet.map((foot) => fleshOf(rig, foot));
  // With no joint at its end, an arm points at the middle of its vertices, and a leg straight down.
  const tips = [...arms, ...legs].map(([bone, next], limb) => {
    const points = next === undefined ? pointsOf(player, fleshOf(rig, indexOf(rig, bone))) : [];
    const middle = new Box3().setFromPoints(points).getCenter(new Vector3());
    if (limb >= 2) middle.copy(placeOf(player, bone)).sub(UP);
    return middle.applyMatrix4(matrixOf(player, bone).invert());
  });
  player.play(clip, { startTime: 0 });
  const frames = times.map((time) => {
    player.update(time);
    const limbs = [...arms, ...legs].map((joints, limb) => {
      const places = joints.map((joint) => placeOf(player, joint));
      if (joints.length === 1) places.push(tips[limb].clone().applyMatrix4(matrixOf(player, joints[0])));
      return places.map((place) => place.applyAxisAngle(UP, -MathUtils.degToRad(yaw)));
    });
    const levels = feet.map((foot, side) =>
      soles[side].length > 0
        ? [Math.min(...pointsOf(player, soles[side]).map(({ y }) => y))]
        : [...rig.bones.keys()]
            .filter((bone) => isWithin(rig, bone, foot))
            .map((bone) => placeOf(player, bone).y),
    );
    return { limbs, levels };
  });
  // With no mesh, a joint of a foot is on the ground when it is about as low as it ever gets.
  const floorOf = (side, joint) =>
    soles[side].length > 0
      ? 0
      : frames.map(({ levels }) => levels[side][joint]).sort((a, b) => a - b)[times.length >> 4];
  const floors = frames[0].levels.map((joints, side) => joints.map((_, joint) => floorOf(side, joint)));
  return frames.map(({ limbs, levels }) => ({
    limbs,
    feet: levels.map(
      (joints, side) => Math.min(...joints.map((y, joint) => y - floors[side][joint])) / (max[1] - min[1]),
    ),
  }));
}

/** The worst over a clip. A foot counts as planted while the source's is within 0.5% of its height from the ground. */
export function compareMotion(source, target, samples = 97) {
  const { duration } = source.rig.clip(source.clip);
  const times = Array.from({ length: samples }, (_, step) => (duration * (step + 0.37)) / samples);
  const [expected, actual] = [record(source, times), record(target, times)];
  const worst = { limbDegrees: 0, plantedFeet: 0, sunkFeet: 0, plantedSamples: 0 };
  const way = (places, from, to) => places[to].clone().sub(places[from]);
  for (const [frame, { limbs, feet }] of actual.entries()) {
    for (const [limb, places] of limbs.entries()) {
      const model = expected[frame].limbs[limb];
      const spans =
        places.length === 3
          ? [
              [0, 1],
              [1, 2],
            ]
          : [[0, 2]];
      for (const [from, to] of spans) {
        const angle = way(places, from, Math.min(to, places.length - 1)).angleTo(way(model, from, to));
        worst.limbDegrees = Math.max(worst.limbDegrees, MathUtils.radToDeg(angle));
      }
    }
    for (const [side, height] of feet.entries()) {
      // A capture has the odd frame in which a foot is far under the floor.
      const isPlanted = expected[frame].feet[side] < 0.005 && Math.min(...expected[frame].feet) > -0.03;
      worst.plantedSamples += Number(isPlanted);
      worst.plantedFeet = Math.max(worst.plantedFeet, isPlanted ? Math.abs(height) : 0);
      worst.sunkFeet = Math.max(worst.sunkFeet, -height);
    }
  }
  return worst;
}
