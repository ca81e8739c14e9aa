import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { clamp } from "../state/clamp.js";
import { drag } from "../ui/drag.js";

/** Per cent of the workspace's height. */
const [LEAST, USUAL, MOST] = [15, 36, 75];
const KEY_STEPS: Readonly<Record<string, number>> = { ArrowUp: 4, ArrowDown: -4 };

/** The top edge of the bottom pane, which sets its height. */
export function Splitter({ label = "Height of the timeline" }: { readonly label?: string }): JSX.Element {
  const element = useRef<HTMLHRElement>(null);
  const [share, setShare] = useState(USUAL);
  const workspace = (): HTMLElement | null | undefined => element.current?.closest<HTMLElement>(".workspace");
  const resize = (wanted: number): void => {
    const next = clamp(wanted, LEAST, MOST);
    workspace()?.style.setProperty("--bottom", `${next}%`);
    setShare(next);
  };
  const onPointerDown = (event: PointerEvent): void =>
    drag(event, { move: (_, down) => resize(share - (100 * down) / (workspace()?.clientHeight ?? 1)) });
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key in KEY_STEPS) {
      event.preventDefault();
      resize(share + KEY_STEPS[event.key]);
    }
  };
  return (
    <hr
      ref={element}
      class="splitter"
      tabIndex={0}
      aria-label={label}
      aria-valuemin={LEAST}
      aria-valuemax={MOST}
      aria-valuenow={Math.round(share)}
      onPointerDown={onPointerDown}
      onKeyDown={onKeyDown}
    />
  );
}
