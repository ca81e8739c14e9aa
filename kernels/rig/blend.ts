import { Bones } from "./bones";
import {
  GROUP_BYTES,
  Rig,
  ROTATION,
  SCALE,
  STEP_APPLY_ADDITIVE,
  STEP_APPLY_OVERRIDE,
  STEP_BASE,
  STEP_DIFFERENCE,
  STEP_OVERRIDE,
  STEP_SHIFT,
  Step,
  TRANSLATION,
} from "./records";
import { sampleClip } from "./sample";
import { Slerp } from "./slerp";

/** Four rotations that turn nothing. */
const UNTURNED = memory.data<f32>([0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1], 16);

/** Makes `rig.pose` from the steps between two addresses. The first of a pose or a layer has the weight 1. */
export function runSteps(rig: Rig, first: usize, end: usize): void {
  for (let at = first; at < end; at += offsetof<Step>()) {
    const step = changetype<Step>(at);
    if (step.kind === STEP_APPLY_OVERRIDE) {
      mixLayer(rig, step.weight, step.other);
    } else if (step.kind === STEP_APPLY_ADDITIVE) {
      addLayer(rig, step.weight, step.other);
    } else if (step.kind === STEP_SHIFT) {
      const target = rig.pose + step.other;
      store<f32>(target, load<f32>(target) + step.x);
      store<f32>(target, load<f32>(target, 16) + step.y, 16);
      store<f32>(target, load<f32>(target, 32) + step.z, 32);
    } else {
      blendSample(rig, step);
    }
  }
}

function blendSample(rig: Rig, step: Step): void {
  const target = step.kind === STEP_BASE ? rig.pose : rig.layer;
  const sample = step.weight >= 1 ? target : rig.sample;
  sampleClip(sample, step, rig.poseBytes);
  if (step.kind === STEP_OVERRIDE) {
    keepUnanimated(sample, rig.pose, step.clip.animated, rig.poseBytes);
  } else if (step.kind === STEP_DIFFERENCE) {
    subtract(sample, step.other, rig.poseBytes);
  }
  if (sample !== target) {
    mixPoses(target, sample, rig.poseBytes, step.weight);
  }
}

class Groups {
  /** Moves one group of a pose towards another. Slerp must be prepared for the same share. */
  @inline static mix(pose: usize, other: usize, share: v128): void {
    Bones.mix3(pose + TRANSLATION, pose + TRANSLATION, other + TRANSLATION, share);
    Bones.mix3(pose + SCALE, pose + SCALE, other + SCALE, share);
    Slerp.turn(pose + ROTATION, pose + ROTATION, other + ROTATION);
  }
}

function mixPoses(pose: usize, other: usize, bytes: usize, weight: f32): void {
  const share = f32x4.splat(weight);
  Slerp.prepare(share);
  for (let group: usize = 0; group < bytes; group += GROUP_BYTES) {
    Groups.mix(pose + group, other + group, share);
  }
}

/** `mask` has a weight for each bone, or is 0. */
function mixLayer(rig: Rig, weight: f32, mask: usize): void {
  if (mask === 0) {
    mixPoses(rig.pose, rig.layer, rig.poseBytes, weight);
    return;
  }
  for (let group: usize = 0, weights = mask; group < rig.poseBytes; group += GROUP_BYTES, weights += 16) {
    if (v128.any_true(v128.load(weights))) {
      const share = f32x4.mul(f32x4.splat(weight), v128.load(weights));
      Slerp.prepare(share);
      Groups.mix(rig.pose + group, rig.layer + group, share);
    }
  }
}

/** Takes from `pose` all that a sample's clip has no track for. */
function keepUnanimated(sample: usize, pose: usize, animated: usize, bytes: usize): void {
  for (const end = sample + bytes; sample < end; sample += 32, pose += 32, animated += 32) {
    v128.store(sample, v128.bitselect(v128.load(sample), v128.load(pose), v128.load(animated)));
    v128.store(
      sample,
      v128.bitselect(v128.load(sample, 16), v128.load(pose, 16), v128.load(animated, 16)),
      16,
    );
  }
}

function subtract(pose: usize, reference: usize, bytes: usize): void {
  for (let group: usize = 0; group < bytes; group += GROUP_BYTES) {
    for (let at = group; at < group + 48; at += 16) {
      v128.store(
        pose + at,
        f32x4.sub(v128.load(pose + at, TRANSLATION), v128.load(reference + at, TRANSLATION)),
        TRANSLATION,
      );
      // A reference of no size gives no ratio.
      const size = v128.load(reference + at, SCALE);
      const ratio = f32x4.div(v128.load(pose + at, SCALE), size);
      v128.store(pose + at, v128.bitselect(f32x4.splat(1), ratio, f32x4.eq(size, f32x4.splat(0))), SCALE);
    }
    Bones.turn(pose + group + ROTATION, reference + group + ROTATION, -1, pose + group + ROTATION);
  }
}

function addLayer(rig: Rig, weight: f32, mask: usize): void {
  const pose = rig.pose;
  const layer = rig.layer;
  for (let group: usize = 0, weights = mask; group < rig.poseBytes; group += GROUP_BYTES, weights += 16) {
    const share = mask === 0 ? f32x4.splat(weight) : f32x4.mul(f32x4.splat(weight), v128.load(weights));
    for (let at = group; at < group + 48; at += 16) {
      const moved = f32x4.mul(v128.load(layer + at, TRANSLATION), share);
      v128.store(pose + at, f32x4.add(v128.load(pose + at, TRANSLATION), moved), TRANSLATION);
      const grown = Bones.mix(f32x4.splat(1), v128.load(layer + at, SCALE), share);
      v128.store(pose + at, f32x4.mul(v128.load(pose + at, SCALE), grown), SCALE);
    }
    Slerp.prepare(share);
    Slerp.turn(layer + group + ROTATION, UNTURNED, layer + group + ROTATION);
    Bones.turn(pose + group + ROTATION, pose + group + ROTATION, 1, layer + group + ROTATION);
  }
}
