import { Clock, type ClockMember } from "../playback/clock.js";
import { dropEndedCrossfade, isLoopingForwards, type Playhead, stillUntil } from "../playback/playhead.js";
import { CHANGED, MOVED } from "../playback/rows.js";
import type { CompiledRig, PlayableClip } from "./compiled-rig.js";
import type { RigData } from "./rig-data.js";
import type { Travel } from "./travel.js";

/** A character, or one of its layers. */
export interface RigMember extends Playhead<PlayableClip>, Pick<ClockMember, "afterUpdate"> {
  readonly compiled: CompiledRig;
  /** For a watched member, which has root motion. */
  readonly trip?: Travel;
  /** The character's place in its crowd, or -1. */
  readonly index: number;
}

/** Characters and their layers on one clock: a crowd's, or that of a player that stands alone. */
export class RigClock extends Clock<RigMember> {
  /** One for each mesh that draws the crowd: the marks of each character, by its `index`. The mesh clears them. */
  readonly changeLogs: Uint8Array[] = [];
  /** The revision of each rig that its members have taken up. */
  private readonly revisions = new Map<RigData, number>();

  /** `vacate` is told of each place in a crowd that is given up. */
  constructor(readonly vacate?: (index: number) => void) {
    super();
  }

  override add(member: RigMember): void {
    super.add(member);
    member.compiled.takeUpEdits(member);
    this.revisions.set(
      member.compiled.rig,
      this.revisions.get(member.compiled.rig) ?? member.compiled.rig.revision,
    );
  }

  override touch(row: number): void {
    super.touch(row);
    this.log(this.rows.members[row]?.index ?? -1, CHANGED);
  }

  /** For a character of which only the transform has changed. */
  touchPlacement(member: RigMember): void {
    super.touch(member.row);
    this.log(member.index, MOVED);
  }

  log(index: number, mark: number): void {
    const { changeLogs } = this;
    for (let log = 0; log < changeLogs.length && index >= 0; log++) {
      changeLogs[log][index] |= mark;
    }
  }

  /** Runs `pose` once listeners have had their say, and then throws the first thing that any of them threw. */
  update(time: number, pose?: (failures: unknown[]) => void): void {
    const failures = this.advance(time);
    pose?.(failures);
    if (failures.length > 0) {
      throw failures[0];
    }
  }

  /** Whether a member's pose may have changed since this was last asked. */
  takeChange(member: RigMember): boolean {
    const { now, rows } = this;
    if (rows.marks[member.row] !== CHANGED && rows.stillUntil[member.row] >= now) {
      return false;
    }
    rows.marks[member.row] = 0;
    rows.stillUntil[member.row] = now;
    if (!isLoopingForwards(member)) {
      dropEndedCrossfade(member);
      rows.stillUntil[member.row] = stillUntil(member, this.now);
    }
    return true;
  }

  protected override beforeUpdate(): void {
    for (const member of this.watched ?? []) {
      member.trip?.begin();
    }
  }

  override takeUpEdits(): void {
    let isEdited = false;
    for (const [rig, revision] of this.revisions) {
      isEdited ||= rig.revision !== revision;
    }
    if (isEdited) {
      this.revisions.clear();
      for (const member of this.rows.members.filter((each) => each !== undefined)) {
        member.compiled.takeUpEdits(member);
        this.revisions.set(member.compiled.rig, member.compiled.rig.revision);
      }
    }
  }
}
