import { quat, vec3 } from "gl-matrix";
import { FINGERS, fingerRoles, type HumanoidBones, SIDES } from "../data/humanoid-map.js";
import { best, type Hierarchy } from "./hierarchy.js";
import { hullsOf, type Vertex, vertexAt } from "./hulls.js";
import { type Point, Pose } from "./pose.js";
import {
  across,
  aim,
  cross,
  DEGREE,
  inverse,
  meanOf,
  minus,
  ORIGIN,
  plus,
  type Rotation,
  roll,
  rotate,
  unit,
  type Vector,
  Y_AXIS,
} from "./vectors.js";

/** An arm or a leg. */
export interface Limb {
  readonly upper: number;
  /** The same as `upper`, in a limb of one bone. */
  readonly lower: number;
  /** The hand or the foot. */
  readonly end: number | undefined;
  /** The wrist or the ankle. */
  readonly tip: Point;
  /** From `upper` to `lower`, and from there to the tip, at rest. Both are the whole way in a limb of one bone. */
  readonly bones: readonly [Vector, Vector];
  readonly length: number;
}

const FORWARD = [0, 0, 1];
const AXES = [[1, 0, 0], Y_AXIS, FORWARD].flatMap((axis) => [axis, minus(ORIGIN, axis)]);

/** A humanoid's parts and measures, from its rest pose. Pairs have the left one first. */
export class Body {
  readonly pose: Pose;
  readonly arms: readonly Limb[];
  readonly legs: readonly Limb[];
  /** The bone that carries both legs and the trunk. */
  readonly hips: number;
  /** From the hips to the bone that carries the arms, and from that to the head. */
  readonly spine: readonly number[];
  readonly neck: readonly number[];
  readonly up: Vector;
  /** Takes a body that faces +z, with y up, to where this one faces. */
  readonly facing: Rotation;
  /** Whether its trunk is above its legs, and not before them as an animal's is. */
  readonly isUpright: boolean;
  /** For each bone of a limb, the turn that takes it from rest to a T pose which faces +z. */
  readonly toTPose = new Map<number, Rotation>();
  private madeHulls: readonly Vertex[][] | undefined = undefined;

  constructor(
    readonly tree: Hierarchy,
    readonly roles: HumanoidBones,
    /** The rig's own skeleton, where `tree` rests in another pose. */
    readonly saved = tree.rig.skeleton,
  ) {
    const { positions } = tree;
    this.pose = new Pose(tree.rig.skeleton, saved);
    this.arms = SIDES.map((side) => this.limb(side, "Arm", "Hand"));
    this.legs = SIDES.map((side) => this.limb(side, "Leg", "Foot"));
    const chest = tree.commonAncestor(this.arms.map(({ upper }) => upper));
    const fork = tree.commonAncestor([chest, ...this.legs.map(({ upper }) => upper)]);
    const { hips = -1, head = -1 } = roles;
    this.hips = tree.isBelow(fork, hips) ? hips : fork;
    this.spine = tree.chain(this.hips, chest);
    this.neck = tree.chain(chest, head);

    const [shoulders, thighs] = [this.arms, this.legs].map((pair) =>
      pair.map(({ upper }) => positions[upper]),
    );
    const ankles = this.legs.map(({ tip }) => this.pose.at(tip));
    const [trunk, stance] = [minus(meanOf(shoulders), meanOf(thighs)), minus(meanOf(thighs), meanOf(ankles))];
    this.up = nearestAxis(plus(trunk, stance));
    const [left, ...others] = [thighs, shoulders, ankles].map(([one, other]) =>
      across(minus(one, other), this.up),
    );
    this.isUpright =
      vec3.angle(trunk, stance) < 60 * DEGREE &&
      vec3.angle(left, others[0]) < 80 * DEGREE &&
      this.legs.every(({ length }) => length > 0);
    // A rest pose that is not symmetric is a frame of some clip, in which the hips may be turned aside.
    const axis = nearestAxis(left);
    const isAside =
      vec3.angle(left, axis) < 4 * DEGREE || others.some((line) => vec3.angle(left, line) > 5 * DEGREE);
    const side = isAside ? axis : unit(left);
    this.facing = quat.normalize(
      [],
      quat.fromMat3([], [...side, ...this.up, ...cross(side, this.up)]),
    ) as Rotation;
    SIDES.forEach((name, index) => void this.straightenSide(name, index));
  }

  /** Made on demand, since it goes over every vertex. */
  get hulls(): readonly Vertex[][] {
    this.madeHulls ??= hullsOf(this.tree);
    return this.madeHulls;
  }

