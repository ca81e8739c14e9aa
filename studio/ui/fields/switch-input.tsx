import type { JSX } from "preact";
import { type ControlProps, useControl } from "./control.js";

interface SwitchInputProps extends Omit<ControlProps<boolean>, "onChange"> {
  onChange(isOn: boolean): void;
}

export function SwitchInput({ value = false, label, disabled, onChange }: SwitchInputProps): JSX.Element {
  const control = useControl(label, value);
  return (
    <input
      type="checkbox"
      role="switch"
      class="switch-input"
      checked={value}
      aria-checked={value}
      title={label}
      disabled={disabled}
      {...control.attributes}
      onChange={({ currentTarget }) => {
        if (!control.attempt(() => onChange(!value))) {
          currentTarget.checked = value;
        }
      }}
    />
  );
}
