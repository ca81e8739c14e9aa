import { quat, vec3 } from "gl-matrix";
import type { RigClip } from "../data/rig-clip.js";
import type { Property, Track } from "../data/track.js";
import { findRoot } from "../find-root.js";
import type { Body } from "./body.js";
import { Ground } from "./ground.js";
import { keyTimesOf, overlay, trackOf } from "./keys.js";
import type { Link } from "./links.js";
import { plantFeet } from "./plant-feet.js";
import { type Point, tracksBetween } from "./pose.js";
import {
  across,
  aim,
  inverse,
  minus,
  ORIGIN,
  plus,
  type Rotation,
  rotate,
  times,
  type Vector,
} from "./vectors.js";

/** Poses one humanoid as another is posed, and records that as tracks. */
export class Retargeter {
  /** From the source's space to the target's. */
  readonly turn: Rotation;
  /** For distances along the ground, which go by the legs, so that a stride fits the way that is covered. */
  readonly scale: number;
  private readonly heightScale: number;
  private readonly grounds: readonly [source: Ground, target: Ground];
  private readonly restCentres: readonly [source: Vector, target: Vector];
  /** The bones that carry root motion. */
  private readonly roots: readonly [source: number, target: number];
  /** Hands and feet that do not hang from their limbs, and where each is held to its limb. */
  private readonly pins = new Map<number, Point>();
  private readonly order: readonly number[];
  /** The same, less the fingers, whose positions nothing needs. */
  private readonly placed: readonly number[];

  constructor(
    private readonly source: Body,
    private readonly target: Body,
    private readonly links: ReadonlyMap<number, Link>,
  ) {
    const { tree, arms, legs } = target;
    this.turn = times(target.facing, inverse(source.facing));
    this.scale = (legs[0].length + legs[1].length) / (source.legs[0].length + source.legs[1].length);
    this.restCentres = [source.centre, target.centre];
    this.grounds = [new Ground(source), new Ground(target)];
    this.heightScale = this.grounds[1].hipHeight / this.grounds[0].hipHeight;
    this.grounds[0].measureClips();
    this.roots = [rootOf(source), rootOf(target)];
    for (const { lower, end } of [...arms, ...legs]) {
      if (end !== undefined && !tree.isBelow(end, lower)) {
        this.pins.set(end, { bone: lower, offset: minus(tree.positions[end], tree.positions[lower]) });
      }
    }
    const late = new Set([...this.pins.keys()].flatMap((bone) => tree.subtree(bone)));
    const { order, bones } = tree.rig.skeleton;
    for (const bone of order) if (late.has(bones[bone].parent)) late.add(bone);
    this.order = order.toSorted((first, second) => Number(late.has(first)) - Number(late.has(second)));
    const hands = new Set(
      arms.flatMap(({ end }) => (end === undefined || this.pins.has(end) ? [] : tree.subtree(end).slice(1))),
    );
    this.placed = this.order.filter((bone) => !hands.has(bone));
  }

  tracksOf(clip: RigClip): Track[] {
    const { source, target, roots } = this;
    const keyed = new Set(clip.tracks.map(({ slot }) => slot));
    const isWhole = source.legs.some(({ lower }) =>
      source.tree.pathTo(lower).some((bone) => keyed.has(bone)),
    );
    const channels = this.channelsOf(keyed, isWhole);
    const keyTimes = keyTimesOf(clip, source.pose.turns.length);
    const values = channels.map(() => new Float32Array(keyTimes.length * 4));
    const sample = source.pose.sampler(clip);
    sample(0);
    const rootStart = source.pose.positions[roots[0]];
    // A capture starts wherever the actor stood, and is brought to the model's own place.
    const isAway =
      vec3.length(across(minus(source.centre, this.restCentres[0]), source.up)) > source.legs[0].length / 2;
    const origin = isAway && source.tree.rig.meshes.length === 0 ? source.centre : this.restCentres[0];
    keyTimes.forEach((time, key) => {
      sample(time);
      this.follow(
        this.onGround(minus(source.centre, origin)),
        this.onGround(minus(source.pose.positions[roots[0]], rootStart)),
      );
      for (let at = 0; at < channels.length; at++) {
        values[at].set(target.pose.keyOf(...channels[at]), key * 4);
      }
    });
    const tracks = channels.map(([bone, property], at) => trackOf(bone, property, keyTimes, values[at]));
    return overlay(isWhole ? tracksBetween(target.saved, target.tree.rig.skeleton) : [], tracks);
  }

