import type { JSX } from "preact";
import { useContext } from "preact/hooks";
import { FieldContext, useControl } from "./control.js";
import { TextInput, type TextInputProps } from "./text-input.js";

/** The browser's picker takes only six digits. */
function toSixDigits(color = ""): string | undefined {
  if (/^#[\da-f]{3,4}$/i.test(color)) {
    return color.slice(0, 4).replace(/\w/g, "$&$&");
  }
  return /^#[\da-f]{6}/i.exec(color)?.[0];
}

/** A swatch that opens a picker, and the colour as text, which may also be empty or a word. */
export function ColorInput(props: TextInputProps): JSX.Element {
  const rowLabel = useContext(FieldContext)?.label;
  const control = useControl(`Pick ${(props.label ?? rowLabel)?.toLowerCase()}`, props.value);
  const color = toSixDigits(props.value ?? props.placeholder);
  return (
    <>
      <input
        type="color"
        class={color === undefined ? "swatch unset" : "swatch"}
        value={color ?? "#ff00ff"}
        disabled={props.disabled}
        {...control.attributes}
        onChange={({ currentTarget }) => control.attempt(() => props.onChange(currentTarget.value))}
      />
      <TextInput {...props} />
    </>
  );
}
