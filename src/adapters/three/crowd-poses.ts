import { CHANGED, MOVED } from "../../playback/rows.js";
import type { Crowd } from "../../rig/crowd.js";
import type { RigPlayer } from "../../rig/rig-player.js";
import { CharacterTable } from "./character-table.js";
import { Course, poseHoldsUntil } from "./course.js";
import { ExactPoses } from "./exact-poses.js";
import type { ModelBounds } from "./model-bounds.js";
import { Reach } from "./reach.js";
import { SampledClips } from "./sampled-clips.js";

/** The shader's time starts again from 0 after this many milliseconds, to stay precise in 32 bits. */
const LONGEST_EPOCH = 16_000;

/**
 * Keeps the GPU's copy of a crowd up to date. A character that shows one clip is left to the shader, and needs no
 * work until it is moved, is given a command, or comes to the end of its course. Any other is posed here, if it is in view.
 */
export class CrowdPoses {
  readonly table: CharacterTable;
  readonly clips: SampledClips;
  readonly exact: ExactPoses;
  /** The shader's uniform: milliseconds since `epoch`. */
  readonly time = { value: 0 };
  /** The marks of what has happened to each character since the latest update. */
  readonly changes: Uint8Array;
  /** The first thing that a constraint has thrown, if any. */
  readonly failures: unknown[] = [];
  /** Goes up with each update that changes any character. */
  revision = 0;
  /** The time after which each character needs another look. */
  private readonly until: Float64Array;
  /** 1 for each character that the CPU poses. */
  private readonly isExact: Uint8Array;
  /** The revision at which each character was last drawn, and at which anything was. */
  private readonly drawnAt: Float64Array;
  private latestDrawn = 0;
  private readonly course = new Course();
  private reach: Reach;
  private epoch = NaN;
  private rigRevision: number;

  /** `notePose` is shown the skin matrices of each pose that is sampled or worked out. */
  constructor(
    readonly crowd: Crowd,
    private readonly bounds: ModelBounds,
    private readonly notePose: (skinMatrices: Float32Array) => void,
  ) {
    const { rig, capacity } = crowd;
    this.table = new CharacterTable(capacity);
    this.clips = new SampledClips(rig, bounds, notePose);
    this.exact = new ExactPoses(crowd, (index, address) => this.table.setExactPose(index, address));
    this.reach = new Reach(rig, bounds);
    this.rigRevision = rig.revision;
    this.changes = new Uint8Array(capacity).fill(CHANGED);
    this.until = new Float64Array(capacity);
    this.isExact = new Uint8Array(capacity);
    this.drawnAt = new Float64Array(capacity);
    crowd.clock.changeLogs.push(this.changes);
  }

  update(): void {
    const { crowd, changes, until, table, isExact } = this;
    const { members } = crowd;
    const { now } = crowd.clock;
    this.keepTime(now);
    this.clips.startUpdate();
    const end = Math.max(table.extent, members.length);
    let hasChanged = table.extent !== members.length;
    table.resize(members.length);
    for (let index = 0; index < end; index++) {
      const change = changes[index];
      if (change !== 0 || until[index] < now) {
        const player = members[index];
        changes[index] = 0;
        hasChanged = true;
        if (player === undefined) {
          this.vacate(index);
        } else if (change === MOVED && isExact[index] === 0 && !(until[index] < now)) {
          table.place(index, player.placement());
        } else {
          this.plan(index, player, change !== 0);
        }
      }
    }
    this.revision += Number(hasChanged);
  }

  /** Readies the first `count` of some characters to be drawn. Those that have just come into view are posed. */
  show(indices: Float32Array, count: number): void {
    const { isExact, drawnAt, revision } = this;
    this.latestDrawn = revision;
    for (let at = 0; at < count; at++) {
      const index = indices[at] | 0;
      drawnAt[index] = revision;
      if (isExact[index] === 1 && !this.exact.has(index)) {
        this.pose(index);
      }
    }
    this.table.flush();
    this.exact.flush();
  }

  dispose(): void {
    const { changeLogs } = this.crowd.clock;
    changeLogs.splice(changeLogs.indexOf(this.changes), 1);
    for (const { texture } of [this.table, this.clips, this.exact]) {
      texture.dispose();
    }
  }

  /** A new epoch gives every character a new record, so that is also when sampled clips can be dropped and moved. */
  private keepTime(now: number): void {
    const { rig } = this.crowd;
    const isEdited = rig.revision !== this.rigRevision;
    const isOver = !Number.isNaN(now) && !(now >= this.epoch && now <= this.epoch + LONGEST_EPOCH);
    if (isEdited) {
      this.reach = new Reach(rig, this.bounds);
      this.rigRevision = rig.revision;
    }
    if (isEdited || isOver) {
      this.epoch = now;
      this.clips.sweep();
      this.changes.fill(CHANGED);
    }
    this.time.value = now - this.epoch || 0;
  }

  private vacate(index: number): void {
    this.exact.delete(index);
    this.table.setExactPose(index, -1);
    this.table.setRadius(index, -Infinity);
    this.until[index] = Infinity;
    this.isExact[index] = 0;
  }

  private plan(index: number, player: RigPlayer, mayHaveMoved: boolean): void {
    const { course, table, clips, until } = this;
    const isPlain = course.follow(player);
    const clip = isPlain ? clips.find(course.clip, player.rootBone ?? -1) : undefined;
    if (clip !== undefined) {
      this.exact.delete(index);
      table.setCourse(index, course, clip, this.time.value);
      table.radii[index] = clip.radius;
      table.place(index, player.placement());
      // A constraint gives no notice of a new weight.
      until[index] = player.constraints.length > 0 ? -Infinity : course.until;
      this.isExact[index] = 0;
      return;
    }
    if (this.isExact[index] === 0) {
      table.setExactPose(index, -1);
      this.isExact[index] = 1;
    }
    const radius = Math.fround(this.reach.of(player));
    if (mayHaveMoved || radius !== table.radii[index]) {
      table.radii[index] = radius;
      if (radius === Infinity) {
        table.setRadius(index, Infinity);
      } else {
        table.place(index, player.placement());
      }
    }
    until[index] = this.crowd.isRead || (isPlain && clips.isBusy) ? -Infinity : poseHoldsUntil(player);
    if (this.drawnAt[index] === this.latestDrawn) {
      this.pose(index);
    } else {
      this.exact.delete(index);
    }
  }

  private pose(index: number): void {
    const { crowd } = this;
    const player = crowd.members[index];
    // Constraints run the game's code, which may throw or dispose of the player.
    try {
      const results = crowd.isRead ? filledPose(crowd, index) : player?.poseSkin();
      if (results !== undefined && crowd.members[index] === player) {
        this.exact.set(index, results.skinMatrices, results.morphWeights);
        this.notePose(results.skinMatrices);
      }
    } catch (error) {
      this.failures[0] ??= error;
    }
  }
}

/** A crowd whose arrays are in use has posed the character already. */
function filledPose(
  { rig, skinMatrices, morphWeights }: Crowd,
  index: number,
): Record<"skinMatrices" | "morphWeights", Float32Array> {
  return {
    skinMatrices: skinMatrices.subarray(index * rig.matrixCount * 16, (index + 1) * rig.matrixCount * 16),
    morphWeights: morphWeights.subarray(index * rig.morphCount, (index + 1) * rig.morphCount),
  };
}
