import { refuse } from "../base/arguments.js";
import { cueOf } from "../playback/cue.js";
import { Entries } from "../playback/entries.js";
import type { MixableClip } from "../playback/mix.js";
import { changeSchedule } from "../playback/mixer.js";
import type { PassEvent } from "../playback/pass-events.js";
import type { Playhead } from "../playback/playhead.js";
import type { Schedule } from "../playback/schedule.js";
import { ScheduleCache } from "../playback/schedule-cache.js";
import type { ConstraintScratch } from "./constraints/scratch.js";
import { REST, type RigClip } from "./data/rig-clip.js";
import type { ClipTable } from "./kernel/clip-table.js";
import type { PoseSpace } from "./kernel/pose-space.js";
import { Poser } from "./kernel/poser.js";
import { RigData } from "./rig-data.js";
import { RootMotion } from "./root-motion.js";

const SPARE_BYTES = 2 ** 23;

/** A rig's clip as the mixer sees it. It loops unless it is given `repeat` or `next`. */
export class PlayableClip implements MixableClip {
  readonly name: string;
  readonly period: number;
  readonly length = Infinity;
  readonly next = undefined;
  readonly loops = true;
  /** The table that it was last sampled from, and the space that holds that. */
  table: ClipTable | null = null;
  space: PoseSpace | undefined = undefined;

  /** `revision` is the rig's when it was looked up. */
  constructor(
    readonly source: RigClip,
    readonly revision: number,
  ) {
    this.name = source.name;
    this.period = source.duration;
  }

  passEvents(): PassEvent[] {
    const { name: clip, events, duration } = this.source;
    const moments = events.map(
      ({ at, name, userData = 0 }): PassEvent => ({
        type: "event",
        kind: "moment",
        at,
        describe: (time) => ({ type: "event", time, clip, name, userData }),
      }),
    );
    const loop: PassEvent = {
      type: "loop",
      kind: "seam",
      at: 0,
      describe: (time) => ({ type: "loop", time, clip }),
    };
    return duration > 0 ? [...moments, loop] : moments;
  }
}

/** What all the players of one rig share: the kernels with its tables, and the schedules that have been played. */
export class CompiledRig {
  poser: Poser;
  /** Made when the first of its players has a constraint. */
  constraintScratch: ConstraintScratch | undefined = undefined;
  private readonly entries = new Entries<PlayableClip>();
  private readonly rootMotions = new Map<number, RootMotion>();
  private cache: ScheduleCache<PlayableClip> | undefined = undefined;
  private revision = -1;
  /** The bytes that the poser held when it was first checked. */
  private settledBytes: number | undefined = undefined;

  private constructor(readonly rig: RigData) {
    this.poser = new Poser(rig);
  }

  static of(rig: RigData): CompiledRig {
    if (!(rig instanceof RigData)) {
      refuse("the rig", "a RigData, such as `await loadRig(file)` gives", rig);
    }
    const compiled = rig.shared instanceof CompiledRig ? rig.shared : new CompiledRig(rig);
    rig.shared = compiled;
    return compiled;
  }

  /** For the rig's clips as they are now. The name "" is the rest pose. */
  get schedules(): ScheduleCache<PlayableClip> {
    const { rig } = this;
    if (this.cache === undefined || this.revision !== rig.revision) {
      const clips = new Map<string, PlayableClip>();
      if (this.cache !== undefined) {
        this.dropStaleTables();
      }
      const { revision } = rig;
      this.revision = revision;
      this.cache = new ScheduleCache((name) => {
        const clip = clips.get(name) ?? new PlayableClip(name === "" ? REST : rig.clip(name), revision);
        clips.set(name, clip);
        return clip;
      });
    }
    return this.cache;
  }

  get restSchedule(): Schedule<PlayableClip> {
    return this.schedules.get([cueOf("")], 0);
  }

  /** Has a playhead go on in the rig's clips as they are now. */
  takeUpEdits(head: Playhead<PlayableClip>): void {
    const { schedule } = head;
    if (schedule.firstClip.revision !== this.rig.revision) {
      changeSchedule(head, this.schedules.get(schedule.cues, schedule.origin));
    }
  }

  /** The name of the clip that the user means. Default: the first. */
  checkName(clip: string | undefined): string {
    const { rig } = this;
    return rig.clip(clip ?? rig.clips[0]?.name ?? refuse("the clip", "given, since the rig has none", clip))
      .name;
  }

  /**
   * Replaced clips and old masks leave their tables behind. Once those may have doubled the memory, a new poser
   * takes over, and writes the tables that are still used as it meets them. Call it only between poses.
   */
  dropStaleTables(): void {
    const { usedBytes } = this.poser.heap;
    this.settledBytes ??= usedBytes;
    if (usedBytes > 2 * this.settledBytes + SPARE_BYTES) {
      this.poser = new Poser(this.rig);
      this.settledBytes = undefined;
    }
  }

  rootMotion(bone: number): RootMotion {
    const motion = this.rootMotions.get(bone) ?? new RootMotion(this.rig, bone);
    this.rootMotions.set(bone, motion);
    return motion;
  }

  /**
   * Adds a step of one kind to the poser for each clip that a playhead shows. Differences are taken from the rest pose
   * with `fromRest`, and else from each clip's start. With a `root`, the way that it has come is left in the cursor.
   * Returns false if the poser's space cannot hold one of the clips.
   */
  addSamples(
    head: Playhead<PlayableClip>,
    kind: number,
    fromRest: boolean,
    root: RootMotion | undefined,
  ): boolean {
    const { poser, entries } = this;
    const { cursor, current } = poser;
    let total = 0;
    cursor.x = 0;
    cursor.y = 0;
    cursor.z = 0;
    entries.fill(head);
    for (let index = 0; index < entries.count; index++) {
      const { clip, time, weight } = entries.list[index];
      if (clip.space !== current) {
        clip.table = current.tableOf(clip.source.tracks);
        clip.space = current;
      }
      const { table } = clip;
      if (table === null) {
        return false;
      }
      // Blending each into the sum of those before gives every clip its share.
      total += weight;
      cursor.time = time;
      cursor.weight = weight / total;
      poser.addSample(kind, table, fromRest ? current.rest : table.start);
      root?.holdBack(clip.source, cursor, weight);
    }
    return true;
  }
}
