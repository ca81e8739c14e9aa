/** Turns an animator's controls into bone transforms. The legs are solved so that feet stay where they are put. */
import { type Bone, MathUtils, Matrix4, Quaternion, Vector3 } from "three";
import { ANKLE_HEIGHT, HEEL, SIDES, type Skeleton, TOE, type Triple, turn } from "./skeleton.js";

/** Angles are degrees of pitch, yaw and roll. A positive pitch leans the body forwards and swings a limb back. */
export interface Pose {
  /** The hips' distance from their rest. */
  readonly shift: Triple;
  readonly hips: Triple;
  /** Shared between the spine and the chest. */
  readonly back: Triple;
  /** The head, sword and shield turn in the model's space, whatever the body does. */
  readonly head: Triple;
  readonly sword: Triple;
  readonly shield: Triple;
  readonly "arm.l": Triple;
  readonly "arm.r": Triple;
  readonly "elbow.l": Triple;
  readonly "elbow.r": Triple;
  /** Height above the ground, distance forwards, and pitch: positive on the toe, negative on the heel. */
  readonly "foot.l": Triple;
  readonly "foot.r": Triple;
  /** Pitch, then sideways swing, for each of the three links from the root out. */
  readonly cape: Triple;
  readonly capeSwing: Triple;
  readonly plume: Triple;
  readonly plumeSwing: Triple;
}

/** From the middle to each ankle. */
const TRACK = 0.135;

function aim(bone: Bone, world: Quaternion): void {
  const parent = bone.parent?.getWorldQuaternion(new Quaternion()) ?? new Quaternion();
  bone.quaternion.copy(parent.invert().multiply(world));
}

/** The turn of a bone that hangs from one point to another, with its front forwards. */
function hanging(from: Vector3, to: Vector3): Quaternion {
  const up = from.clone().sub(to).normalize();
  const front = new Vector3(1, 0, 0).cross(up).normalize();
  const basis = new Matrix4().makeBasis(up.clone().cross(front), up, front);
  return new Quaternion().setFromRotationMatrix(basis);
}

function placeFoot(bones: Skeleton, side: string, x: number, [lift, forwards, pitch]: Triple): void {
  const [thigh, shin, foot] = ["thigh", "shin", "foot"].map((name) => bones[`${name}.${side}`]);
  const roll = turn([pitch, 0, 0]);
  const edge = pitch > 0 ? TOE : HEEL;
  const ankle = new Vector3(0, ANKLE_HEIGHT, -edge).applyQuaternion(roll);
  ankle.add(new Vector3(x, lift, forwards + edge));

  // The thigh and the shin are of one length, so the knee lies square to the middle of the line.
  const hip = thigh.getWorldPosition(new Vector3());
  const bulge = shin.position.lengthSq() - hip.distanceToSquared(ankle) / 4;
  if (bulge < 0) {
    throw new RangeError(`foot.${side} cannot reach ${forwards}; lower the hips or shorten the step`);
  }
  const front = new Vector3(0, 0, 1).applyQuaternion(hanging(hip, ankle));
  const knee = hip.clone().lerp(ankle, 0.5).addScaledVector(front, Math.sqrt(bulge));
  aim(thigh, hanging(hip, knee));
  aim(shin, hanging(knee, ankle));
  aim(foot, roll);
}

/** `bones` must be at rest. */
export function applyPose(bones: Skeleton, pose: Pose): void {
  bones.hips.position.add(new Vector3(...pose.shift));
  bones.hips.quaternion.copy(turn(pose.hips));
  bones.spine.quaternion.slerp(turn(pose.back), 0.5);
  bones.chest.quaternion.copy(bones.spine.quaternion);
  aim(bones.head, turn(pose.head));
  for (const [side, sign] of SIDES) {
    bones[`upperarm.${side}`].quaternion.copy(turn(pose[`arm.${side}`]));
    // Only part of the way, so that the plate stays on top of a raised arm.
    bones[`pauldron.${side}`].quaternion.slerp(turn(pose[`arm.${side}`]), 0.4);
    bones[`forearm.${side}`].quaternion.copy(turn(pose[`elbow.${side}`]));
    placeFoot(bones, side, sign * TRACK, pose[`foot.${side}`]);
  }
  aim(bones["hand.r"], turn(pose.sword));
  aim(bones["hand.l"], turn(pose.shield));
  for (const link of [0, 1, 2]) {
    bones[`cape.${link + 1}`].quaternion.copy(turn([pose.cape[link], 0, pose.capeSwing[link]]));
    bones[`plume.${link + 1}`].quaternion.copy(turn([pose.plume[link], pose.plumeSwing[link], 0]));
  }
}

export function mixPoses(from: Pose, to: Pose, share: number): Pose {
  const mixed = { ...from };
  for (const control of Object.keys(from) as (keyof Pose)[]) {
    const mix = (axis: number): number => MathUtils.lerp(from[control][axis], to[control][axis], share);
    mixed[control] = [mix(0), mix(1), mix(2)];
  }
  return mixed;
}
