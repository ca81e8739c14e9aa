import { vec3 } from "gl-matrix";
import { knownOptions, refuse, whole, within } from "../../base/arguments.js";
import { RIG_LIMITS } from "../data/checks.js";
import type { Numbers } from "../data/spec.js";
import type { Poser } from "../kernel/poser.js";
import type { RigData } from "../rig-data.js";
import { Anatomy } from "./anatomy.js";
import { type Change, Constraint, RADIANS, Stage } from "./constraint.js";
import { isHeld, Reading, writeVector } from "./inputs.js";
import type { RigLookAt, RigLookAtOptions, RigTarget, RigVector } from "./options.js";

/** A target that is nearer to the bone than this share of the skeleton's size has no direction. */
const NEAR = 0.002;

export class LookAtConstraint extends Constraint implements RigLookAt {
  readonly stage = Stage.Aims;
  /** The one that looks, and then those above it. */
  private readonly bones: readonly number[];
  private readonly axis: readonly number[];
  private readonly up: readonly number[];
  private readonly near: number;
  private readonly goal = new Reading("the target");
  private ownTarget: RigTarget;
  private ownLimit = 180;

  constructor(rig: RigData, options: RigLookAtOptions) {
    super();
    knownOptions(options, ["bone", "target", "axis", "chain", "limit", "weight"]);
    const { axis, chain = 1, limit = 180, weight = 1 } = options;
    const anatomy = Anatomy.of(rig);
    const bone = rig.skeleton.indexOf(options.bone);
    const above = anatomy.upwardsFrom(bone, RIG_LIMITS.chain);
    this.bones = above.slice(0, whole(chain, "chain", 1, above.length));
    this.axis = axis === undefined ? anatomy.inBone(bone, anatomy.forwards) : directionOf(axis);
    const up = anatomy.inBone(bone, anatomy.up);
    // A bone that points along its own up has nothing to keep upright.
    this.up = Math.sin(vec3.angle(this.axis, up)) > 0.1 ? up : [0, 0, 0];
    this.near = NEAR * anatomy.size;
    this.ownTarget = this.goal.readTarget(options.target, this);
    this.limit = limit;
    this.weight = weight;
  }

  get changes(): Change[] {
    return this.bones.map((bone) => [bone, "rotation"]);
  }

  get target(): RigTarget {
    return this.ownTarget;
  }

  set target(target: RigTarget) {
    this.ownTarget = this.goal.readTarget(target, this);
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

  override read(): void {
    this.target = this.ownTarget;
  }

  apply(poser: Poser, matrix: Numbers): void {
    const { kernel, floats, words } = poser.heap.space;
    const at = poser.constraint >> 2;
    this.goal.writeFrom(matrix, floats, at);
    writeVector(floats, at + 4, this.axis);
    writeVector(floats, at + 8, this.up);
    words[at + 12] = this.bones[0];
    words[at + 13] = this.bones.length;
    floats[at + 14] = this.weight;
    floats[at + 15] = this.ownLimit * RADIANS;
    floats[at + 16] = this.near;
    kernel.lookAt(poser.record, poser.constraint);
  }
}

function directionOf(axis: RigVector): number[] {
  const reading = new Reading("the axis");
  reading.read(axis);
  const { x, y, z } = reading;
  const length = Math.hypot(x, y, z) || refuse("the axis's length", "above 0", 0);
  return [x / length, y / length, z / length];
}
