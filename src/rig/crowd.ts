import { knownOptions, whole } from "../base/arguments.js";
import { CelworkError, plural } from "../base/errors.js";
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
  /**
   * As of the latest update: `rig.matrixCount` column-major matrices in world space for each character, at its
   * `index`. A free place is all zeros, so it draws nothing. It is the same array for the crowd's whole life.
   */
  readonly skinMatrices: Float32Array<ArrayBuffer>;
  /** Likewise, `rig.morphCount` weights for each character. */
  readonly morphWeights: Float32Array<ArrayBuffer>;
  private readonly clock = new RigClock((index) => this.vacate(index));
  /** By their `index`. One that leaves leaves a gap. */
  private readonly members: (RigPlayer | undefined)[] = [];
  private living = 0;
  /** No place before this one is free. */
  private firstFree = 0;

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
    this.skinMatrices = new Float32Array(this.capacity * rig.matrixCount * 16);
    this.morphWeights = new Float32Array(this.capacity * rig.morphCount);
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
    this.clock.update(time, this.poseAll);
  }

  /** Disposes of all of its characters. New ones can be added afterwards. */
  dispose(): void {
    for (const player of this.players.toReversed()) {
      player.dispose();
    }
  }

  private readonly poseAll = (failures: unknown[]): void => {
    const { members } = this;
    const { matrixCount, morphCount } = this.rig;
    for (let index = 0; index < members.length; index++) {
      const player = members[index];
      if (player !== undefined && takeChange(player, this.clock)) {
        // Constraints run the game's code, which may throw or dispose of the player.
        try {
          const results = player.pose();
          if (members[index] === player) {
            this.skinMatrices.set(results.skinMatrices, index * matrixCount * 16);
            if (morphCount > 0) {
              this.morphWeights.set(results.morphWeights, index * morphCount);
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
    this.skinMatrices.fill(0, index * matrixCount * 16, (index + 1) * matrixCount * 16);
    this.morphWeights.fill(0, index * morphCount, (index + 1) * morphCount);
    members[index] = undefined;
    while (members.length > 0 && members[members.length - 1] === undefined) {
      members.pop();
    }
    this.firstFree = Math.min(this.firstFree, index);
    this.living--;
  }
}
