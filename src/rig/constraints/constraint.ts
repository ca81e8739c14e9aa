import { finite } from "../../base/arguments.js";
import { clamp } from "../../base/geometry.js";
import type { Numbers } from "../data/spec.js";
import type { Property } from "../data/track.js";
import type { Poser } from "../kernel/poser.js";
import type { RigConstraint } from "./options.js";

/** Constraints apply stage by stage, so that a hand or a head aims from where the feet have put the body. */
export const Stage = { Bones: 0, Feet: 1, Aims: 2 } as const;

export type Change = readonly [bone: number, property: Property];

export const RADIANS = Math.PI / 180;

/** Each kind writes one of the records of `kernels/rig/constraint-records.ts`, and has the kernel apply it. */
export abstract class Constraint implements RigConstraint {
  abstract readonly stage: number;
  /** What it may change in the pose. */
  abstract readonly changes: readonly Change[];
  /** Takes it off its character. */
  leave: (() => void) | undefined = undefined;
  private ownWeight = 1;

  get weight(): number {
    return this.ownWeight;
  }

  set weight(weight: number) {
    this.ownWeight = clamp(finite(weight, "weight"), 0, 1);
  }

  /** Whether it follows a player on a socket. */
  get followsPose(): boolean {
    return false;
  }

  dispose(): void {
    this.leave?.();
    this.leave = undefined;
  }

  /** Copies the game's vectors. That may pose other characters, so it comes before this one's pose is begun. */
  read(_inputs: Float64Array<ArrayBuffer>, _at: number): void {}

  /** Changes the pose that the poser has sampled, by what `read` copied. `matrix` is the character's place in the world. */
  abstract apply(poser: Poser, inputs: Float64Array, from: number, matrix: Numbers): void;
}
