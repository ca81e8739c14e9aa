import { quat, vec3 } from "gl-matrix";
import { decodeText } from "../../codecs/text.js";
import type { SourceFile } from "../../loader/source-file.js";
import type { TrackSpec } from "../../rig/data/spec.js";
import type { RigData } from "../../rig/rig-data.js";
import { buildRig } from "../model/build-rig.js";
import { nameClips } from "../model/clip-names.js";
import { TrackBuilder } from "../model/track-builder.js";
import { guessTurn, guessUnit } from "./measure.js";
import { type Bvh, type BvhChannel, type BvhJoint, parseBvh } from "./parse-bvh.js";

const TURNS = [quat.rotateX, quat.rotateY, quat.rotateZ];

/** Changes a vector of the file into metres with y up, in place. */
type Convert = (vector: number[]) => number[];

/** Reads a motion capture as a skeleton with no mesh, and one clip that has the file's name. */
export function readBvh(file: SourceFile): RigData {
  const bvh = parseBvh(decodeText(file.bytes, file.warnOnce), file.warnOnce);
  const [unit, turn] = [guessUnit(bvh), guessTurn(bvh)];
  const upright: Convert = (vector) =>
    turn ? (vec3.transformQuat(vector, vector, turn) as number[]) : vector;
  const inMetres: Convert = (vector) => upright(vec3.scale(vector, vector, unit) as number[]);
  const bones = bvh.joints.map(({ name, parent, offset }) => ({
    name,
    parent,
    translation: inMetres([...offset]),
  }));
  standOnGround(bones, bvh.joints);
  const step = millisecondsOf(bvh.frameSeconds);
  const clips = nameClips(bvh.frames > 0 ? [""] : [], file).map((name) => ({
    name,
    duration: Math.max((bvh.frames - 1) * step, 0),
    tracks: bvh.joints.flatMap((joint, bone) => tracksOf(joint, bone, bvh, step, { upright, inMetres })),
  }));
  return buildRig({ bones, clips }, "bvh", file);
}

/** The offset of a root that its channels place means nothing, and is often 0, which leaves the legs below the ground. */
function standOnGround(bones: readonly { translation: number[] }[], joints: readonly BvhJoint[]): void {
  // How far the lowest joint of each branch lies below its start.
  const drops = joints.map(() => 0);
  for (let bone = joints.length - 1; bone >= 0; bone--) {
    const { parent, channels } = joints[bone];
    if (parent >= 0) {
      drops[parent] = Math.max(drops[parent], drops[bone] - bones[bone].translation[1]);
    } else if (channels.some(isPosition)) {
      bones[bone].translation = [0, drops[bone], 0];
    }
  }
}

function isPosition({ isRotation, axis }: BvhChannel): boolean {
  return !isRotation && axis >= 0;
}

/** Files round the time of a frame: 0.008333 stands for 120 frames a second. */
function millisecondsOf(seconds: number): number {
  const rate = Math.round(1 / seconds);
  return Math.abs(rate * seconds - 1) < 5e-4 ? 1000 / rate : Math.max(seconds * 1000, 0);
}

function tracksOf(
  { offset, channels }: BvhJoint,
  bone: number,
  { numbers, width, frames }: Bvh,
  step: number,
  { upright, inMetres }: Record<string, Convert>,
): TrackSpec[] {
  const turns = channels.filter(({ isRotation }) => isRotation);
  const moves = channels.filter(isPosition);
  const [translations, rotations] = [
    new TrackBuilder(bone, "translation"),
    new TrackBuilder(bone, "rotation"),
  ];
  for (let frame = 0; moves.length > 0 && frame < frames; frame++) {
    // A position takes the place of the offset.
    const translation = [...offset];
    for (const { axis, column } of moves) {
      translation[axis] = numbers[frame * width + column];
    }
    translations.add(frame * step, inMetres(translation));
  }
  for (let frame = 0; turns.length > 0 && frame < frames; frame++) {
    const rotation = [0, 0, 0, 1];
    for (const { axis, column } of turns) {
      TURNS[axis](rotation, rotation, (numbers[frame * width + column] * Math.PI) / 180);
    }
    // Every joint's axes turn with the world's, which turns the axis of each rotation.
    rotations.add(frame * step, upright(rotation));
  }
  return [moves.length > 0 ? translations.finish() : [], turns.length > 0 ? rotations.finish() : []].flat();
}
