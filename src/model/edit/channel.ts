import { refuse } from "../../base/arguments.js";
import { invalidData } from "../../base/errors.js";
import type { ChannelName, ChannelSpec, Switches } from "../channel-spec.js";
import { CHANNEL_ENTRIES } from "../schema/channels.js";
import { withEnabled, withStop } from "../schema/switches.js";
import { isCompact } from "../schema/text-forms.js";
import { deepFreeze, inOrder } from "../schema/tidy.js";
import type { LayerSpec } from "../spec.js";
import type { Changes, Given } from "./part.js";
import { parseChanges, type Slot } from "./slot.js";

/** One of a layer's six channels, whether or not the layer has it yet. */
export class Channel<Name extends ChannelName = ChannelName> {
  /** Which of the six it is. */
  readonly name: Name;
  private readonly layer: Slot<LayerSpec>;
  private readonly setField: (settings: unknown) => void;

  /** @internal */
  constructor(name: Name, layer: Slot<LayerSpec>, setField: (settings: unknown) => void) {
    this.name = name;
    this.layer = layer;
    this.setField = setField;
  }

  /** Its settings, frozen; undefined if the layer does not have it. An implied play list is `{}`. */
  get(): Readonly<ChannelSpec<Name>> | undefined {
    const layer = this.layer.read();
    const implied = this.name === "playlist" && layer.frames.length > 1 ? Object.freeze({}) : undefined;
    return (deepFreeze(layer[this.name]) ?? implied) as ChannelSpec<Name> | undefined;
  }

  /**
   * Replaces its settings; `undefined` removes the channel. A compact string keeps the two switches as they were.
   * @example layer.channel("fade").set({ values: [0, 1], duration: 300 });
   */
  set(settings: Given<ChannelSpec<Name>> | undefined): void {
    this.setField(settings);
  }

  /** Changes some of its settings. A compact string has them all, so it does what `set` does. */
  update(changes: Changes<ChannelSpec<Name>> | string): void {
    if (isCompact(changes)) {
      this.setField(changes);
      return;
    }
    const entries = CHANNEL_ENTRIES[this.name];
    const parsed = parseChanges([...this.layer.path(), this.name], entries, changes);
    this.setField(inOrder({ ...this.get(), ...parsed }, entries));
  }

  /** The update switch. Off, the channel keeps its settings and has no effect. */
  get enabled(): boolean {
    const switches = this.switches;
    return switches !== undefined && switches.enabled !== false;
  }

  set enabled(enabled: boolean) {
    this.flip("enabled", enabled, withEnabled);
  }

  /** The stop switch. On, the channel makes one whole movement; off, it repeats forever. */
  get stops(): boolean {
    return this.switches?.repeat !== undefined;
  }

  set stops(stops: boolean) {
    this.flip("stops", stops, withStop);
  }

  private get switches(): Switches | undefined {
    return this.get();
  }

  private flip(
    name: "enabled" | "stops",
    value: unknown,
    apply: (channel: Switches, on: boolean) => Switches,
  ): void {
    const on = readSwitch(value, name);
    const switches = this.switches ?? (this.name === "playlist" ? {} : undefined);
    // A play list can be switched off before the layer has the frames that imply one.
    const isEarly = this.name === "playlist" && this.get() === undefined && name === "enabled" && !on;
    if (on === this[name] && !isEarly) {
      return;
    }
    if (switches === undefined) {
      throw invalidData(`this layer has no "${this.name}" channel; give it its settings first`);
    }
    this.setField(apply(switches, on));
  }
}

/** Also takes a switch as a file would spell it. */
function readSwitch(value: unknown, name: string): boolean {
  const text = typeof value === "object" ? "" : String(value).trim();
  return /^(true|false|1|0)$/.test(text)
    ? text === "true" || text === "1"
    : refuse(name, "true or false", value);
}
