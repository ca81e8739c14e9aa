import { CelworkError, invalidData } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import { quote } from "../../base/suggest.js";
// biome-ignore lint/style/noRestrictedImports: only the type, so none of its code is loaded.
import type { Timeline } from "../../skeleton/edit/timeline.js";
import type { ResolvedClip } from "../resolve-clip.js";
import { CLIP_ENTRIES, clipSchema, layerSchema } from "../schema/animation.js";
import { inOrder } from "../schema/tidy.js";
import { skeletonSupport } from "../skeleton-support.js";
import type { ClipSpec, LayerSpec } from "../spec.js";
import { Layer } from "./layer.js";
import { renameInMachines } from "./machines.js";
import { type Changes, Part, unset } from "./part.js";
import { PartList } from "./part-list.js";
import { fieldSlot, parseChanges, type Slot } from "./slot.js";

/** One clip of some data. */
export class Clip extends Part<ClipSpec, "aliases" | "events"> {
  /** Bottom first. */
  readonly layers: PartList<LayerSpec, Layer>;
  private readonly siblings: PartList<ClipSpec, Clip>;
  private timelineView: Timeline | undefined = undefined;

  /** @internal */
  constructor(slot: Slot<ClipSpec>, siblings: PartList<ClipSpec, Clip>) {
    super(slot);
    this.siblings = siblings;
    this.layers = new PartList(fieldSlot(slot, CLIP_ENTRIES, "layers"), {
      noun: "layer",
      schema: layerSchema,
      fewest: 0,
      most: LIMITS.layersPerClip,
      namesOf: ({ name }) => [name],
      makeHandle: (layer) => new Layer(layer, this.layers),
    });
  }

  /** Renaming carries over to each `next` and stored graph that names the clip, and to the players that are playing it. */
  get name(): string {
    return this.slot.read().name;
  }

  set name(name: string) {
    this.set("name", name);
  }

  /** Its keys for the skeleton, if it has any. `set("timeline", { duration })` starts them, and `undefined` removes them. */
  get timeline(): Timeline | undefined {
    const slot = fieldSlot(this.slot, CLIP_ENTRIES, "timeline");
    this.timelineView ??= slot.read() && (skeletonSupport().viewTimeline(slot) as Timeline);
    return slot.read() && this.timelineView;
  }

  /** How long it plays, in milliseconds; `Infinity` if it is endless. */
  get length(): number {
    return this.resolved.length;
  }

  /** One loop of an endless clip, in milliseconds, or else its length. */
  get period(): number {
    return this.resolved.period;
  }

  /** When the delays and one-off movements of an endless clip are over, in milliseconds; 0 for any other. */
  get settled(): number {
    return this.resolved.settled;
  }

  /** Sets several fields as one edit. */
  update(changes: Changes<ClipSpec> | string): void {
    const { slot } = this;
    const before = slot.read();
    const after = inOrder({ ...before, ...parseChanges(slot.path(), CLIP_ENTRIES, changes) }, CLIP_ENTRIES);
    const isRenamed = after.name !== before.name;
    // Even for a moment within a batch, a name that two clips share would confuse each `next` that names it.
    if (isRenamed && slot.document.clipsWith("name", after.name).length > 0) {
      const reason = `another clip is called ${quote(after.name)}; rename that one first`;
      throw invalidData(reason, `clips[${this.index}].name`);
    }
    const losesName = isRenamed && !after.aliases?.includes(before.name);
    const linked = losesName ? slot.document.clipsWith("next", before.name) : [];
    slot.document.batch(() => {
      slot.write(after);
      if (losesName) {
        renameInMachines(slot.document, before.name, after.name);
      }
      for (const index of new Set([...linked, this.index])) {
        const clip = this.siblings.get(index);
        if (losesName && clip.get("next") === before.name) {
          clip.set("next", after.name);
        }
      }
    });
  }

  /** @internal */
  protected defaults(): Partial<ClipSpec> {
    return { ...unset(CLIP_ENTRIES), aliases: [], events: [] };
  }

  private get resolved(): ResolvedClip {
    const resolved = this.slot.document.resolved.clips[this.index];
    if (resolved?.spec !== this.slot.read()) {
      throw new CelworkError(
        "invalid-argument",
        "a changed clip's length is known only once the batch is over",
      );
    }
    return resolved;
  }
}

/** @internal */
export function clipList(slot: Slot<ClipSpec[]>): PartList<ClipSpec, Clip> {
  const clips: PartList<ClipSpec, Clip> = new PartList(slot, {
    noun: "clip",
    schema: clipSchema,
    fewest: 0,
    most: LIMITS.clips,
    namesOf: ({ name }) => [name],
    makeHandle: (clip) => new Clip(clip, clips),
    handles: slot.document.handles,
  });
  return clips;
}
