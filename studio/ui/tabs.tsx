import type { JSX } from "preact";

interface TabsProps<Value extends string> {
  readonly label: string;
  /** The title of each value. */
  readonly titles: Readonly<Partial<Record<Value, string>>>;
  readonly value: Value;
  onChange(value: Value): void;
}

/** A choice between a few views. As radio buttons, it is one Tab stop, and the arrow keys work it. */
export function Tabs<Value extends string>({
  label,
  titles,
  value,
  onChange,
}: TabsProps<Value>): JSX.Element {
  return (
    <div class="tabs" role="radiogroup" aria-label={label}>
      {(Object.keys(titles) as Value[]).map((choice) => (
        <label key={choice} class="pick-row">
          <input type="radio" name={label} checked={choice === value} onChange={() => onChange(choice)} />
          {titles[choice]}
        </label>
      ))}
    </div>
  );
}
