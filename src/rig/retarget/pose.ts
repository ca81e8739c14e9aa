import { mat3, vec3 } from "gl-matrix";
import type { RigClip } from "../data/rig-clip.js";
import type { Skeleton } from "../data/skeleton.js";
import { type Property, Track } from "../data/track.js";
import { decompose, identity } from "../data/transforms.js";
import {
  inverse,
  minus,
  NO_TURN,
  ORIGIN,
  plus,
  type Rotation,
  rotate,
  times,
  type Vector,
} from "./vectors.js";

/** A point that moves with a bone. The offset is in the model's space, at rest. */
export interface Point {
  readonly bone: number;
  readonly offset: Vector;
}

/** Converts between a bone's own transform and the model's space, with its parent at rest. */
export class BoneSpace {
  private readonly linear: mat3;
  private readonly inverted: mat3;
  private readonly parentTurn: Rotation;
  private readonly restTurn: Rotation;
  private readonly mirror: number;

  constructor({ bones, restWorlds }: Skeleton, bone: number) {
    const parent = [...(restWorlds[bones[bone].parent] ?? identity())];
    const { rotation, scale } = decompose(parent);
    this.linear = mat3.fromMat4([], parent);
    this.inverted = mat3.invert([], this.linear) ?? mat3.create();
    this.parentTurn = rotation;
    this.restTurn = [...bones[bone].rotation];
    this.mirror = scale[0] < 0 ? -1 : 1;
  }

  /** How far a rotation of its own turns it from rest, about the model's axes. */
  turnOf(rotation: Rotation): Rotation {
    const [x, y, z, w] = times(rotation, inverse(this.restTurn));
    const axis = rotate(this.parentTurn, [x, y * this.mirror, z * this.mirror]);
    return [axis[0], axis[1], axis[2], w];
  }

  /** The opposite of `turnOf`. */
  rotationFor(turn: Rotation): Rotation {
    const [x, y, z] = rotate(inverse(this.parentTurn), turn);
    return times([x, y * this.mirror, z * this.mirror, turn[3]], this.restTurn);
  }

  /** The way from its parent that a translation of its own stands for. */
  offsetOf(translation: Vector): Vector {
    return vec3.transformMat3([], translation, this.linear) as Vector;
  }

  /** The opposite of `offsetOf`. */
  translationFor(offset: Vector): Vector {
    return vec3.transformMat3([], offset, this.inverted) as Vector;
  }
}

/**
 * A skeleton's pose in the model's space. Each bone's turn counts from its rest pose, so the axes that a tool gave
 * the bone do not matter. Scale stays as it is at rest.
 */
export class Pose {
  readonly spaces: readonly BoneSpace[];
  /** From each bone's parent to the bone, at rest. */
  readonly offsets: readonly Vector[];
  readonly turns: Rotation[];
  readonly positions: Vector[];

  /** `saved` is the rig's own skeleton, where this one rests in another pose. Clips leave unkeyed bones as it has them. */
  constructor(
    private readonly skeleton: Skeleton,
    private readonly saved = skeleton,
  ) {
    const { bones, restWorlds } = skeleton;
    this.spaces = bones.map((_, bone) => new BoneSpace(skeleton, bone));
    this.offsets = bones.map(({ translation }, bone) => this.spaces[bone].offsetOf([...translation]));
    this.turns = bones.map(() => NO_TURN);
    this.positions = restWorlds.map((world) => world.slice(12, 15));
  }

  /** Gives a function that takes up the clip's pose at a time. */
  sampler(clip: RigClip): (time: number) => void {
    const whole = { ...clip, tracks: [...tracksBetween(this.skeleton, this.saved), ...clip.tracks] };
    const [rotations, translations] = [tracksOf(whole, "rotation"), tracksOf(whole, "translation")];
    const value = [0, 0, 0, 0];
    return (time) => {
      for (const bone of this.skeleton.order) {
        const [space, rotation, translation] = [this.spaces[bone], rotations[bone], translations[bone]];
        const turn = this.parentTurn(bone);
        this.turns[bone] = rotation ? times(turn, space.turnOf(rotation.valueAt(time, value))) : turn;
        this.place(bone, translation && space.offsetOf(translation.valueAt(time, value)));
      }
    };
  }

  parentTurn(bone: number): Rotation {
    return this.turns[this.skeleton.bones[bone].parent] ?? NO_TURN;
  }

  /** Puts a bone where its parent takes it. */
  place(bone: number, offset = this.offsets[bone]): void {
    const { parent } = this.skeleton.bones[bone];
    this.positions[bone] = parent < 0 ? offset : this.at({ bone: parent, offset });
  }

  at({ bone, offset }: Point): Vector {
    return plus(this.positions[bone], rotate(this.turns[bone], offset));
  }

  /** What a key holds for a bone in this pose. */
  keyOf(bone: number, property: Property): number[] {
    const undo = inverse(this.parentTurn(bone));
    const from = this.positions[this.skeleton.bones[bone].parent] ?? ORIGIN;
    return property === "rotation"
      ? this.spaces[bone].rotationFor(times(undo, this.turns[bone]))
      : this.spaces[bone].translationFor(rotate(undo, minus(this.positions[bone], from)));
  }
}

/** Constant tracks that take a skeleton from one rest pose to another. */
export function tracksBetween(from: Skeleton, to: Skeleton): Track[] {
  return (from === to ? [] : to.bones).flatMap((own, bone) =>
    (["rotation", "translation"] as const).flatMap((property) => {
      const [x, y, z, w = 0] = own[property];
      return own[property].every((value, at) => Math.abs(value - from.bones[bone][property][at]) < 1e-5)
        ? []
        : new Track(bone, property, "linear", Float64Array.of(0), Float32Array.of(x, y, z, w));
    }),
  );
}

/** A clip's tracks for one property, by slot. */
export function tracksOf(clip: RigClip, property: Property): (Track | undefined)[] {
  const tracks: Track[] = [];
  for (const track of clip.tracks) {
    if (track.property === property) tracks[track.slot] = track;
  }
  return tracks;
}
