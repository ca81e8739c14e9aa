import type { MachineEvent } from "../machine/events.js";
import type { PlayerEvents } from "../time/events.js";

/** The events of a `<cel-player>`. Most have a media element's names, and none bubbles. */
export interface CelPlayerEventMap extends HTMLElementEventMap {
  /** A clip's or a frame's named event. */
  clipevent: CustomEvent<PlayerEvents["event"]>;
  /** A clip reached its end, whether or not another follows it. */
  clipend: CustomEvent<PlayerEvents["end"]>;
  /** Its `machine` entered a state. */
  stateenter: CustomEvent<MachineEvent>;
  /** Its `machine` left a state. */
  stateexit: CustomEvent<MachineEvent>;
}

export type Notify = (type: keyof CelPlayerEventMap, detail?: unknown) => void;

/** What hears one type of event of a `<cel-player>`. */
type Listener<Type extends keyof CelPlayerEventMap> = (event: CelPlayerEventMap[Type]) => unknown;

/** Gives listeners the types of these events. */
export interface CelPlayerListening {
  /** As on any element, with the types of `CelPlayerEventMap`. */
  addEventListener<Type extends keyof CelPlayerEventMap>(
    type: Type,
    listener: Listener<Type>,
    options?: boolean | AddEventListenerOptions,
  ): void;
  /** As on any element. */
  removeEventListener<Type extends keyof CelPlayerEventMap>(
    type: Type,
    listener: Listener<Type>,
    options?: boolean | EventListenerOptions,
  ): void;
}
