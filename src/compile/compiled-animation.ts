import { describeValue, refuse, unknownName } from "../base/arguments.js";
import { CelworkError } from "../base/errors.js";
import { suggest } from "../base/suggest.js";
import { normalHeading } from "../model/clip-index.js";
import type { Versions } from "../model/playable-data.js";
import { PlayableData } from "../model/playable-data.js";
import type { ReadyAnimation } from "../model/ready-animation.js";
import type { ResolvedClip } from "../model/resolve-clip.js";
import type { ResolvedLayer } from "../model/timed-layer.js";
import type { Cue } from "../playback/cue.js";
import { ScheduleCache } from "../playback/schedule-cache.js";
import type { LayerTable, MarkKind } from "../tables/layer-table.js";
import { compileLayer } from "./compile-layer.js";
import { CompiledClip } from "./compiled-clip.js";
import { marksOf } from "./compiled-frame.js";
import { features, type SkeletonMarks } from "./features.js";

export type OwnClip = CompiledClip<CompiledAnimation>;

/** What a player shows while its data has no clips. */
const NO_CLIP: ResolvedClip = {
  spec: { name: "", layers: [] },
  layers: [],
  length: 0,
  period: 0,
  isSeamless: true,
  settled: 0,
};

/** The tables that all players of one `AnimationData` share. Each clip is compiled when it is first played. */
export class CompiledAnimation {
  readonly source: ReadyAnimation;
  readonly defaultName: string;
  readonly document: Versions;
  readonly anchor: readonly [number, number];
  readonly anchorX: number;
  readonly anchorY: number;
  /** Its skeleton, ready to pose. */
  readonly skeleton: SkeletonMarks | undefined;
  private readonly clips = new Map<ResolvedClip, OwnClip>();
  readonly schedules: ScheduleCache<OwnClip>;
  private readonly markNames = new Map<MarkKind, ReadonlySet<string>>();
  /** Passes from version to version, so an edit recompiles only what it changed. */
  private readonly layers: WeakMap<ResolvedLayer, LayerTable>;

  private constructor(
    readonly data: PlayableData,
    earlier: CompiledAnimation | undefined,
  ) {
    this.document = data.document;
    this.source = data.resolved;
    this.layers = earlier?.layers ?? new WeakMap();
    this.skeleton = this.source.spec.skeleton && features.skeleton(this.source, earlier?.skeleton);
    this.schedules = new ScheduleCache(
      (name, heading) => this.clip(this.find(name, heading)),
      this.source.spec.tick,
    );
    this.defaultName = this.has("default") ? "default" : (this.source.clips[0] ?? NO_CLIP).spec.name;
    this.anchor = this.source.spec.anchor ?? [0, 0];
    [this.anchorX, this.anchorY] = this.anchor;
  }

  /** The tables for the data as it is now. */
  static of(data: PlayableData): CompiledAnimation {
    const known = data.compiled instanceof CompiledAnimation ? data.compiled : undefined;
    const compiled = known?.source === data.resolved ? known : new CompiledAnimation(data, known);
    data.compiled = compiled;
    return compiled;
  }

  /** Like `of`, for data that comes from the user. */
  static usable(data: PlayableData): CompiledAnimation {
    if (!(data instanceof PlayableData)) {
      refuse("the animation", "an AnimationData, such as `await load(file)` gives", data);
    }
    data.document.checkAlive();
    return CompiledAnimation.of(data);
  }

  /** Whether the data has been edited since these tables were made. */
  get isOutdated(): boolean {
    return this.source !== this.document.resolved;
  }

