import type { LucideIcon } from "lucide-preact";
import type { JSX } from "preact";
import { useControl } from "../../ui/fields/control.js";

interface ActionProps {
  readonly icon: LucideIcon;
  readonly label: string;
  readonly disabled?: boolean;
  run(): void;
}

/** A small button in a Field. If its edit is refused, the reason shows there until the focus moves on. */
export function Action({ icon: Icon, label, disabled, run }: ActionProps): JSX.Element {
  const control = useControl(label);
  return (
    <button
      type="button"
      class="quiet icon action"
      title={label}
      aria-label={label}
      aria-describedby={control.attributes["aria-describedby"]}
      disabled={disabled}
      onClick={() => control.attempt(run)}
      onBlur={control.clearError}
    >
      <Icon size={14} aria-hidden />
    </button>
  );
}
