import { vec3 } from "gl-matrix";
import type { Body } from "./body.js";
import type { Vertex } from "./hulls.js";
import { ORIGIN, rotate, type Vector } from "./vectors.js";

/** A point that may touch the ground, and its level when it does. */
interface Contact {
  readonly vertex: Vertex;
  floor: number;
}

const SAMPLES = 240;

/** Measures how far a body is above its ground, in its present pose. Make it while the body is at rest. */
export class Ground {
  /** Along the body's up axis. */
  level: number;
  /** Of the hip joints above the soles, at rest. */
  readonly hipHeight: number;
  /** Each foot and all that hangs from it, parents first. */
  readonly footBones: readonly number[][];
  private readonly feet: Contact[][];
  private readonly restDepths: readonly number[];
  private readonly trunk: Contact[];
  /** Whether the rest pose stands on the plane through the origin. */
  readonly isGrounded: boolean;
  private readonly hasSoles: boolean;

  constructor(readonly body: Body) {
    const { tree, hulls, legs, arms, hips } = body;
    const { skeleton } = tree.rig;
    const parts: number[] = [];
    const tops = [...legs.map(({ end, lower }) => end ?? lower), hips, ...arms.map(({ upper }) => upper)];
    for (const bone of skeleton.order) {
      parts[bone] = tops.includes(bone) ? tops.indexOf(bone) : parts[skeleton.bones[bone].parent];
    }
    const bonesOf = (part: number): number[] => skeleton.order.filter((bone) => parts[bone] === part);
    this.footBones = [0, 1].map(bonesOf);
    this.hasSoles = this.footBones.every((bones) => bones.some((bone) => hulls[bone].length > 0));
    const [left, right, trunk] = [0, 1, 2].map((part) => {
      const joints = bonesOf(part).map((bone) => ({ bone, offset: ORIGIN }));
      const points = part < 2 && legs[part].end === undefined ? [legs[part].tip] : joints;
      const vertices = this.hasSoles
        ? bonesOf(part).flatMap((bone) => hulls[bone])
        : points.map((point) => [{ ...point, weight: 1 }]);
      return vertices.map((vertex) => ({ vertex, floor: 0 }));
    });
    [this.feet, this.trunk] = [[left, right], trunk];
    const [sole, hip] = [this.lowest(this.feet.flat()), vec3.dot(body.centre, body.up)];
    this.isGrounded = sole > -0.05 * hip && sole < (this.hasSoles ? 0.05 : 0.25) * hip;
    this.level = this.isGrounded ? 0 : sole;
    this.restDepths = [0, 1].map((side) => this.depthOf(side));
    this.hipHeight = hip - this.level;
    for (const contact of trunk) contact.floor = this.level;
    // With no mesh, each joint of a foot is as high as it is at rest when the foot is down.
    for (const contact of this.feet.flat())
      contact.floor = this.hasSoles ? this.level : this.levelOf(contact);
  }

  heightOf(point: Vector): number {
    return vec3.dot(point, this.body.up) - this.level;
  }

  /** Of a foot's lowest point. */
  footHeight(side: number): number {
    return this.lowest(this.feet[side]);
  }

  /** How much further below its ankle a foot reaches than it does at rest. */
  tiltDepth(side: number): number {
    return this.depthOf(side) - this.restDepths[side];
  }

  /** Of the lowest point of the trunk, the head and the legs. */
  get trunkHeight(): number {
    return this.lowest(this.trunk);
  }

  /**
   * Finds the ground from the levels at which the feet stay in the body's own clips. Motion capture needs this:
   * its rest pose may be anywhere, and its floor is seldom exact.
   */
  measureClips(): void {
    const { pose, tree, legs } = this.body;
    if (this.hasSoles && this.isGrounded) {
      return;
    }
    const contacts = this.feet.flat();
    const groups = this.hasSoles ? [contacts] : contacts.map((contact) => [contact]);
    const heights = groups.map((): number[] => []);
    for (const clip of tree.rig.clips) {
      const [sample, count] = [pose.sampler(clip), Math.min(Math.ceil(clip.duration / 30), SAMPLES)];
      for (let step = 0; step <= count; step++) {
        sample((clip.duration * step) / (count || 1));
        for (const [at, group] of groups.entries()) heights[at].push(this.lowest(group));
      }
    }
    const { length } = legs[0];
    const shifts = heights.map((all) => {
      const low = all.sort((a, b) => a - b)[Math.floor(all.length / 20)];
      return all[all.findLastIndex((height) => height <= low + 0.02 * length) >> 1];
    });
    // Feet that never come near a known ground are in the air, or in water.
    if (!this.isGrounded || shifts.some((shift) => Math.abs(shift) < 0.08 * length)) {
      const least = Math.min(...shifts);
      for (const [at, group] of groups.entries()) {
        for (const contact of group) contact.floor += Math.min(shifts[at], least + 0.08 * length);
      }
      this.level += least;
      for (const contact of this.trunk) contact.floor = this.level;
    }
  }

  private depthOf(side: number): number {
    const { pose, legs, up } = this.body;
    return (
      vec3.dot(pose.at(legs[side].tip), up) -
      Math.min(...this.feet[side].map((contact) => this.levelOf(contact)))
    );
  }

  private levelOf({ vertex }: Contact): number {
    const { pose, up } = this.body;
    let level = 0;
    for (const { bone, offset, weight } of vertex) {
      const from = pose.positions[bone];
      const way = rotate(pose.turns[bone], offset);
      level +=
        weight * ((from[0] + way[0]) * up[0] + (from[1] + way[1]) * up[1] + (from[2] + way[2]) * up[2]);
    }
    return level;
  }

  private lowest(contacts: readonly Contact[]): number {
    return contacts.reduce(
      (least, contact) => Math.min(least, this.levelOf(contact) - contact.floor),
      Infinity,
    );
  }
}
