import type { ResolvedAnimation } from "../model/resolve-animation.js";
import { endOf } from "../model/resolve-clip.js";
import type { NestedAttachmentSpec } from "../model/skeleton-spec.js";
import type { NestedSkeletonSpec, SlotKeysSpec, StepKeySpec } from "../model/timeline-spec.js";
import { EPSILON } from "../time/cursor.js";
import { Poser, timeInPass } from "./poser.js";
import { SkeletonTable } from "./tables/skeleton-table.js";

/** The skeletons that slots show. */
export class NestedSkeletons {
  private readonly posers = new Map<string, Poser>();
  private readonly mostItems = new Map<SkeletonTable, number>();

  constructor(private readonly source: ResolvedAnimation) {}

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
      poser = new Poser(new SkeletonTable(spec, Object.values(spec.clips ?? {}), this.source.library));
      this.posers.set(name, poser);
    }
    return poser;
  }

  /**
   * Poses the skeleton that a slot of a posed one shows. Its clip starts with the latest `play` key, or else with the
   * latest change of attachment, or else with the outer clip, and runs on through that one's loops.
   */
  pose(outer: Poser, slot: number, attachment: NestedAttachmentSpec): Poser {
    const { timeline, time } = outer;
    const { name, attachment: initial } = outer.table.index.slots[slot];
    const keys: SlotKeysSpec =
      (timeline?.slots && Object.hasOwn(timeline.slots, name) && timeline.slots[name]) || {};
    const within = timeline === undefined ? 0 : timeInPass(timeline, time);
    // Once the outer timeline has stopped, its last pass goes on.
    const passStart = timeline === undefined ? 0 : Math.min(time, endOf(timeline)) - within;
    const shown = latest(
      keys.attachment,
      within,
      (key, at, all) => key.value !== (at > 0 ? all[at - 1].value : initial),
    );
    const played = latest(keys.play, within, ({ at }) => at >= (shown?.at ?? 0));
    const start = played ?? shown;
    const poser = this.poserOf(attachment.skeleton);
    const clips = this.specOf(attachment.skeleton).clips ?? {};
    const clip = [played?.value, attachment.clip].find(
      (each) => each !== undefined && Object.hasOwn(clips, each),
    );
    poser.begin(
      poser.ownBinding,
      clip === undefined ? undefined : clips[clip],
      start ? time - passStart - start.at : time,
      Infinity,
    );
    poser.arena.space.kernel.solve(poser.address, 0);
    return poser;
  }
}

function latest<Key extends StepKeySpec<unknown>>(
  keys: readonly Key[] | undefined,
  time: number,
  counts: (key: Key, index: number, all: readonly Key[]) => boolean,
): Key | undefined {
  return keys?.findLast((key, index) => key.at <= time + 4 * EPSILON && counts(key, index, keys));
}
