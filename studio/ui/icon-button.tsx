import type { LucideIcon } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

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
  // The same element is not rendered again, and toolbars render on each move of a drag.
  const picture = useMemo(() => <Icon size={16} aria-hidden />, [Icon]);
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
      {picture}
    </button>
  );
}
