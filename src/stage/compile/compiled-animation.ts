import { describeValue, refuse } from "../../base/arguments.js";
import { CelworkError } from "../../base/errors.js";
import { suggest } from "../../base/suggest.js";
import { AnimationData } from "../../model/animation-data.js";
import { normalHeading } from "../../model/clip-index.js";
import type { ResolvedAnimation } from "../../model/resolve-animation.js";
import type { ResolvedClip } from "../../model/resolve-clip.js";
import { type Cue, Schedule } from "../../time/schedule.js";
import { CompiledClip } from "./compiled-clip.js";
import { CompiledLayer } from "./compiled-layer.js";
import { PicturePool } from "./picture-pool.js";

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
  readonly source: ResolvedAnimation;
  readonly defaultName: string;
  readonly anchorX: number;
  readonly anchorY: number;
  private readonly clips = new Map<ResolvedClip, CompiledClip>();
  /** By the name played; one for each way in which headings have resolved it. */
  private readonly schedules = new Map<string, Schedule<CompiledClip>[]>();
  private readonly pool = new PicturePool();

  private constructor(readonly data: AnimationData) {
    this.source = data.resolved;
    this.defaultName = this.has("default") ? "default" : (this.source.clips[0] ?? NO_CLIP).spec.name;
    [this.anchorX, this.anchorY] = data.anchor;
  }

  static of(data: AnimationData): CompiledAnimation {
    if (!(data instanceof AnimationData)) {
      refuse("the animation", "an AnimationData, such as `await load(file)` gives", data);
    }
    const known = data.compiled;
    if (known instanceof CompiledAnimation && known.source === data.resolved) {
      return known;
    }
    const compiled = new CompiledAnimation(data);
    data.compiled = compiled;
    return compiled;
  }

  has(name: string): boolean {
    return this.source.index.has(name);
  }

  /** Throws unless `name` is a clip's name or alias. */
  checkName(name: string): string {
    if (!this.has(name)) {
      const reason = `there is no clip ${describeValue(name)}; ${suggest(String(name), this.source.index.keys())}`;
      throw new CelworkError("unknown-name", reason);
    }
    return name;
  }

  /** A cue for a clip that this data lacks plays the default one. */
  schedule(cues: readonly Cue[], origin: number, heading: number): Schedule<CompiledClip> {
    const make = (): Schedule<CompiledClip> => {
      const known = cues.map((cue) => (this.has(cue.name) ? cue : { ...cue, name: this.defaultName }));
      return new Schedule(known, (name) => this.compile(this.find(name, heading)), this.data.tick, origin);
    };
    if (cues.length > 1 || origin !== 0) {
      return make();
    }
    const name = this.has(cues[0].name) ? cues[0].name : this.defaultName;
    const shared = this.schedules.get(name) ?? [];
    let schedule = shared.find((candidate) => this.suits(candidate, heading));
    if (schedule === undefined) {
      schedule = make();
      this.schedules.set(name, [...shared, schedule]);
    }
    return schedule;
  }

  /** Whether a player with this heading would pick the same clips. */
  suits({ names, clips }: Schedule<CompiledClip>, heading: number): boolean {
    for (let index = 0; index < names.length; index++) {
      if (this.find(names[index], heading) !== clips[index].source) {
        return false;
      }
    }
    return true;
  }

  /** Of the clips that share a name, the one nearest to the heading; the first of them on a tie. */
  private find(name: string, heading: number): ResolvedClip {
    let nearest = NO_CLIP;
    let leastTurn = Infinity;
    for (const number of this.source.index.get(name) ?? []) {
      const clip = this.source.clips[number];
      const turn = 180 - Math.abs(normalHeading((clip.spec.heading ?? 0) - heading) - 180);
      if (turn < leastTurn) {
        nearest = clip;
        leastTurn = turn;
      }
    }
    return nearest;
  }

  private compile(source: ResolvedClip): CompiledClip {
    let clip = this.clips.get(source);
    if (clip === undefined) {
      const layers = source.layers.map((layer) => new CompiledLayer(layer, this.pool));
      clip = new CompiledClip(source, layers);
      this.clips.set(source, clip);
    }
    return clip;
  }
}
