import type { JSX } from "preact";
import { useContext } from "preact/hooks";
import { type ControlProps, FieldContext, type Scrub } from "./control.js";
import { NumberInput } from "./number-input.js";
import type { Stepping } from "./numbers.js";

export type Pair = [number, number];

export interface PairInputProps<Value extends readonly number[]>
  extends Omit<ControlProps<Value>, "value">,
    Stepping {
  readonly value: Readonly<Value> | undefined;
  /** The name of each number. Its first letter is shown. Default `["x", "y"]`; four make a rectangle. */
  readonly parts?: readonly string[];
  /** What an empty number stands for. Without them, emptying any number empties all. */
  readonly defaults?: readonly number[];
  /** A word for empty numbers that have no defaults. */
  readonly placeholder?: string;
  readonly isLive?: boolean;
  onScrub?(): Scrub<Value>;
}

/** Two or more numbers that make one value. They are named "Origin x" and "Origin y". */
export function PairInput<Value extends readonly number[] = Pair>(props: PairInputProps<Value>): JSX.Element {
  const { value, parts = ["x", "y"], defaults, placeholder, onChange, onScrub, label, ...shared } = props;
  const rowLabel = useContext(FieldContext)?.label;
  const withPart = (index: number, part: number): Value => {
    const numbers: readonly number[] = parts.map((_, at) =>
      at === index ? part : (value?.[at] ?? defaults?.[at] ?? part),
    );
    return numbers as Value;
  };
  const withoutPart = (index: number): Value | undefined => {
    const rest = defaults && withPart(index, defaults[index]);
    return rest?.some((part, at) => part !== defaults?.[at]) ? rest : undefined;
  };
  const scrubPart = (index: number, scrub: Scrub<Value>): Scrub<number> => ({
    ...scrub,
    update: (part) => scrub.update(withPart(index, part)),
  });
  return (
    <span class="pair-input" data-count={parts.length}>
      {parts.map((name, index) => (
        <NumberInput
          key={name}
          {...shared}
          label={`${label ?? rowLabel} ${name}`}
          prefix={name[0].toUpperCase()}
          value={value?.[index]}
          placeholder={defaults?.[index] ?? placeholder}
          onChange={(part) => onChange(part === undefined ? withoutPart(index) : withPart(index, part))}
          onScrub={onScrub && (() => scrubPart(index, onScrub()))}
        />
      ))}
    </span>
  );
}
