import { CelworkError, type ErrorCode } from "../base/errors.js";
import { Subscriptions } from "../base/subscriptions.js";

/** All that an entity holds. */
export interface EntityState {
  /** Your own key for it. Default "". */
  id: string;
  /** Your own label for it. Default "". */
  name: string;
  /** Where its anchor is, in pixels. Default 0. */
  x: number;
  /** Pixels down. Default 0. */
  y: number;
  /** The point of its look that stands at `x, y`. Default: the look's own. */
  anchor: readonly [number, number] | undefined;
  /** The name or alias of the clip that it plays. Default "default". */
  action: string;
  /** Degrees, 0 being right and 90 down. Default 0. */
  heading: number;
}

/** One property's change. */
type Change<Property extends keyof EntityState> = {
  /** Its name. */
  readonly property: Property;
  /** What it is now. */
  readonly value: EntityState[Property];
  /** What it was. */
  readonly previous: EntityState[Property];
};

/** What an entity's listener receives, by the type of event that it listens to. */
export interface EntityEvents {
  /** A property took another value, by a setter or through an actor. */
  change: { [Property in keyof EntityState]: Change<Property> }[keyof EntityState];
  /** An action is unknown, or a look failed to load. With no listener, it goes to `console.warn`. */
  warning: { readonly code: ErrorCode; readonly message: string };
}

type EventType = keyof EntityEvents;

/** Listeners that answer each change with another for longer than this would never stop. */
const MOST_ROUNDS = 100;

/**
 * One entity's listeners. What a listener causes waits its turn, so that all hear of changes in their true order.
 * @internal
 */
export class EntityListeners extends Subscriptions<EventType> {
  private readonly waiting: [EventType, EntityEvents[EventType]][] = [];
  private isDelivering = false;

  /** Keeps an event for `deliver`. Returns false if nobody listens for it. */
  post<Type extends EventType>(type: Type, event: EntityEvents[Type]): boolean {
    const isHeard = this.has(type);
    if (isHeard) {
      this.waiting.push([type, event]);
    }
    return isHeard;
  }

  /** Calls every listener, whatever the others do, and then throws the first of their errors. */
  deliver(): void {
    if (this.isDelivering || this.waiting.length === 0) {
      return;
    }
    const failures: unknown[] = [];
    this.isDelivering = true;
    for (let round = 0; round < MOST_ROUNDS && this.waiting.length > 0; round++) {
      for (const [type, event] of this.waiting.splice(0)) {
        this.emit(type, event, failures);
      }
    }
    this.isDelivering = false;
    if (this.waiting.splice(0).length > 0) {
      const reason =
        "an entity's listeners keep changing it without end; make them leave it once it is right";
      failures.push(new CelworkError("limit-exceeded", reason));
    }
    if (failures.length > 0) {
      throw failures[0];
    }
  }
}
