import type { ComponentChildren, JSX } from "preact";

interface BlockProps {
  readonly class: string;
  /** Its name for a screen reader, and its tooltip. */
  readonly label: string;
  readonly isSelected?: boolean;
  readonly style?: JSX.CSSProperties;
  readonly children?: ComponentChildren;
  /** `event` is missing if assistive software pressed it. */
  onPress(event?: PointerEvent): void;
  onDoubleClick?(): void;
}

/** Something on the timeline that can be selected. The keyboard reaches it through the timeline, not by Tab. */
export function Block({ label, isSelected, onPress, onDoubleClick, ...rest }: BlockProps): JSX.Element {
  return (
    <button
      {...rest}
      type="button"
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
  return <span class={`grip ${kind}`} title={title} style={{ left: x }} onPointerDown={onGrab} />;
}
