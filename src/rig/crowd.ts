import { knownOptions, whole } from "../base/arguments.js";
import { CelworkError, plural } from "../base/errors.js";
import { CHANGED } from "../playback/rows.js";
import { takeChange } from "./character.js";
import { CompiledRig } from "./compiled-rig.js";
import { RIG_LIMITS } from "./data/checks.js";
import { RigClock } from "./rig-clock.js";
import type { RigData } from "./rig-data.js";
import { RigPlayer, type RigPlayerOptions } from "./rig-player.js";

/** How large a crowd is. */
export interface CrowdOptions {
  /** The most characters that it can hold, 1 or more. Its buffers are made for that many. */
  readonly capacity: number;
}

/**
 * Characters of one rig on one clock, posed into one buffer that is ready for a GPU.
 *
 * @example
 * const crowd = new Crowd(knight, { capacity: 1000 });
 * crowd.add().play("Walking_A");
 * crowd.update(performance.now());
 */
export class Crowd {
  /** The data that all of its characters play. */
  readonly rig: RigData;
  /** The most characters that it can hold. */
  readonly capacity: number;
  /** @internal */
  readonly clock = new RigClock((index) => this.vacate(index));
  /**
   * By their `index`. One that leaves leaves a gap.
   * @internal
   */
  readonly members: (RigPlayer | undefined)[] = [];
  /**
   * Whether a program has had its arrays. It may have kept them, so every update fills them from then on.
   * @internal
   */
  isRead = false;
  /** Whether the latest update left posing to the meshes that draw it. */
  private isBehind = false;
  private readonly matrices: Float32Array<ArrayBuffer>;
  private readonly weights: Float32Array<ArrayBuffer>;
  private living = 0;
  /** No place before this one is free. */
  private firstFree = 0;

  /** It is empty, and has buffers for `capacity` characters. */
  constructor(rig: RigData, options: CrowdOptions) {
    // This refuses anything but a rig.
    this.rig = CompiledRig.of(rig).rig;
    knownOptions(options, ["capacity"]);
    this.capacity = whole(options.capacity, "capacity", 1);
    const most = Math.floor(RIG_LIMITS.bytes / Math.max(rig.matrixCount * 64 + rig.morphCount * 4, 1024));
    if (this.capacity > most) {
      throw new CelworkError(
        "limit-exceeded",
        `a crowd of this rig can hold at most ${plural(most, "character")}; use several`,
      );
    }
    this.matrices = new Float32Array(this.capacity * rig.matrixCount * 16);
    this.weights = new Float32Array(this.capacity * rig.morphCount);
  }

  /**
   * As of the latest update: `rig.matrixCount` column-major matrices in world space for each character, at its
   * `index`. A free place is all zeros, so it draws nothing. It is the same array for the crowd's whole life.
   *
   * A `CrowdMesh` does without it. Once it has been read, every update poses every character that changed, in view or
   * not. To ask about a few, use their players.
   */
  get skinMatrices(): Float32Array<ArrayBuffer> {
    this.startFilling();
    return this.matrices;
  }

  /** Likewise, `rig.morphCount` weights for each character. */
  get morphWeights(): Float32Array<ArrayBuffer> {
    this.startFilling();
    return this.weights;
  }

  /** How many characters it has. */
  get count(): number {
    return this.living;
  }

  /** One more than the highest `index` in use: the number of instances to draw. */
  get extent(): number {
    return this.members.length;
  }

  /** In the order of their `index`. */
  get players(): readonly RigPlayer[] {
    return this.members.filter((player) => player !== undefined);
  }

  /** Adds a character in the lowest free place. Its `dispose` frees that again. */
  add(options?: RigPlayerOptions): RigPlayer {
    if (this.living === this.capacity) {
      const reason = `the crowd is full with ${plural(this.capacity, "character")}; dispose of one, or give it more capacity`;
      throw new CelworkError("limit-exceeded", reason);
    }
    const player = new RigPlayer(this.rig, options);
    while (this.members[this.firstFree] !== undefined) {
      this.firstFree++;
    }
    this.members[this.firstFree] = player;
    player.join(this.clock, this.firstFree);
    this.living++;
    return player;
  }

  /**
   * Moves every character to a time, in milliseconds on any clock, delivers their events, and poses those that changed.
   * If listeners or constraints throw, the update is completed and then the first of their errors is thrown.
   */
  update(time: number): void {
    this.isBehind = !this.isRead && this.clock.changeLogs.length > 0;
    this.clock.update(time, this.poseAll);
  }

  /** Disposes of all of its characters. New ones can be added afterwards. */
  dispose(): void {
    for (const player of this.players.toReversed()) {
      player.dispose();
    }
  }

  private startFilling(): void {
    this.isRead = true;
    if (this.isBehind) {
      this.isBehind = false;
      const failures: unknown[] = [];
      this.poseAll(failures);
      if (failures.length > 0) {
        throw failures[0];
      }
    }
  }

  private readonly poseAll = (failures: unknown[]): void => {
    if (this.isBehind) {
      return;
    }
    const { members } = this;
    const { matrixCount, morphCount } = this.rig;
    for (let index = 0; index < members.length; index++) {
      const player = members[index];
      if (player !== undefined && takeChange(player, this.clock)) {
        // Constraints run the game's code, which may throw or dispose of the player.
        try {
          const results = player.poseSkin();
          if (members[index] === player) {
            this.matrices.set(results.skinMatrices, index * matrixCount * 16);
            if (morphCount > 0) {
              this.weights.set(results.morphWeights, index * morphCount);
            }
          }
        } catch (error) {
          failures.push(error);
        }
      }
    }
  };

  private vacate(index: number): void {
    const { members } = this;
    const { matrixCount, morphCount } = this.rig;
    this.matrices.fill(0, index * matrixCount * 16, (index + 1) * matrixCount * 16);
    this.weights.fill(0, index * morphCount, (index + 1) * morphCount);
    members[index] = undefined;
    this.clock.log(index, CHANGED);
    while (members.length > 0 && members[members.length - 1] === undefined) {
      members.pop();
    }
    this.firstFree = Math.min(this.firstFree, index);
    this.living--;
  }
}
