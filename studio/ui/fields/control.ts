import type { Signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext, useId, useLayoutEffect } from "preact/hooks";
import { reasonOf } from "../../state/errors.js";
import { withPlainOptions } from "../../state/plain-places.js";

export interface ControlProps<Value> {
  readonly value: Value | undefined;
  /** Its name for a screen reader. Default: the label of its row. Only one control in a row may go without. */
  readonly label?: string;
  readonly disabled?: boolean;
  /** Gets undefined when the control is emptied. To refuse a value, throw: the reason shows beside it. */
  onChange(value: Value | undefined): void;
}

/** A drag on a control, which is one change however many values it passes through. */
export interface Scrub<Value> {
  update(value: Value): void;
  finish(): void;
  cancel(): void;
}

/** What a row and its controls share. */
export interface FieldLink {
  /** Of the control that the row's label names. */
  readonly id: string;
  readonly label: string | undefined;
  /** Of the row's own error, if it has one. */
  readonly errorId: string | undefined;
  /** The controls' errors, by the ids of their messages. */
  readonly errors: Signal<ReadonlyMap<string, string>>;
  /** Set by a control that follows a drag on the label. */
  scrub?: (event: PointerEvent) => void;
}

export const FieldContext = createContext<FieldLink | undefined>(undefined);

export interface Control {
  readonly field: FieldLink;
  /** For the element. */
  readonly attributes: {
    readonly id: string | undefined;
    readonly "aria-label": string | undefined;
    readonly "aria-invalid": true | undefined;
    readonly "aria-describedby": string | undefined;
  };
  /** Runs a change, shows the reason if it throws, and tells whether it went through. */
  attempt(change: () => void): boolean;
  clearError(): void;
}

/** Ties a control to its row. Its error lasts until its next change, or until `shown` differs. */
export function useControl(label: string | undefined, shown?: unknown): Control {
  const field = useContext(FieldContext);
  if (field === undefined) {
    throw new Error("This control is outside a Field.");
  }
  const ownErrorId = useId();
  const { errors } = field;
  const clearError = (): void => {
    if (errors.peek().has(ownErrorId)) {
      errors.value = new Map([...errors.peek()].filter(([id]) => id !== ownErrorId));
    }
  };
  useLayoutEffect(() => clearError, [shown]);
  const errorId = errors.value.has(ownErrorId) ? ownErrorId : field.errorId;
  return {
    field,
    attributes: {
      id: label === undefined ? field.id : undefined,
      "aria-label": label,
      "aria-invalid": errorId === undefined ? undefined : true,
      "aria-describedby": errorId,
    },
    attempt: (change) => {
      try {
        change();
        clearError();
        return true;
      } catch (error) {
        errors.value = new Map([...errors.peek(), [ownErrorId, withPlainOptions(reasonOf(error))]]);
        return false;
      }
    },
    clearError,
  };
}
