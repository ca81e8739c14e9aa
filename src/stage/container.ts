import { atLeastZero, knownOptions, refuse } from "../base/arguments.js";
import { CelworkError } from "../base/errors.js";
import type { AnimationNames, PlayableData } from "../model/playable-data.js";
import type { PlayOptions } from "../playback/cue.js";
import { DISPOSED } from "../playback/playhead.js";
import { disposeWhenOver } from "./effects.js";
import { Player } from "./player.js";
import { PLAYER_OPTIONS, type PlayerOptions } from "./player-options.js";
import { isWithin, reparent } from "./reparent.js";
import { holdFor, release } from "./retiming.js";
import type { Scene } from "./scene.js";
import type { Space } from "./space.js";

/** Where an effect is put, and how it plays. `repeat` is 1 by default, also for a clip that loops. */
export interface SpawnOptions<Skin extends string = string>
  extends PlayerOptions<Skin>,
    Pick<PlayOptions, "repeat" | "direction" | "startTime"> {}

/** What a `Stage` and a `Group` have in common: they hold players and groups, on a clock of their own. */
export abstract class Container {
  /** @internal */
  abstract readonly space: Space<Player>;
  /** @internal */
  abstract readonly scene: Scene<Player> | undefined;

  /** Whether, among its members of equal `z`, the one with the greater `y` is drawn on top. Default false. */
  get sortByY(): boolean {
    return this.space.sortsByY;
  }

  set sortByY(sortByY: boolean) {
    if (Boolean(sortByY) !== this.sortByY) {
      this.space.sortsByY = Boolean(sortByY);
      this.scene?.noteSorting();
    }
  }

  /** Multiplies the pace of all that it holds: clips, paths, movers and flashes. 0 or more. Default 1. */
  get speed(): number {
    return this.space.clock.speed;
  }

  set speed(speed: number) {
    if (atLeastZero(speed, "speed") !== this.speed) {
      this.space.clock.speed = speed;
      this.space.clocks.ring();
    }
  }

  /** Whether `pause` holds it. A `pauseFor`, or a pause further up, does not count. */
  get paused(): boolean {
    return this.space.clock.isPaused;
  }

  /** Holds all that it holds, until `resume`. */
  pause(): void {
    if (!this.paused) {
      this.space.clock.isPaused = true;
      this.space.clocks.ring();
    }
  }

  /** Ends a `pause`, and any `pauseFor`. */
  resume(): void {
    this.space.clock.isPaused = false;
    release(this.space.clocks);
  }

  /** A hit-stop: holds it for so many milliseconds of the clock above it. Of two at once, the later end counts. */
  pauseFor(duration: number): void {
    holdFor(this.space.clocks, duration, this.scene?.now ?? NaN);
    this.space.clocks.ring();
  }

  /**
   * Puts a player or a group on top of those with the same `z`, taking it from wherever it was, and returns it.
   * An attached player goes wherever its parent does, and needs no adding.
   */
  add<Added extends Player | Container>(added: Added): Added {
    const member = memberOf(added) ?? refuse("what is added", "a Player or a Group", added);
    for (const { flags, extras } of [member, this.space.node ?? member]) {
      if (flags & DISPOSED && extras?.contents !== undefined) {
        throw new CelworkError("disposed", "this group was disposed; make a new one");
      }
    }
    member.checkAlive();
    if (member.parent === undefined) {
      reparent<Player>(member, this.scene, this.space);
    }
    return added;
  }

  /**
   * Returns whether it held that player or group, at any depth. A player leaves its socket, takes what is attached to
   * it along, and can be added again.
   */
  remove(removed: Player | Container): boolean {
    const member = memberOf(removed);
    if (member === undefined || !isWithin(member.space, this.space)) {
      return false;
    }
    member.detach();
    reparent<Player>(member, undefined, undefined);
    return true;
  }

  /**
   * Plays an effect once, and disposes of its player when that is over. Default: the data's default clip.
   * @example stage.spawn(effects, "spark", { x: enemy.x, y: enemy.y });
   */
  spawn<Names extends AnimationNames>(
    data: PlayableData<Names>,
    clip?: Names["clip"],
    options: SpawnOptions<Names["skin"]> = {},
  ): Player<Names> {
    knownOptions(options, [...PLAYER_OPTIONS, "repeat", "direction", "startTime"]);
    const { repeat = 1, direction, startTime, ...playerOptions } = options;
    const player = new Player(data, playerOptions);
    // Playing it first has it refuse bad options before anything is added.
    player.play(clip, { repeat, direction, startTime });
    disposeWhenOver(player, repeat);
    return this.add(player);
  }
}

function memberOf(value: unknown): Player | undefined {
  return value instanceof Player ? value : value instanceof Container ? value.space.node : undefined;
}
