import type { LucideIcon } from "lucide-preact";
import type { JSX } from "preact";

const made = new Map<LucideIcon, Map<number, JSX.Element>>();

/** The same element each time, which is not rendered again. Toolbars and trees render on each move of a drag. */
export function stillIcon(Icon: LucideIcon, size: number): JSX.Element {
  const sizes = made.get(Icon) ?? new Map<number, JSX.Element>();
  const element = sizes.get(size) ?? <Icon size={size} aria-hidden />;
  made.set(Icon, sizes.set(size, element));
  return element;
}
