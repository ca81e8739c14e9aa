import type { CelPlayerElement } from "../cel-player.js";
import type { CelPlayerEventMap } from "../events.js";

type Settable =
  "src" | "art" | "clip" | "skin" | "machine" | "alt" | "autoplay" | "loop" | "speed" | "renderer";

/** The events that the element itself sends. */
export type OwnEvent =
  | Exclude<keyof CelPlayerEventMap, keyof HTMLElementEventMap>
  | ("emptied" | "loadstart" | "progress" | "durationchange" | "resize" | "error")
  | ("loadedmetadata" | "loadeddata" | "canplay" | "canplaythrough")
  | ("play" | "playing" | "pause" | "ended" | "timeupdate" | "seeking" | "seeked" | "ratechange");

/** The properties that a template may set. Undefined gives the default. */
export type Props = { [Name in keyof Pick<CelPlayerElement, Settable>]?: CelPlayerElement[Name] | undefined };

/** A listener for one of the element's own events. Those with a media element's names are plain events. */
export type Handler<Type extends OwnEvent> = (
  event: (Type extends keyof HTMLElementEventMap ? Event : CelPlayerEventMap[Type]) & {
    readonly currentTarget: CelPlayerElement;
  },
) => unknown;

/** Listeners by the events' own names, as in `onclipevent`. */
export type Handlers = { [Type in OwnEvent as `on${Type}`]?: Handler<Type> | undefined };
