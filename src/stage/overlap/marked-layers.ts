import type { OwnClip } from "../../compile/compiled-animation.js";
import type { Playhead } from "../../playback/playhead.js";
import type { Schedule } from "../../playback/schedule.js";
import type { LayerTable, MarkKind } from "../../tables/layer-table.js";
import type { Sprite } from "../sprite.js";

/** The layers of each clip that have one box, or one socket, in some frame, and the layers that those hang from. */
export class MarkedLayers {
  private readonly byClip = new WeakMap<OwnClip, readonly LayerTable[]>();
  private readonly bySchedule = new WeakMap<Schedule<OwnClip>, boolean>();
  private readonly bySkeleton = new WeakMap<object, boolean>();

  constructor(
    readonly kind: MarkKind,
    readonly name: string,
  ) {}

  of(clip: OwnClip): readonly LayerTable[] {
    let layers = this.byClip.get(clip);
    if (layers === undefined) {
      const found = new Set(
        clip.layers.filter(({ frames }) => frames.some(({ marks }) => marks[this.kind]?.has(this.name))),
      );
      // The loop also meets what it adds.
      for (const { parent } of found) {
        for (const layer of parent === undefined ? [] : clip.layers) {
          if (layer.name === parent) found.add(layer);
        }
      }
      layers = [...found];
      this.byClip.set(clip, layers);
    }
    return layers;
  }

  /** Whether a player can come to show the mark without a command. */
  canShow(sprite: Sprite): boolean {
    const { extras } = sprite;
    return (
      !extras?.isLayer && (this.plays(sprite) || extras?.layers?.some((layer) => this.plays(layer)) === true)
    );
  }

  /** Whether a skeleton that is nested in a clip's may have the mark. Such a one keeps its own time. */
  mayBeNested({ animation }: OwnClip): boolean {
    return animation.source.spec.nested !== undefined && this.name.includes("/");
  }

  private plays({ schedule, crossfade }: Playhead<OwnClip>): boolean {
    let can = this.isIn(schedule);
    for (let fade = crossfade; fade !== undefined; fade = fade.earlier) {
      can ||= this.isIn(fade.schedule);
    }
    return can;
  }

  private isIn(schedule: Schedule<OwnClip>): boolean {
    let isIn = this.bySchedule.get(schedule);
    if (isIn === undefined) {
      const clips = schedule.mixes.flatMap(({ parts }) => parts.flatMap(({ clip }) => headingsOf(clip)));
      isIn =
        clips.some((clip) => this.of(clip).length > 0) || this.isInSkeleton(schedule.firstClip.animation);
      this.bySchedule.set(schedule, isIn);
    }
    return isIn;
  }

  private isInSkeleton({ skeleton }: OwnClip["animation"]): boolean {
    if (skeleton !== undefined && !this.bySkeleton.has(skeleton)) {
      this.bySkeleton.set(skeleton, [...skeleton.namesOf(this.kind)].includes(this.name));
    }
    return skeleton !== undefined && this.bySkeleton.get(skeleton) === true;
  }
}

/** A clip, and those that a turn may change it for. */
function headingsOf(clip: OwnClip): OwnClip[] {
  const { animation, source } = clip;
  const { index, clips } = animation.source;
  const others = (source.spec.aliases ?? []).flatMap((alias) => index.get(alias) ?? []);
  return [clip, ...others.map((number) => animation.clip(clips[number]))];
}