  /** A cue of an earlier version of the same data, with the new names of any clips that were renamed since. */
  carryOver(cue: Cue, earlier: CompiledAnimation): Cue {
    const { handles } = this.document;
    const renamed = (name: string): string => {
      const { spec } = earlier.find(name, 0);
      // An old name that lives on as an alias still says what to play.
      const isAlias = this.has(name) && this.find(name, 0).spec.name !== name;
      const handle = spec.name === name && !isAlias ? handles?.get(spec) : undefined;
      return (
        (handle && this.source.clips.find((clip) => handles?.get(clip.spec) === handle)?.spec.name) ?? name
      );
    };
    const { clips, next, played } = cue;
    return {
      ...cue,
      clips: clips.map(renamed),
      next: next && renamed(next),
      played: played && this.carryOver(played, earlier),
    };
  }

  /** Whether it has every clip that a cue names. */
  plays({ clips, next }: Cue): boolean {
    return clips.every((name) => this.has(name)) && (next === undefined || this.has(next));
  }

  /** The sockets or the boxes of all its frames, and of its skeleton. */
  namesOfMarks(kind: MarkKind): ReadonlySet<string> {
    const layers = (): ResolvedLayer[] => this.source.clips.flatMap((clip) => clip.layers);
    const namesIn = ({ spec }: ResolvedLayer): string[] =>
      spec.frames.flatMap((frame) => [...(marksOf(frame, kind, spec.name)?.keys() ?? [])]);
    const names =
      this.markNames.get(kind) ??
      new Set([...layers().flatMap(namesIn), ...(this.skeleton?.namesOf(kind) ?? [])]);
    this.markNames.set(kind, names);
    return names;
  }

  /** Throws unless some frame has this socket or box. Data with no clips yet passes any name. */
  checkMark(kind: MarkKind, name: string): string {
    const names = this.namesOfMarks(kind);
    if (!names.has(name) && this.source.clips.length > 0) {
      const reason = `no frame ${this.skeleton ? "or skeleton " : ""}has the ${kind === "boxes" ? "box" : "socket"} ${describeValue(name)}`;
      throw new CelworkError("unknown-name", `${reason}; ${suggest(String(name), names)}`);
    }
    return name;
  }

  has(name: string): boolean {
    return this.source.index.has(name);
  }

  /** Whether `name` is the clip's own, or one of its aliases. */
  isNameOf(name: string, clip: string): boolean {
    return (
      this.source.index.get(name)?.some((number) => this.source.clips[number].spec.name === clip) ?? false
    );
  }

  /** Throws unless `name` is a clip's name or alias. */
  checkName(name: string): string {
    if (!this.has(name)) {
      throw unknownName("clip", name, this.source.index.keys());
    }
    return name;
  }

  /** Of the clips that share a name, the one nearest to the heading; the first of them on a tie. */
  private find(name: string, heading: number): ResolvedClip {
    let nearest = NO_CLIP;
    let leastTurn = Infinity;
    const numbers = this.source.index.get(name);
    if (numbers?.length === 1) {
      return this.source.clips[numbers[0]];
    }
    for (let index = 0; numbers !== undefined && index < numbers.length; index++) {
      const clip = this.source.clips[numbers[index]];
      const turn = 180 - Math.abs(normalHeading((clip.spec.heading ?? 0) - heading) - 180);
      if (turn < leastTurn) {
        nearest = clip;
        leastTurn = turn;
      }
    }
    return nearest;
  }

  /** The tables of one of its clips. */
  clip(source: ResolvedClip): OwnClip {
    let clip = this.clips.get(source);
    if (clip === undefined) {
      const layers = source.layers.map((layer) => {
        const table = this.layers.get(layer) ?? compileLayer(layer);
        this.layers.set(layer, table);
        return table;
      });
      const others = (source.spec.aliases ?? []).flatMap((alias) => this.source.index.get(alias) ?? []);
      const turnsUnevenly = others
        .map((number) => this.source.clips[number])
        .some(
          ({ period, length, spec }) =>
            period !== source.period || length !== source.length || !spec.next !== !source.spec.next,
        );
      clip = new CompiledClip(this, source, layers, turnsUnevenly, this.skeleton !== undefined);
      this.clips.set(source, clip);
    }
    return clip;
  }
}
