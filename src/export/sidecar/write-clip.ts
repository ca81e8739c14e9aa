import type { Applied } from "../../importers/sidecar/apply.js";
import { mainLayerOf } from "../../importers/sidecar/art.js";
import type { MadeClip } from "../../importers/sidecar/clips.js";
import type { ClipSpec, LayerSpec } from "../../model/spec.js";
import type { SidecarEdit } from "./sidecar-edit.js";
import {
  differingFields,
  type Entry,
  entryAt,
  fieldOf,
  isSame,
  removeAt,
  settingOf,
  valueAt,
} from "./values.js";
import { clearEvents, setEvents } from "./write-events.js";
import { additionsIn, agrees, clearFrames, setFrames, valueOn } from "./write-frames.js";
import { LayerWriter } from "./write-layers.js";

const FIELDS = ["next", "heading", "aliases", "duration", "extensions"];

/**
 * Makes one clip's entry give the edited clip. It first takes out what was changed, so that undoing an addition leaves
 * no trace. Each of its steps then adds what still differs, after a fresh look at what the sidecar gives.
 */
export class ClipWriter {
  private readonly key: string;
  private readonly layers: LayerWriter;
  /** The edited layer that the clip's own `frames` count in. */
  private readonly main:
    | { readonly wanted: LayerSpec; readonly art: number; readonly isNumbered: boolean }
    | undefined;

  constructor(
    private readonly edit: SidecarEdit,
    private made: MadeClip,
    shown: ClipSpec,
    private readonly wanted: ClipSpec,
  ) {
    this.key = made.key;
    const entry = edit.entryOf(made);
    const art = mainLayerOf(made.base.layers);
    this.layers = new LayerWriter(made, wanted, this.layerEntries);
    const plan = this.layers.plans.find((each) => each.art === art);
    this.main = plan && { ...plan, art };
    this.storeLayers();
    for (const field of differingFields(shown, wanted, FIELDS)) delete entry[field];
    const shownMain = made.layers.find((each) => each.art === art)?.layer;
    if (repeatOf(shown, shownMain) !== repeatOf(wanted, plan?.wanted)) {
      delete entry.once;
      delete entry.repeat;
    }
    clearEvents(entry, shown, wanted);
    if (plan?.isNumbered) {
      const [frames, wantedFrames] = [made.base.layers[art].frames, plan.wanted.frames];
      clearFrames(entry, frames, wantedFrames);
      for (const addition of [...additionsIn([entry], []), ["duration"] as const]) {
        const isMark = addition.length > 1;
        const given = isMark ? entry : { duration: entry.frameDuration };
        const isChanged = frames.some(
          (frame, at) => !isSame(valueOn(frame, addition), valueOn(wantedFrames[at], addition)),
        );
        if (isChanged && !wantedFrames.some((frame) => agrees(given, frame, addition))) {
          removeAt(entry, isMark ? addition : ["frameDuration"]);
        }
      }
    }
  }

  /** The methods that `run` takes, in the order in which they must run. */
  static readonly STEPS = ["setFields", "setFrames", "setLayers", "setEvents"] as const;

  run(step: (typeof ClipWriter.STEPS)[number], applied: Applied, index: number): void {
    this.made = applied.clips[index];
    this[step](applied, index);
  }

  /** Removes an entry that says nothing. */
  finish(): void {
    if (Object.keys(this.entry).length === 0) delete entryAt(this.edit.json, "clips")[this.key];
  }

  private get entry(): Entry {
    return entryAt(this.edit.json, "clips", this.key);
  }

  private get layerEntries(): Entry[] {
    return (valueAt(this.edit.json, "clips", this.key, "layers") ?? []) as Entry[];
  }

  private setFields(): void {
    const { entry, wanted } = this;
    for (const field of differingFields(this.made.base, wanted, FIELDS)) {
      entry[field] = settingOf(field, fieldOf(wanted, field));
    }
    if (entry.next && entry.once === false) delete entry.once;
  }

  private setFrames(): void {
    const { entry, main, made, wanted } = this;
    const [repeat, layer] = [
      repeatOf(wanted, main?.wanted),
      made.layers.find(({ art }) => art === main?.art)?.layer,
    ];
    if ((wanted.timeline || main) && repeatOf(made.base, layer) !== repeat) {
      const inOnce = !wanted.timeline && main?.wanted.playlist?.direction?.startsWith("alternate") ? 2 : 1;
      const isPlain = (repeat === undefined && !wanted.next && !entry.next) || repeat === inOnce;
      const hasSameDirection = layer?.playlist?.direction === main?.wanted.playlist?.direction;
      delete entry.once;
      delete entry.repeat;
      if (isPlain && hasSameDirection) entry.once = repeat !== undefined;
      else entry.repeat = repeat ?? null;
    }
    if (main?.isNumbered && layer) {
      setFrames(() => entry, layer.frames, main.wanted.frames, true);
    }
  }

  private setLayers({ whole }: Applied): void {
    this.layers.set(this.made, this.layerEntries, whole);
    this.storeLayers();
  }

  private setEvents({ resolved }: Applied, index: number): void {
    setEvents(() => this.entry, resolved.clips[index], this.wanted);
  }

  private storeLayers(): void {
    const layers = this.layers.list();
    if (layers) this.entry.layers = layers;
    else delete this.entry.layers;
  }
}

function repeatOf({ timeline }: ClipSpec, main: LayerSpec | undefined): number | undefined {
  return (timeline ?? main?.playlist)?.repeat;
}
