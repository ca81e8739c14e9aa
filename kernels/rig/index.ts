import { runSteps } from "./blend";
import { applyPivots, makeLocals, multiplyMatrices } from "./matrices";
import { AFFINE_GROUP_BYTES, GROUP_BYTES, Rig } from "./records";

export { poseBone } from "./bone-pose";
export { findProbes, placeFeet } from "./feet";
export { solveIk } from "./ik";
export { lookAt } from "./look-at";
export { addTarget, isUneven, makeNormalMatrices, normalize, skin } from "./skin";

/** Makes one character's local pose and matrices. Constraints may change them before `finish`. */
export function sample(rig: Rig, firstStep: usize, stepsEnd: usize): void {
  runSteps(rig, firstStep, stepsEnd);
  makeLocals(rig.pose, rig.pose + rig.poseBytes, rig.locals);
  if (rig.pivots !== 0) {
    applyPivots(rig.locals, rig.locals + (rig.poseBytes / GROUP_BYTES) * AFFINE_GROUP_BYTES, rig.pivots);
  }
}

/** Makes its world matrices, and from those its skin matrices, and its morph weights. */
export function finish(rig: Rig, morphWeights: usize): void {
  multiplyMatrices(rig);
  for (let morph = 0; morph < rig.morphCount; morph++) {
    store<f32>(morphWeights + (morph << 2), load<f32>(load<usize>(rig.morphs + (morph << 2))));
  }
}

/** Both in one call, for a character without constraints. */
export function pose(rig: Rig, firstStep: usize, stepsEnd: usize, morphWeights: usize): void {
  sample(rig, firstStep, stepsEnd);
  finish(rig, morphWeights);
}
