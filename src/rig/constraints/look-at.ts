import { knownOptions, refuse, whole, within } from "../../base/arguments.js";
import type { Numbers } from "../data/spec.js";
import type { Poser } from "../kernel/poser.js";
import type { RigData } from "../rig-data.js";
import { Anatomy, type Gaze } from "./anatomy.js";
import { type Change, Constraint, RADIANS, Stage } from "./constraint.js";
import { checkTarget, isHeld, readTarget, readVector, writePoint, writeVector } from "./inputs.js";
import type { RigLookAt, RigLookAtOptions, RigTarget, RigVector } from "./options.js";

export class LookAtConstraint extends Constraint implements RigLookAt {
  readonly stage = Stage.Aims;
  private readonly gaze: Gaze;
  /** How many bones turn. */
  private readonly count: number;
  private ownTarget: RigTarget;
  private ownLimit = 180;

  constructor(rig: RigData, options: RigLookAtOptions) {
    super();
    knownOptions(options, ["bone", "target", "axis", "chain", "limit", "weight"]);
    const { axis, chain = 1, limit = 180, weight = 1 } = options;
    const anatomy = Anatomy.of(rig);
    const bone = rig.skeleton.indexOf(options.bone);
    this.gaze = anatomy.gaze(bone, axis === undefined ? undefined : directionOf(axis));
    this.count = whole(chain, "chain", 1, this.gaze.bones.length);
    this.ownTarget = checkTarget(options.target, "the target");
    this.limit = limit;
    this.weight = weight;
  }

  get changes(): Change[] {
    return this.gaze.bones.slice(0, this.count).map((bone) => [bone, "rotation"]);
  }

  get target(): RigTarget {
    return this.ownTarget;
  }

  set target(target: RigTarget) {
    this.ownTarget = checkTarget(target, "the target");
  }

  get limit(): number {
    return this.ownLimit;
  }

  set limit(limit: number) {
    this.ownLimit = within(limit, "limit", 0, 180, "degrees");
  }

  override get followsPose(): boolean {
    return isHeld(this.ownTarget);
  }

  override read(inputs: Float64Array<ArrayBuffer>, at: number): void {
    readTarget(this.ownTarget, "the target", inputs, at, this);
  }

  apply(poser: Poser, inputs: Float64Array, from: number, matrix: Numbers): void {
    const { gaze } = this;
    const { kernel, floats, words } = poser.heap.space;
    const at = poser.constraint >> 2;
    writePoint(floats, at, inputs, from, matrix);
    writeVector(floats, at + 4, gaze.axis);
    writeVector(floats, at + 8, gaze.up);
    words[at + 12] = gaze.bones[0];
    words[at + 13] = this.count;
    floats[at + 14] = this.weight;
    floats[at + 15] = this.ownLimit * RADIANS;
    floats[at + 16] = gaze.near;
    kernel.lookAt(poser.record, poser.constraint);
  }
}

function directionOf(axis: RigVector): number[] {
  const numbers = new Float64Array(4);
  readVector(axis, "the axis", numbers);
  const [x, y, z] = numbers;
  const length = Math.hypot(x, y, z) || refuse("the axis's length", "above 0", 0);
  return [x / length, y / length, z / length];
}