  /** A clip that leaves the hips and legs alone is for a layer, so it goes on leaving alone all that it does not key. */
  private channelsOf(keyed: ReadonlySet<number>, isWhole: boolean): [number, Property][] {
    const { target, links } = this;
    const isAbove = (bone: number): boolean =>
      target.tree.pathTo(this.pins.get(bone)?.bone ?? -1).some(isTurned);
    const isTurned = (bone: number): boolean => {
      const { from = -1, to = from } = links.get(bone) ?? {};
      return isWhole || keyed.has(from) || keyed.has(to) || isAbove(bone);
    };
    const stiff = target.legs.filter(({ upper, lower }) => upper === lower).map(({ upper }) => upper);
    const moved = new Set([
      ...(isWhole ? [target.hips, this.roots[1], ...stiff] : []),
      ...[...this.pins.keys()].filter(isTurned),
    ]);
    return [
      ...[...links.keys()].filter(isTurned).map((bone): [number, Property] => [bone, "rotation"]),
      ...[...moved].map((bone): [number, Property] => [bone, "translation"]),
    ];
  }

  private onGround(way: Vector): Vector {
    return plus(ORIGIN, rotate(this.turn, across(way, this.source.up)), this.scale);
  }

  /** `way` is how far the hips have come along the ground, and `travel` the part of it that is root motion. */
  private follow(way: Vector, travel: Vector): void {
    const { source, target, links, turn, grounds } = this;
    const [from, { pose, up }] = [source.pose, target];
    for (const bone of this.order) {
      const link = links.get(bone);
      let next = pose.parentTurn(bone);
      if (link) {
        const own = from.turns[link.from];
        const mixed = link.share
          ? (quat.slerp([], own, from.turns[link.to ?? 0], link.share) as Rotation)
          : own;
        next = times(times(turn, mixed), link.align);
      }
      pose.turns[bone] = link?.aim
        ? aim(next, link.aim[0], rotate(turn, minus(from.at(link.aim[2]), from.at(link.aim[1]))))
        : next;
    }
    this.place(ORIGIN, travel);
    const height = grounds[0].heightOf(source.centre) * this.heightScale + grounds[1].level;
    const shift = minus(plus(plus(across(this.restCentres[1], up), way), up, height), target.centre);
    plantFeet(...grounds, ({ rise, slides }) => this.place(plus(shift, up, rise), travel, slides));
  }

  /** Works out every position from the turns. The hips are moved by `shift`, on top of the root's `travel`. */
  private place(shift: Vector, travel: Vector, slides = [0, 0]): void {
    const { pose, hips, legs, up } = this.target;
    for (const bone of this.placed) {
      const pin = this.pins.get(bone);
      if (!this.links.has(bone)) pose.turns[bone] = pose.parentTurn(bone);
      pose.place(bone);
      if (pin) pose.positions[bone] = pose.at(pin);
      if (bone === this.roots[1]) pose.positions[bone] = plus(pose.positions[bone], travel);
      if (bone === hips) pose.positions[bone] = plus(pose.positions[bone], shift);
      const slide = slides[legs.findIndex(({ upper }) => upper === bone)];
      if (slide) pose.positions[bone] = plus(pose.positions[bone], up, slide);
    }
  }
}

/** The bone that `rootMotion` uses already, so that old and new clips agree; or else the skeleton's top joint. */
function rootOf({ tree, hips, legs }: Body): number {
  const [found, path] = [findRoot(tree.rig), tree.pathTo(hips)];
  const moves = ({ slot, property, isConstant }: Track): boolean =>
    slot === found && property === "translation" && !isConstant;
  if (tree.rig.clips.some(({ tracks }) => tracks.some(moves))) {
    return path.includes(found) ? found : hips;
  }
  const top = path.find((bone) => tree.joints.has(bone)) ?? hips;
  const common = tree.commonAncestor([top, ...legs.flatMap(({ end }) => end ?? [])]);
  return common < 0 ? top : common;
}
