import { oneOf, refuse } from "../../base/arguments.js";
import { CelworkError, type ErrorCode } from "../../base/errors.js";

/** All that an entity holds. */
export interface EntityState {
  id: string;
  name: string;
  x: number;
  y: number;
  anchor: readonly [number, number] | undefined;
  action: string;
  heading: number;
}

type Change<Property extends keyof EntityState> = {
  readonly property: Property;
  readonly value: EntityState[Property];
  readonly previous: EntityState[Property];
};

/** What an entity's listener receives, by the type of event that it listens to. */
export interface EntityEvents {
  change: { [Property in keyof EntityState]: Change<Property> }[keyof EntityState];
  /** An action is unknown, or a look failed to load. With no listener, it goes to `console.warn`. */
  warning: { readonly code: ErrorCode; readonly message: string };
}

type EventType = keyof EntityEvents;

interface Subscription {
  readonly type: EventType;
  readonly listener: (event: never) => void;
  active: boolean;
}

/** Listeners that answer each change with another for longer than this would never stop. */
const MOST_ROUNDS = 100;

/** One entity's listeners. What a listener causes waits its turn, so that all hear of changes in their true order. */
export class EntityListeners {
  /** Replaced, never changed, so that a listener may subscribe during a delivery. */
  private subscriptions: readonly Subscription[] = [];
  private readonly waiting: [EventType, EntityEvents[EventType]][] = [];
  private isDelivering = false;

  add(type: EventType, listener: (event: never) => void): () => void {
    oneOf(type, ["change", "warning"], "the event type");
    if (typeof listener !== "function") {
      refuse("a listener", "a function", listener);
    }
    const subscription = { type, listener, active: true };
    this.subscriptions = [...this.subscriptions, subscription];
    return () => {
      subscription.active = false;
      this.subscriptions = this.subscriptions.filter((other) => other.active);
    };
  }

  /** Keeps an event for `deliver`. Returns false if nobody listens for it. */
  post<Type extends EventType>(type: Type, event: EntityEvents[Type]): boolean {
    const isHeard = this.subscriptions.some((subscription) => subscription.type === type);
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

  private emit(type: EventType, event: EntityEvents[EventType], failures: unknown[]): void {
    for (const subscription of this.subscriptions) {
      try {
        if (subscription.active && subscription.type === type) {
          subscription.listener(event as never);
        }
      } catch (error) {
        failures.push(error);
      }
    }
  }
}
