import { runSteps } from "./blend";
import { makeLocals, multiplyMatrices } from "./matrices";
import { Rig } from "./records";

export { addTarget, makeNormalMatrices, normalize, skin } from "./skin";

/** Poses one character: its world matrices, and from those its skin matrices and its morph weights. */
export function pose(address: usize, firstStep: usize, stepsEnd: usize, morphWeights: usize): void {
  const rig = changetype<Rig>(address);
  runSteps(rig, firstStep, stepsEnd);
  makeLocals(rig);
  multiplyMatrices(rig);
  for (let morph = 0; morph < rig.morphCount; morph++) {
    store<f32>(morphWeights + (morph << 2), load<f32>(load<usize>(rig.morphs + (morph << 2))));
  }
}
