import type { JSX } from "preact";
import { ChoiceInput } from "../../ui/fields/choice-input.js";
import { Field } from "../../ui/fields/field.js";
import { counted } from "../form.js";

interface WayDownProps {
  readonly label: "Clips" | "Layers" | "Frames";
  readonly count: number;
  nameOf(index: number): string;
  onChoose(index: number): void;
}

/** The timeline reaches the rest. */
const MOST_LISTED = 200;

/** The parts within this one, to select. The timeline adds, moves and removes them. */
export function WayDown({ label, count, nameOf, onChoose }: WayDownProps): JSX.Element {
  const name = label.toLowerCase();
  const choices = Array.from({ length: Math.min(count, MOST_LISTED) }, (_, value) => ({
    value,
    label: nameOf(value),
  }));
  return (
    <Field label={label} name={name} hint="Choose one to inspect it">
      <ChoiceInput<number>
        value={undefined}
        choices={choices}
        placeholder={counted(count, name.slice(0, -1))}
        disabled={count === 0}
        onChange={onChoose}
      />
    </Field>
  );
}
