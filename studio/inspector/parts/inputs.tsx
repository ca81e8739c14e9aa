import type { Json } from "celwork";
import type { JSX } from "preact";
import { messageOf } from "../../state/errors.js";
import { unlessEmpty } from "../../state/unless-empty.js";
import { type Choice, ChoiceInput } from "../../ui/fields/choice-input.js";
import { NumberInput, type NumberInputProps } from "../../ui/fields/number-input.js";
import { parseNumber, type Stepping } from "../../ui/fields/numbers.js";
import type { Pair } from "../../ui/fields/pair-input.js";
import { TextInput } from "../../ui/fields/text-input.js";
import { type Binding, convert } from "../form.js";

// The general controls, fitted to the kinds of value that the format has.

/** A time that must be above 0. */
export function DurationInput(props: NumberInputProps): JSX.Element {
  return <NumberInput unit="ms" step={10} min={1} start={props.value ?? startOf(props)} {...props} />;
}

function startOf({ placeholder }: NumberInputProps): number {
  return typeof placeholder === "number" ? placeholder : 1000;
}

interface OptionalChoiceProps<Value> extends Binding<Value> {
  /** What no value stands for. If it is one of the choices, it takes that one's place. */
  readonly placeholder: string;
  readonly choices: readonly Choice<Value>[];
  readonly label?: string;
}

export function OptionalChoice<Value extends string | boolean>(
  props: OptionalChoiceProps<Value>,
): JSX.Element {
  const { value, placeholder, choices, onChange } = props;
  return (
    <ChoiceInput
      {...props}
      value={value === placeholder ? undefined : value}
      choices={choices.filter((choice) => choice !== placeholder)}
      onClear={() => onChange(undefined)}
    />
  );
}

interface NameInputProps extends Binding<string> {
  readonly names: readonly string[];
  /** Makes it optional. */
  readonly placeholder?: string;
}

const LONGEST_MENU = 200;

/** Names another part: from a menu, or by typing where there are too many for one. */
export function NameInput({ names, ...props }: NameInputProps): JSX.Element {
  if (names.length > LONGEST_MENU) {
    return <TextInput {...props} suggestions={names} />;
  }
  return <ChoiceInput {...props} choices={names} onClear={() => props.onChange(undefined)} />;
}

/** Words that do not start like JSON are taken as a string. */
export function JsonInput<Value extends Json>(
  props: Binding<Value> & { label?: string; placeholder: string },
): JSX.Element {
  const parse = (text = ""): Value | undefined => {
    try {
      return text.trim() === "" ? undefined : JSON.parse(text);
    } catch (error) {
      if (/^\s*["[{]/.test(text)) {
        throw new Error(`is not valid JSON: ${messageOf(error)}`);
      }
      // The engine refuses a string where it needs another kind of value.
      return text as Value;
    }
  };
  return <TextInput {...props} {...convert(props, JSON.stringify(props.value), parse)} isCode />;
}

/** Numbers with commas or spaces between them. */
export function OrderInput(props: Binding<number[]> & { placeholder: string }): JSX.Element {
  const parse = (text = ""): number[] | undefined =>
    unlessEmpty(text.split(/[\s,]+/).flatMap((word) => parseNumber(word) ?? []));
  return <TextInput {...props} {...convert(props, props.value?.join(", "), parse)} isCode />;
}

interface OneOrTwoProps extends Binding<number | Pair>, Stepping {
  readonly label: string;
  readonly placeholder?: number;
  readonly hasPrefixes?: boolean;
}

/** One number for both axes, until y is given one of its own. */
export function OneOrTwoInput(props: OneOrTwoProps): JSX.Element {
  const { value, label, placeholder, hasPrefixes, step, min } = props;
  const [x, y] = Array.isArray(value) ? value : [value, undefined];
  const join = (across: number | undefined, down: number | undefined): number | Pair | undefined =>
    down === undefined ? across : [across ?? placeholder ?? down, down];
  const shared = { step, min };
  return (
    <span class="pair-input">
      <NumberInput
        {...shared}
        {...convert(props, x, (across) => join(across, y))}
        label={`${label} x`}
        prefix={hasPrefixes ? "X" : undefined}
        placeholder={placeholder}
      />
      <NumberInput
        {...shared}
        {...convert(props, y, (down) => join(x, down))}
        label={`${label} y`}
        prefix={hasPrefixes ? "Y" : undefined}
        placeholder={x ?? placeholder}
      />
    </span>
  );
}
