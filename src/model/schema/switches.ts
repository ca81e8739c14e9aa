import { alternates } from "../../time/passes.js";
import type { ChannelName, Switches } from "../channel-spec.js";
import { CHANNEL_ENTRIES, CHANNELS } from "./channels.js";
import { inOrder } from "./tidy.js";

type Channels = { readonly frames: readonly unknown[] } & { readonly [Name in ChannelName]?: Switches };

export function withEnabled<Spec extends Switches>(channel: Spec, enabled: boolean): Spec {
  return { ...channel, enabled: enabled ? undefined : false };
}

/** A channel that stops makes one whole movement, which is there and back if it alternates. */
export function withStop<Spec extends Switches>(channel: Spec, stops: boolean): Spec {
  const once = alternates(channel.direction) ? 2 : 1;
  return { ...channel, repeat: stops ? once : undefined };
}

/** The channel with the switches of an earlier one. A count of several movements stays as it is. */
export function withSwitchesOf<Spec extends Switches>(channel: Spec, earlier: Switches): Spec {
  const switched = { ...channel, enabled: earlier.enabled, repeat: earlier.repeat };
  return earlier.repeat === withStop(earlier, true).repeat ? withStop(switched, true) : switched;
}

/** Applies the flags of `updates` and `stops` to the channels that a layer has, its implied play list included. */
export function withSwitches<Layer extends Channels>(
  layer: Layer,
  updates?: readonly boolean[],
  stops?: readonly boolean[],
): Layer {
  const changes = CHANNELS.flatMap((name, index) => {
    const isImplied =
      name === "playlist" && layer.frames.length > 1 && (updates?.[0] === false || stops?.[0]);
    const given = layer[name] ?? (isImplied ? {} : undefined);
    if (given === undefined) {
      return [];
    }
    const enabled = updates ? withEnabled(given, updates[index]) : given;
    const switched = stops ? withStop(enabled, stops[index]) : enabled;
    return [[name, inOrder(switched, CHANNEL_ENTRIES[name])]];
  });
  return { ...layer, ...Object.fromEntries(changes) };
}
