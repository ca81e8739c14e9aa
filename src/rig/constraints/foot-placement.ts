import { knownOptions, positive, refuse, within } from "../../base/arguments.js";
import { CelworkError } from "../../base/errors.js";
import { isUsable, RIG_LIMITS } from "../data/checks.js";
import type { BoneKey, Numbers } from "../data/spec.js";
import type { Poser } from "../kernel/poser.js";
import type { RigData } from "../rig-data.js";
import { Anatomy, type Foot } from "./anatomy.js";
import { writeChain } from "./chain.js";
import { type Change, Constraint, RADIANS, Stage } from "./constraint.js";
import { writeVector } from "./inputs.js";
import type { FootPlacement, FootPlacementOptions, Ground } from "./options.js";
import { PROBES } from "./scratch.js";

// The layout of the kernel's `Feet`, in words.
const HEAD_WORDS = 8;
const FOOT_WORDS = 96;
const FIRST_PROBE = 12;
const LEG = 40;

export class FootPlacementConstraint extends Constraint implements FootPlacement {
  readonly stage = Stage.Feet;
  private readonly feet: readonly Foot[];
  private readonly hips: number;
  private ownGround: Ground;
  private ownReach = 0;
  private ownLimit = 0;

  constructor(rig: RigData, options: FootPlacementOptions) {
    super();
    knownOptions(options, ["ground", "feet", "hips", "reach", "limit", "weight"]);
    const { feet, hips, reach = 0.5, limit = 40, weight = 1 } = options;
    const anatomy = Anatomy.of(rig);
    this.ownGround = checkedGround(options.ground);
    this.feet = anklesOf(rig, feet).map((bone) => anatomy.foot(bone));
    const thighs = this.feet.map(({ leg }) => leg.links[0]);
    this.hips = hips === undefined ? anatomy.carrierOf(thighs) : rig.skeleton.indexOf(hips);
    if (hips !== undefined && !thighs.every((thigh) => anatomy.upwardsFrom(thigh).includes(this.hips))) {
      refuse("hips", "a bone above all of the legs", hips);
    }
    this.reach = reach;
    this.limit = limit;
    this.weight = weight;
  }

  get changes(): Change[] {
    const turned = this.feet.flatMap(({ bone, leg }) => [...leg.links, bone]);
    const moved = [this.hips, ...this.feet.map(({ bone }) => bone)].filter((bone) => bone >= 0);
    return [
      ...turned.map((bone): Change => [bone, "rotation"]),
      ...moved.map((bone): Change => [bone, "translation"]),
    ];
  }

  get ground(): Ground {
    return this.ownGround;
  }

  set ground(ground: Ground) {
    this.ownGround = checkedGround(ground);
  }

  get reach(): number {
    return this.ownReach;
  }

  set reach(reach: number) {
    this.ownReach = positive(reach, "reach");
  }

  get limit(): number {
    return this.ownLimit;
  }

  set limit(limit: number) {
    this.ownLimit = within(limit, "limit", 0, 80, "degrees");
  }

  /** Finds where the feet are in the pose that the poser has sampled. */
  findProbes(poser: Poser): void {
    const { feet } = this;
    const { space } = poser.heap;
    const { floats, words } = space;
    const head = poser.constraint >> 2;
    words[head] = this.hips;
    words[head + 1] = feet.length;
    floats[head + 2] = this.weight;
    floats[head + 3] = this.ownReach;
    floats[head + 4] = Math.tan(this.ownLimit * RADIANS);
    for (let index = 0, at = head + HEAD_WORDS; index < feet.length; index++) {
      const foot = feet[index];
      writeVector(floats, at, foot.ahead);
      writeVector(floats, at + 4, foot.up);
      writeVector(floats, at + 8, foot.outline);
      words[at + 11] = foot.bone;
      at = writeChain(space, at + LEG, foot.leg);
    }
    space.kernel.findProbes(poser.record, poser.constraint);
  }

  /**
   * Follows `findProbes`, and leaves the ground's height in the y of each of `probes`. The game may use the poser
   * meanwhile, so they are copied out of it first.
   */
  askGround(poser: Poser, probes: Float64Array, matrix: Numbers): void {
    const { floats } = poser.heap.space;
    const { ground } = this;
    const count = this.feet.length * PROBES;
    for (let probe = 0; probe < count; probe++) {
      const at = (poser.constraint >> 2) + offsetOfProbe(probe);
      for (let axis = 0; axis < 3; axis++) {
        probes[probe * 3 + axis] = floats[at + axis] + matrix[12 + axis];
      }
    }
    for (let at = 0; at < count * 3; at += 3) {
      const height = ground(probes[at], probes[at + 2], probes[at + 1]) ?? matrix[13];
      if (!isUsable(height)) {
        const place = `x ${probes[at]}, z ${probes[at + 2]}`;
        refuse(`the ground's height at ${place}`, "a finite number, or undefined for none", height);
      }
      probes[at + 1] = height;
    }
  }

  /** Its inputs are the probes of `askGround`. */
  apply(poser: Poser, probes: Float64Array, from: number, matrix: Numbers): void {
    const { kernel, floats } = poser.heap.space;
    for (let probe = 0; probe < this.feet.length * PROBES; probe++) {
      floats[(poser.constraint >> 2) + offsetOfProbe(probe) + 1] = probes[from + probe * 3 + 1] - matrix[13];
    }
    kernel.placeFeet(poser.record, poser.constraint);
  }
}

function offsetOfProbe(probe: number): number {
  return HEAD_WORDS + Math.floor(probe / PROBES) * FOOT_WORDS + FIRST_PROBE + (probe % PROBES) * 4;
}

function checkedGround(ground: Ground): Ground {
  return typeof ground === "function"
    ? ground
    : refuse("ground", "a function from x and z to a height", ground);
}

function anklesOf(rig: RigData, feet: readonly BoneKey[] | undefined): readonly number[] {
  if (feet === undefined) {
    const { ankles } = Anatomy.of(rig);
    if (ankles.length === 0) {
      const reason =
        'the rig is not a known humanoid; name the bones at its ankles, as in feet: ["foot.l", "foot.r"]';
      throw new CelworkError("invalid-argument", reason);
    }
    return ankles;
  }
  if (!Array.isArray(feet) || feet.length === 0 || feet.length > RIG_LIMITS.feet) {
    refuse("feet", `a list of 1 to ${RIG_LIMITS.feet} bones`, feet);
  }
  return [...new Set(Array.from(feet, (foot) => rig.skeleton.indexOf(foot)))];
}
