import type { JSX } from "preact";
import { type Binding, convert } from "../../inspector/form.js";
import { type Choice, ChoiceInput } from "../../ui/fields/choice-input.js";
import { NumberInput } from "../../ui/fields/number-input.js";
import { type Stepping, tidy } from "../../ui/fields/numbers.js";

interface NumberOrParamProps extends Binding<number | string>, Stepping {
  /** Names the menu. */
  readonly label: string;
  readonly params: readonly string[];
}

/** A number that is 1 by default, or the parameter that gives it. */
export function NumberOrParam({ label, params, ...props }: NumberOrParamProps): JSX.Element {
  const { value, onChange, min, max } = props;
  const param = typeof value === "string" ? value : undefined;
  return (
    <>
      {typeof value !== "string" && (
        <NumberInput
          {...convert(props, value, (number) => number)}
          placeholder={1}
          step={0.1}
          min={min}
          max={max}
        />
      )}
      <ChoiceInput
        label={label}
        value={param}
        placeholder="fixed"
        choices={params.map((name) => ({ value: name, label: `by ${name}` }))}
        onChange={onChange}
        onClear={() => onChange(undefined)}
      />
    </>
  );
}

interface MomentProps extends Binding<number | string> {
  /** Names the field for the share. */
  readonly label: string;
  /** What no moment stands for. */
  readonly placeholder: string;
  readonly events: readonly string[];
  /** The share that it starts with. */
  readonly share: number;
}

/** Stands for a share of the clip in the menu. An event's entry has a prefix, so none can be mistaken for it. */
const SHARE = "share";
const NAMED = "named ";

/** A moment of a clip: its end, an event, or a share of its length. */
export function MomentInput({ label, placeholder, events, share, ...props }: MomentProps): JSX.Element {
  const { value, onChange } = props;
  const names = [...new Set([...events, ...(typeof value === "string" && value !== "end" ? [value] : [])])];
  const choices: Choice<string>[] = [
    { value: `${NAMED}end`, label: "the clip's end" },
    { value: SHARE, label: "part way" },
    ...names.map((name) => ({ value: NAMED + name, label: `the event “${name}”` })),
  ];
  const fromPercent = (percent = 0): number => {
    if (percent < 0 || percent > 100) {
      throw new Error("Must be from 0 to 100.");
    }
    return tidy(percent / 100);
  };
  return (
    <>
      <ChoiceInput
        value={typeof value === "number" ? SHARE : value && NAMED + value}
        {...{ placeholder, choices }}
        onChange={(choice) => onChange(choice === SHARE ? share : choice.slice(NAMED.length))}
        onClear={() => onChange(undefined)}
      />
      {typeof value === "number" && (
        <NumberInput
          {...convert(props, tidy(value * 100), fromPercent)}
          label={label}
          unit="%"
          min={0}
          max={100}
        />
      )}
    </>
  );
}

interface AddMenuProps<Value> {
  readonly label: string;
  readonly choices: readonly Choice<Value>[];
  onChoose(value: Value): void;
}

/** A menu that adds what is chosen from it. */
export function AddMenu<Value extends string | number>({
  label,
  choices,
  onChoose,
}: AddMenuProps<Value>): JSX.Element {
  return (
    <ChoiceInput<Value>
      label={label}
      value={undefined}
      placeholder={`${label}…`}
      choices={choices}
      disabled={choices.length === 0}
      onChange={onChoose}
    />
  );
}

/** Keeps a name that is missing in a menu, so that it still shows. */
export function including(names: readonly string[], name: string | undefined): readonly string[] {
  return name === undefined || names.includes(name) ? names : [name, ...names];
}
