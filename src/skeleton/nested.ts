import type { ReadyAnimation } from "../model/ready-animation.js";
import type { NestedAttachmentSpec, SlotSpec } from "../model/skeleton-spec.js";
import { endOf } from "../model/timed-layer.js";
import type { NestedSkeletonSpec, TimelineSpec } from "../model/timeline-spec.js";
import { EPSILON } from "../time/cursor.js";
import { Poser, timeInPass } from "./poser.js";
import { SkeletonTable } from "./tables/skeleton-table.js";

/** The skeletons that slots show. */
export class NestedSkeletons {
  private readonly posers = new Map<string, Poser>();
  private readonly mostItems = new Map<SkeletonTable, number>();
  private names: Map<TimelineSpec | undefined, string> | undefined;

  constructor(readonly source: ReadyAnimation) {}

  /** The most items that the skeletons nested in one can add to its own. */
  mostItemsIn({ index }: SkeletonTable): number {
    const most = index.slots.map(() => 0);
    for (const { slot, spec } of index.attachments()) {
      if (spec.type === "skeleton") {
        const { table } = this.poserOf(spec.skeleton);
        const inner = this.mostItems.get(table) ?? table.index.slots.length + this.mostItemsIn(table);
        this.mostItems.set(table, inner);
        most[slot] = Math.max(most[slot], inner);
      }
    }
    return most.reduce((sum, count) => sum + count, 0);
  }

  specOf(name: string): NestedSkeletonSpec {
    return this.source.spec.nested?.[name] as NestedSkeletonSpec;
  }

  poserOf(name: string): Poser {
    let poser = this.posers.get(name);
    if (poser === undefined) {
      const spec = this.specOf(name);
      poser = new Poser(new SkeletonTable(spec, Object.values(spec.clips ?? {}), this.source));
      this.posers.set(name, poser);
    }
    return poser;
  }

  /**
   * Poses the skeleton that a slot of a posed one shows. Its clip starts with the latest `play` key, or else with the
   * latest change of attachment, or else with the outer clip, and runs on through that one's loops. In the last case,
   * a clip with the name of the outer one comes before the attachment's own.
   */
  pose(outer: Poser, slot: number, attachment: NestedAttachmentSpec): Poser {
    const { timeline, time } = outer;
    const poser = this.poserOf(attachment.skeleton);
    const clips = this.specOf(attachment.skeleton).clips ?? {};
    const start = timeline && latestStart(timeline, time, outer.table.index.slots[slot], clips);
    const wanted = start ? start.clip : timeline && this.nameOf(timeline);
    const clip = wanted !== undefined && Object.hasOwn(clips, wanted) ? wanted : attachment.clip;
    poser.begin(
      poser.ownBinding,
      clip === undefined ? undefined : clips[clip],
      time - (start?.at ?? 0),
      Infinity,
    );
    poser.arena.space.kernel.solve(poser.address, 0);
    return poser;
  }

  private nameOf(timeline: TimelineSpec): string | undefined {
    const { clips, nested = {} } = this.source.spec;
    this.names ??= new Map([
      ...clips.map((clip) => [clip.timeline, clip.name] as const),
      ...Object.values(nested).flatMap((each) =>
        Object.entries(each.clips ?? {}).map(([name, own]) => [own, name] as const),
      ),
    ]);
    return this.names.get(timeline);
  }
}

/** When the skeleton in a slot last started, in the outer clip's time, and the clip that a `play` key gave it. */
function latestStart(
  timeline: TimelineSpec,
  time: number,
  { name, attachment: initial }: SlotSpec,
  clips: object,
): { at: number; clip?: string } | undefined {
  const { duration, slots = {} } = timeline;
  if (!Object.hasOwn(slots, name)) {
    return undefined;
  }
  const { attachment: shown = [], play = [] } = slots[name];
  const within = timeInPass(timeline, time);
  // Once the outer timeline has stopped, its last pass goes on.
  const pass =
    duration > 0 ? Math.max(Math.round((Math.min(time, endOf(timeline)) - within) / duration), 0) : 0;
  const startIn = (index: number, until: number) => {
    // A key at the very end of a pass never shows when another pass follows.
    const keys = shown.filter(({ at }) => at <= until + 4 * EPSILON && (index === pass || at < duration));
    const carried = index > 0 ? shown.findLast(({ at }) => at < duration) : undefined;
    const values = [
      carried ?? { at: 0, value: initial },
      ...(shown[0]?.at === 0 ? [] : [{ at: 0, value: initial }]),
      ...keys,
    ];
    const changed = values.findLast(({ value }, at) => at > 0 && value !== values[at - 1].value);
    // A `play` key at the very end of the pass before is for what this one starts with.
    const late = index > 0 ? play.filter(({ at }) => at >= duration).map((key) => ({ ...key, at: 0 })) : [];
    const played = [...late, ...play].findLast(
      ({ at, value }) => at <= until + 4 * EPSILON && at >= (changed?.at ?? 0) && Object.hasOwn(clips, value),
    );
    const key = played ?? changed;
    return key && { at: index * duration + key.at, clip: played?.value };
  };
  // All passes after the first are alike.
  return (
    startIn(pass, within) ?? (pass > 0 ? (startIn(pass - 1, duration) ?? startIn(0, duration)) : undefined)
  );
}
