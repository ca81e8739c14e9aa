import { vec3 } from "gl-matrix";
import { CelworkError } from "../../base/errors.js";
import { quote } from "../../base/suggest.js";
import { RIG_LIMITS } from "../data/checks.js";
import { Body } from "../retarget/body.js";
import { Hierarchy } from "../retarget/hierarchy.js";
import { hullsOf, type Vertex, vertexAt } from "../retarget/hulls.js";
import { Pose } from "../retarget/pose.js";
import { recognise } from "../retarget/recognise.js";
import { cross, minus, ORIGIN, plus, rotate, unit, type Vector, Y_AXIS } from "../retarget/vectors.js";
import type { RigData } from "../rig-data.js";
import type { Chain } from "./chain.js";
import { extentOf, farEndOf, toBone, usualFoldOf } from "./rest-shape.js";

/** A foot and its leg. Characters share it. */
export interface Foot {
  readonly bone: number;
  readonly leg: Chain;
  /** In the foot's space: one of the model's units forwards, and one upwards. */
  readonly ahead: Vector;
  readonly up: Vector;
  /** In the model's units from the ankle: the heel, which is negative, the toe, and half of the width. */
  readonly outline: Vector;
}

/** How a bone looks. Characters share it. */
export interface Gaze {
  /** The bone, and then those above it that may share its turn. */
  readonly bones: readonly number[];
  /** In its space: the direction that looks, and the one that stays upright, which may be 0. */
  readonly axis: Vector;
  readonly up: Vector;
  /** A target that is nearer than this, in the model's units, has no direction. */
  readonly near: number;
}

/** A gaze's `near`, as a share of the skeleton's size. */
const NEAR = 0.002;
/** The sine of the least bend in the rest pose and the clips that counts for more than a guess. */
const GUESS = 0.01;

const known = new WeakMap<RigData, Anatomy>();

/** What the defaults of constraints need to know of a rig. It is worked out once, for all of its players. */
export class Anatomy {
  /** In the model's space. A rig that is not a humanoid faces +z with y up, as glTF has it. */
  private readonly forwards: Vector;
  private readonly up: Vector;
  /** The greatest distance of a bone from the model's origin. */
  private readonly size: number;
  private readonly tree: Hierarchy;
  private readonly body: Body | undefined;
  private readonly revision: number;
  private hulls: readonly Vertex[][] | undefined;
  private readonly chains = new Map<string, Chain>();
  private readonly gazes = new Map<number, Gaze>();
  private readonly feet = new Map<number, Foot>();

  /** `earlier` is for the same rig with other clips, from which only the ways of folding differ. */
  private constructor(
    private readonly rig: RigData,
    earlier: Anatomy | undefined,
  ) {
    this.revision = rig.revision;
    this.tree = earlier?.tree ?? new Hierarchy(rig);
    this.body = earlier === undefined ? bodyOf(this.tree) : earlier.body;
    this.hulls = earlier?.hulls ?? this.body?.hulls;
    const upright = this.body?.isUpright ? this.body : undefined;
    this.up = upright?.up ?? Y_AXIS;
    this.forwards = upright === undefined ? [0, 0, 1] : rotate(upright.facing, [0, 0, 1]);
    this.size = this.tree.positions.reduce((most, position) => Math.max(most, vec3.length(position)), 0);
  }

  static of(rig: RigData): Anatomy {
    const earlier = known.get(rig);
    const anatomy = earlier?.revision === rig.revision ? earlier : new Anatomy(rig, earlier);
    known.set(rig, anatomy);
    return anatomy;
  }

  /** A humanoid's feet. Empty for any other rig. */
  get ankles(): number[] {
    return this.body?.isUpright ? this.body.legs.flatMap(({ end }) => end ?? []) : [];
  }

  /** For an error. */
  nameOf(bone: number): string {
    return this.rig.bones[bone].name === "" ? `bone ${bone}` : quote(this.rig.bones[bone].name);
  }

  /** A bone and those above it. Empty for -1. */
  upwardsFrom(bone: number, most = Infinity): number[] {
    return this.tree.pathTo(bone).reverse().slice(0, most);
  }

  /** For a humanoid's hand or foot, the two bones of its limb. There may be others between them, which twist. */
  limbOf(bone: number): number[] | undefined {
    const limb = [...(this.body?.arms ?? []), ...(this.body?.legs ?? [])].find(({ end }) => end === bone);
    return limb === undefined || limb.upper === limb.lower ? undefined : [limb.upper, limb.lower];
  }

