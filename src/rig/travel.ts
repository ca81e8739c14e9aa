import { mat3, vec3 } from "gl-matrix";
import { nowOf, type Playhead } from "../playback/playhead.js";
import type { PlayableClip } from "./compiled-rig.js";
import type { RootMotion } from "./root-motion.js";

/** The way that a character with root motion has come in the latest update. */
export class Travel {
  /** In the model's space, and up to which time. */
  private readonly moved = [0, 0, 0];
  private movedUntil: number;
  /** The part of the way, in the world, that came before a listener turned or scaled it. */
  private kept: number[] | undefined = undefined;

  /** `matrix` is the character's transform, which it changes in place. */
  constructor(
    readonly root: RootMotion,
    private readonly head: Playhead<PlayableClip>,
    private readonly matrix: Float64Array,
  ) {
    this.movedUntil = nowOf(head);
  }

  /** Turned and scaled by the character's transform. */
  get way(): [number, number, number] {
    this.catchUp();
    const [x, y, z] = vec3.transformMat3([], this.moved, mat3.fromMat4([], [...this.matrix]));
    const [keptX, keptY, keptZ] = this.kept ?? [0, 0, 0];
    return [x + keptX + 0, y + keptY + 0, z + keptZ + 0];
  }

  /** Starts on an update. */
  begin(): void {
    this.moved.fill(0);
    this.kept = undefined;
    this.countFromNow();
  }

  /** What lies before the first update on a clock is not travelled, however long ago the clip is said to have started. */
  countFromNow(): void {
    this.movedUntil = nowOf(this.head);
  }

  /** Counts the way so far, so that a listener's command affects only the rest of the update. */
  catchUp(): void {
    const { clock } = this.head;
    if (clock?.isUpdating && !Number.isNaN(this.movedUntil)) {
      this.root.addTravel(this.moved, this.head, this.movedUntil, clock.now);
      this.movedUntil = clock.now;
    }
  }

  /** Comes before a change of the transform. */
  keep(): void {
    if (this.head.clock?.isUpdating) {
      this.kept = this.way;
      this.moved.fill(0);
    }
  }
}