  /** Midway between the hip joints, in the present pose. */
  get centre(): Vector {
    return meanOf(this.legs.map(({ upper }) => this.pose.positions[upper]));
  }

  private limb(side: string, kind: string, endRole: string): Limb {
    const { tree, roles, pose } = this;
    const { positions } = tree;
    const upper = roles[`${side}Upper${kind}`] as number;
    const [lower, end] = [roles[`${side}Lower${kind}`] ?? upper, roles[side + endRole]];
    const wrist = tree
      .chain(lower, end ?? -1)
      .find((bone) => /wrist/i.test(tree.rig.skeleton.bones[bone].name));
    const wayTo = (bone: number): Vector => minus(positions[bone], positions[lower]);
    const last = wrist ?? end ?? best(tree.childrenOf(lower), (bone) => vec3.length(wayTo(bone)));
    // With no bone to mark its end, the limb reaches twice as far as the middle of its flesh.
    const flesh = (last === undefined ? this.hulls[lower] : []).map((vertex) =>
      minus(vertexAt(pose, vertex), positions[lower]),
    );
    const offset = [0, 1, 2].map((axis) => {
      const along = flesh.map((point) => point[axis]);
      return Math.min(...along) + Math.max(...along) || 0;
    });
    // A leg's flesh includes its foot, which must not tilt it.
    const down = nearestAxis(offset);
    const reach = kind === "Leg" ? plus(ORIGIN, down, vec3.dot(offset, down)) : offset;
    const tip = last === undefined ? { bone: lower, offset: reach } : { bone: last, offset: ORIGIN };
    const [first, second] = [
      minus(positions[lower], positions[upper]),
      minus(pose.at(tip), positions[lower]),
    ];
    const length = vec3.length(first) + vec3.length(second);
    return { upper, lower, end, tip, bones: [upper === lower ? second : first, second], length };
  }

  private straightenSide(side: string, index: number): void {
    const { tree, roles, toTPose } = this;
    const [arm, leg] = [this.arms[index], this.legs[index]];
    const outward = [index ? -1 : 1, 0, 0];
    const way = (from: number, to: number): Vector => minus(tree.positions[to], tree.positions[from]);
    const forearm = this.straighten(arm, outward, FORWARD);
    this.straighten(leg, [0, -1, 0], [0, 0, -1]);

    // The palm faces down, with the fingers straight out.
    const fingers = FINGERS.map((finger) => fingerRoles(finger).flatMap((role) => roles[side + role] ?? []));
    const knuckles = fingers.slice(1).flatMap((chain) => chain.slice(0, 1));
    let palm = forearm;
    if (arm.end !== undefined) {
      palm = aim(palm, meanOf(knuckles.map((bone) => way(arm.end as number, bone))), outward);
      palm =
        knuckles.length < 3
          ? palm
          : roll(palm, way(knuckles.at(-1) ?? 0, knuckles[0]), FORWARD, outward, 170 * DEGREE);
      toTPose.set(arm.end, palm);
    }
    fingers.forEach((chain, finger) => {
      chain.reduce((before, bone, at) => {
        const next = chain[at + 1] ?? tree.childrenOf(bone)[0] ?? bone;
        const turn = aim(before, way(bone, next), finger === 0 ? plus(outward, [0, -0.5, 0.6]) : outward);
        toTPose.set(bone, turn);
        return turn;
      }, palm);
    });

    // A model stands on flat feet. Motion capture has no mesh, and its feet may be rolled out with splayed legs.
    if (tree.rig.meshes.length === 0) {
      const level = inverse(this.facing);
      const splay = across(rotate(level, plus(...leg.bones)), FORWARD);
      const turn = aim(level, rotate(this.facing, splay), [0, -1, 0]);
      const isSplayed = vec3.angle(splay, [0, -1, 0]) > 12 * DEGREE;
      for (const bone of isSplayed && leg.end !== undefined ? tree.subtree(leg.end) : [])
        toTPose.set(bone, turn);
    }
  }

  /** `bend` is the way that its joint bends. Gives the turn of its lower bone. */
  private straighten({ upper, lower, bones }: Limb, along: Vector, bend: Vector): Rotation {
    let turn = aim(inverse(this.facing), bones[0], along);
    if (vec3.angle(...bones) > 25 * DEGREE) {
      turn = roll(turn, bones[1], bend, along, 75 * DEGREE);
    }
    this.toTPose.set(upper, turn);
    turn = aim(turn, bones[1], along);
    this.toTPose.set(lower, turn);
    return turn;
  }
}

function nearestAxis(direction: Vector): Vector {
  return best(AXES, (axis) => vec3.dot(axis, direction)) ?? Y_AXIS;
}
