import { oneOf, whole } from "../../base/arguments.js";
import { CelworkError, invalidData } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import { quote } from "../../base/suggest.js";
import type { ChannelName, Switches } from "../channel-spec.js";
import { isHiddenLayer } from "../hidden-layer.js";
import { frameSchema, LAYER_ENTRIES, LAYER_SHORTHANDS } from "../schema/animation.js";
import { CHANNEL_ENTRIES, CHANNELS } from "../schema/channels.js";
import { withSwitches, withSwitchesOf } from "../schema/switches.js";
import { isCompact } from "../schema/text-forms.js";
import { inOrder } from "../schema/tidy.js";
import type { FrameSpec, LayerSpec } from "../spec.js";
import { Channel } from "./channel.js";
import { Frame } from "./frame.js";
import { type Changes, Part, type Shorthands, unset } from "./part.js";
import { PartList } from "./part-list.js";
import { fieldSlot, parseChanges, type Slot } from "./slot.js";
import { type LayerTiming, timingOf } from "./timing.js";

/** A layer's fields, and the compact strings that set several of them at once. */
export type LayerFields = LayerSpec & Shorthands;

/** What `base` sets, or else resets. */
const BASE_FIELDS = { keyed: undefined, duration: undefined, delay: undefined };

/** One layer of a clip. */
export class Layer extends Part<
  LayerSpec,
  "origin" | "blend" | "delay" | "onStop" | "userData",
  LayerFields
> {
  /** A play list's `order` keeps to its frames as they are added, moved and removed. */
  readonly frames: PartList<FrameSpec, Frame>;
  private readonly siblings: PartList<LayerSpec, Layer>;

  /** @internal */
  constructor(slot: Slot<LayerSpec>, siblings: PartList<LayerSpec, Layer>) {
    super(slot);
    this.siblings = siblings;
    const frames = fieldSlot(slot, LAYER_ENTRIES, "frames");
    const handles = new WeakMap<object, object>();
    const write = (changed: FrameSpec[]): void => slot.write(withFrames(slot.read(), changed, handles));
    this.frames = new PartList(
      { ...frames, write },
      {
        noun: "frame",
        schema: frameSchema,
        fewest: 1,
        most: LIMITS.steps,
        namesOf: ({ sprite, image, event }) => [sprite, image, event],
        makeHandle: (frame) => new Frame(frame, slot),
        handles,
      },
    );
  }

  /** Unique in its clip, and without "/". Renaming carries over to each `parent` that means this layer. Default: none. */
  get name(): string | undefined {
    return this.slot.read().name;
  }

  set name(name: string | undefined) {
    this.set("name", name);
  }

  /**
   * Whether it shows only for a player that switches it on with `override`, as a hidden layer from Aseprite does.
   * `set("fade", undefined)` shows it for all.
   */
  get hidden(): boolean {
    return isHiddenLayer(this.slot.read());
  }

  /** When its channels step, turn and stop, as a timeline would show them. It is worked out at each call. */
  get timing(): LayerTiming {
    const { slot } = this;
    const [, clip] = slot.path();
    const resolved = slot.document.resolved.clips[Number(clip)]?.layers[this.index];
    if (resolved?.spec !== slot.read()) {
      throw new CelworkError(
        "invalid-argument",
        "a changed layer's timing is known only once the batch is over",
      );
    }
    return timingOf(resolved);
  }

  /** A channel by its name, whether or not the layer has it yet. */
  channel<Name extends ChannelName>(which: Name): Channel<Name>;
  /** A channel by its number: 1 playlist, 2 fade, 3 cells, 4 path, 5 rotate, 6 scale. */
  channel(which: number): Channel;
  channel(which: ChannelName | number): Channel {
    const name =
      typeof which === "number"
        ? CHANNELS[whole(which, "a channel's number", 1, 6) - 1]
        : oneOf(which, CHANNELS, "the channel");
    return new Channel(name, this.slot, (settings) => this.apply({ [name]: settings }));
  }

  /** Sets several fields as one edit. A field that is written out wins over the same one in `base`. */
  update(changes: Changes<LayerFields> | string): void {
    this.apply(changes);
  }

  /** @internal */
  protected defaults(): Partial<LayerSpec> {
    return {
      ...unset(LAYER_ENTRIES),
      origin: [0, 0],
      blend: "normal",
      delay: 0,
      onStop: "hold",
      userData: 0,
    };
  }

  private apply(changes: Readonly<Record<string, unknown>> | string): void {
    const { slot } = this;
    const before = slot.read();
    const { base, updates, stops, ...parsed } = parseChanges(
      slot.path(),
      { ...LAYER_ENTRIES, ...LAYER_SHORTHANDS },
      changes,
    );
    // A compact string has no room for the switches, so the channel keeps those that it had.
    const given: Readonly<Record<string, unknown>> =
      typeof changes === "string" ? JSON.parse(changes) : changes;
    const kept = CHANNELS.flatMap((name) => {
      const [old, fresh]: (Switches | undefined)[] = [before[name], parsed[name]];
      const keeps = old !== undefined && fresh !== undefined && isCompact(given[name]);
      return keeps ? [[name, inOrder(withSwitchesOf(fresh, old), CHANNEL_ENTRIES[name])]] : [];
    });
    const layer: LayerSpec = {
      ...before,
      ...(base && { ...BASE_FIELDS, ...base }),
      ...parsed,
      ...Object.fromEntries(kept),
    };
    const after = inOrder(updates || stops ? withSwitches(layer, updates, stops) : layer, LAYER_ENTRIES);
    slot.document.batch(() => {
      slot.write(after);
      if (after.name !== before.name && after.name !== undefined) {
        this.siblings.revise((other) =>
          other === after ? other : withParentRenamed(other, before, after, slot),
        );
      }
    });
  }
}

function withParentRenamed(
  layer: LayerSpec,
  from: LayerSpec,
  to: LayerSpec,
  { document }: Slot<LayerSpec>,
): LayerSpec {
  const { parent, name } = layer;
  const isBone =
    parent === to.name &&
    name !== parent &&
    document.contents.fields.skeleton?.bones.some((bone) => bone.name === parent);
  if (isBone) {
    throw invalidData(
      `the layer would take the place of the bone ${quote(String(parent))} as a parent; choose another name`,
    );
  }
  return parent !== undefined && parent === from.name ? { ...layer, parent: to.name } : layer;
}

/** The layer with other frames, and with its play list renumbered to show the same ones as before. */
function withFrames(layer: LayerSpec, frames: FrameSpec[], handles: WeakMap<object, object>): LayerSpec {
  if (layer.playlist?.order === undefined) {
    return { ...layer, frames };
  }
  const identity = (frame: FrameSpec): object => handles.get(frame) ?? frame;
  const places = new Map(frames.map((frame, index) => [identity(frame), index]));
  const order = layer.playlist.order.flatMap((index) => places.get(identity(layer.frames[index])) ?? []);
  if (order.length === 0) {
    throw invalidData('the play list shows only this frame; change its "order" first');
  }
  return { ...layer, frames, playlist: { ...layer.playlist, order } };
}
