// A pose is made by `begin`, then clips, then `solve`, then any aims. `listItems` says what it shows.
import { useSprings } from "./physics";
import { runProgram } from "./program";
import { mixPoses, sampleClip } from "./sample";
import { base, enter, pose } from "./state";

export { look, reach } from "./aim";
export { listItems } from "./items";
export { useSprings } from "./physics";

const OVERRIDE = 0;
const ADD_FROM_START = 1;

/** Starts from the set-up pose, and applies a clip unless that is 0. */
export function begin(address: usize, binding: usize, clip: usize, time: f64): void {
  const skeleton = enter(address);
  skeleton.binding = binding;
  useSprings(0);
  memory.copy(pose, base + skeleton.setup, skeleton.poseBytes);
  if (clip !== 0) {
    sampleClip(pose, clip, time, 0);
  }
}

/**
 * Applies a clip to the pose so far, and blends the result into the layer by `share`, which is 1 for the layer's first.
 * The clip that `leads` gives the discrete values. `mode` overrides, adds from the clip's start, or adds from the set-up pose.
 */
export function addClip(address: usize, clip: usize, time: f64, mode: i32, share: f32, leads: bool): void {
  const skeleton = enter(address);
  const layer = base + skeleton.layer;
  const out = share === 1 ? layer : base + skeleton.sample;
  memory.copy(out, pose, skeleton.poseBytes);
  if (clip !== 0) {
    if (mode === ADD_FROM_START) {
      sampleClip(out, clip, 0, -1);
    }
    sampleClip(out, clip, time, mode === OVERRIDE ? 0 : 1);
  }
  if (out !== layer) {
    mixPoses(layer, out, share, f32(leads), 0);
  }
}

/** Takes the layer into the pose. `mask` is the address of a weight for each number of a pose, or 0. */
export function applyLayer(address: usize, weight: f32, mask: usize): void {
  const skeleton = enter(address);
  if (weight === 1 && mask === 0) {
    memory.copy(pose, base + skeleton.layer, skeleton.poseBytes);
  } else {
    mixPoses(pose, base + skeleton.layer, weight, weight, mask);
  }
}

export function solve(address: usize, willAim: bool): void {
  const skeleton = enter(address);
  skeleton.hasPins = false;
  if (willAim) {
    memory.copy(base + skeleton.saved, pose, skeleton.poseBytes);
    memory.fill(base + skeleton.pins, 0, skeleton.boneCount);
  }
  runProgram();
}
