import { RIG_LIMITS } from "../data/checks.js";

/** Room for the game's vectors of one constraint: three, of four numbers each. */
export const INPUTS = 12;
/** The places at which the ground is asked for each foot. */
export const PROBES = 4;

/** The numbers that constraints need during a pose. A rig's players share them, so that a crowd stays in the cache. */
export class ConstraintScratch {
  /** True while a ground function runs. One that casts a ray at characters poses them, which must not call it again. */
  isAskingGround = false;
  /** In the world: x, y and z of each probe of each foot. The ground's height replaces y. */
  readonly probes = new Float64Array(RIG_LIMITS.feet * PROBES * 3);
  /** The game's code may ask for a pose during another, and each needs inputs of its own. */
  private readonly inputs: Float64Array<ArrayBuffer>[] = [];
  private depth = 0;

  enter(): Float64Array<ArrayBuffer> {
    this.inputs[this.depth] ??= new Float64Array(RIG_LIMITS.constraints * INPUTS);
    return this.inputs[this.depth++];
  }

  exit(): void {
    this.depth--;
  }
}