  /** The lowest bone that carries some thighs and the body, or -1. */
  carrierOf(thighs: readonly number[]): number {
    const parents = thighs.map((thigh) => this.rig.bones[thigh].parent);
    const isOwn = this.body?.legs.some(({ upper }) => thighs.includes(upper));
    return this.tree.commonAncestor(isOwn && this.body ? [...parents, this.body.hips] : parents);
  }

  /** The chain in which some links take a bone's origin to a target, or with `tip` its far end. */
  chain(links: readonly number[], bone: number, tip: boolean): Chain {
    const key = [...links, bone, tip].join();
    const chain = this.chains.get(key) ?? this.measureChain(links, bone, tip);
    this.chains.set(key, chain);
    return chain;
  }

  foot(bone: number): Foot {
    const foot = this.feet.get(bone) ?? this.measureFoot(bone);
    this.feet.set(bone, foot);
    return foot;
  }

  /** Without an `axis` of its own, a bone looks with the direction that points forwards at rest. */
  gaze(bone: number, axis: Vector | undefined): Gaze {
    if (axis !== undefined) {
      return this.measureGaze(bone, axis);
    }
    const gaze = this.gazes.get(bone) ?? this.measureGaze(bone, this.inBone(bone, this.forwards));
    this.gazes.set(bone, gaze);
    return gaze;
  }

  private inBone(bone: number, direction: Vector): Vector {
    return toBone(this.rig, bone, direction);
  }

  private measureGaze(bone: number, axis: Vector): Gaze {
    const up = this.inBone(bone, this.up);
    return {
      bones: this.upwardsFrom(bone, RIG_LIMITS.chain),
      axis,
      // A bone that points along its own up has nothing to keep upright.
      up: Math.sin(vec3.angle(axis, up)) > 0.1 ? up : ORIGIN,
      near: NEAR * this.size,
    };
  }

  private measureChain(links: readonly number[], end: number, tip: boolean): Chain {
    const { rig, tree } = this;
    const beyond = tip ? farEndOf(rig, tree, end, () => this.fleshOf(end)) : ORIGIN;
    const joints = [...links.map((link) => tree.positions[link]), plus(tree.positions[end], beyond)];
    const [before, after] = [minus(joints[1], joints[0]), minus(joints[links.length], joints[1])];
    const usual = links.length > 1 ? usualFoldOf(rig, links[1], before, after) : ORIGIN;
    // With nothing to go by, a shin folds back and a forearm forwards. Outside a humanoid, what hangs down is a leg.
    const isArm = this.body?.arms.some(({ upper }) => upper === links[0]);
    const isLeg = !isArm && vec3.dot(unit(before), this.up) < -0.7;
    const fold = unit(this.inBone(links[0], plus(usual, this.forwards, isLeg ? -GUESS : GUESS)));
    return { links, end, tip: this.inBone(end, beyond), fold };
  }

  private measureFoot(bone: number): Foot {
    const { forwards, up } = this;
    const links = this.limbOf(bone) ?? this.upwardsFrom(bone, 3).slice(1).reverse();
    if (links.length < 2) {
      const reason = `the foot ${this.nameOf(bone)} needs two bones above it, for a thigh and a shin`;
      throw new CelworkError("invalid-argument", reason);
    }
    const [hip, knee, ankle] = [...links, bone].map((joint) => this.tree.positions[joint]);
    const length = vec3.distance(hip, knee) + vec3.distance(knee, ankle);
    const left = cross(up, forwards);
    const flesh = this.fleshOf(bone);
    // Without a mesh, it is of a person's proportions.
    const [heel, toe, inner, outer] = [minus(ORIGIN, forwards), forwards, left, minus(ORIGIN, left)].map(
      (way, index) =>
        flesh.length > 0
          ? Math.max(extentOf(flesh, way), 0.02 * length)
          : [0.07, 0.22, 0.05, 0.05][index] * length,
    );
    return {
      bone,
      // The kernel finds the ankle in the shin's space for each pose, since the foot need not hang from it.
      leg: { ...this.chain(links, bone, false), end: links[1] },
      ahead: this.inBone(bone, forwards),
      up: this.inBone(bone, up),
      outline: [-heel, toe, (inner + outer) / 2],
    };
  }

  /** The outermost vertices of a bone and of those below it, from its origin. */
  private fleshOf(bone: number): Vector[] {
    const { tree } = this;
    const hulls = this.hulls ?? hullsOf(tree);
    this.hulls = hulls;
    const rest = new Pose(this.rig.skeleton);
    return tree
      .subtree(bone)
      .flatMap((each) => hulls[each].map((vertex) => minus(vertexAt(rest, vertex), tree.positions[bone])));
  }
}

function bodyOf(tree: Hierarchy): Body | undefined {
  const { roles, missing } = recognise(tree);
  return missing.length === 0 ? new Body(tree, roles) : undefined;
}
