import type { LucideIcon } from "lucide-preact";
import type { JSX } from "preact";
import { stillIcon } from "./still-icon.js";

interface IconButtonProps {
  readonly icon: LucideIcon;
  /** Its name for a screen reader, and its tooltip. */
  readonly label: string;
  /** A shortcut, for the tooltip. */
  readonly keys?: string;
  /** Makes it a switch. */
  readonly pressed?: boolean;
  readonly disabled?: boolean;
  onClick(): void;
}

export function IconButton({
  icon: Icon,
  label,
  keys,
  pressed,
  disabled,
  onClick,
}: IconButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class="quiet icon"
      aria-label={label}
      title={keys ? `${label} (${keys})` : label}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={onClick}
    >
      {stillIcon(Icon, 16)}
    </button>
  );
}
