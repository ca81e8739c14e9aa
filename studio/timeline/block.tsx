import type { ComponentChildren, JSX } from "preact";
import { px } from "../ui/px.js";

interface BlockProps {
  readonly class: string;
  /** Its name for a screen reader, and its tooltip. */
  readonly label: string;
  readonly isSelected?: boolean;
  /** CSS pixels along the lane. */
  readonly box?: { readonly left: number; readonly width?: number; readonly maxWidth?: number };
  readonly children?: ComponentChildren;
  /** `event` is missing if assistive software pressed it. */
  onPress(event?: PointerEvent): void;
  onDoubleClick?(): void;
}

/** Something on the timeline that can be selected. The keyboard reaches it through the timeline, not by Tab. */
export function Block({ label, box, isSelected, onPress, onDoubleClick, ...rest }: BlockProps): JSX.Element {
  return (
    <button
      {...rest}
      type="button"
      style={box && px(box)}
      tabIndex={-1}
      aria-label={label}
      title={label}
      aria-current={isSelected}
      onPointerDown={(event) => event.button === 0 && onPress(event)}
      onClick={(event) => event.detail === 0 && onPress()}
      onDblClick={onDoubleClick}
    />
  );
}

interface GripProps {
  readonly title: string;
  /** CSS pixels along the lane. */
  readonly x: number;
  readonly kind?: "edge" | "limit";
  onGrab(event: PointerEvent): void;
}

/** An edge that can be dragged. Keys and the inspector do the same. */
export function Grip({ title, x, kind = "edge", onGrab }: GripProps): JSX.Element {
  return <span class={`grip ${kind}`} title={title} style={px({ left: x })} onPointerDown={onGrab} />;
}
