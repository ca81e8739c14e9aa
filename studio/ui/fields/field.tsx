import "./fields.css";
import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useId, useMemo } from "preact/hooks";
import { FieldContext, type FieldLink } from "./control.js";

interface FieldProps {
  /** Without one the row is all the controls', and each needs a `label` of its own. */
  readonly label?: string;
  /** The label's tooltip. */
  readonly hint?: string;
  /** A fault that was found elsewhere. What a control's `onChange` throws is shown without this. */
  readonly error?: string;
  /** The path of what it edits in the file format, such as "layer.origin". */
  readonly name?: string;
  readonly children: ComponentChildren;
}

/**
 * A row: a label, one or more controls, and their errors.
 *
 * @example <Field label="Width"><NumberInput value={width} unit="px" min={1} onChange={setWidth} /></Field>
 */
export function Field({ label, hint, error, name, children }: FieldProps): JSX.Element {
  const id = useId();
  const errors = useSignal<ReadonlyMap<string, string>>(new Map());
  const link = useMemo(
    (): FieldLink => ({ id, label, errors, errorId: error ? `${id}-fault` : undefined }),
    [id, label, errors, error],
  );
  const shown = error ? [[link.errorId, error], ...errors.value] : [...errors.value];
  return (
    <div class={label === undefined ? "field unlabelled" : "field"} data-field={name}>
      {label !== undefined && (
        <label for={id} class="clipped" title={hint} onPointerDown={(event) => link.scrub?.(event)}>
          {label}
        </label>
      )}
      <div class="field-controls">
        <FieldContext.Provider value={link}>{children}</FieldContext.Provider>
      </div>
      {shown.map(([errorId, reason]) => (
        <p key={errorId} id={errorId} class="field-error" role="alert">
          {reason}
        </p>
      ))}
    </div>
  );
}
