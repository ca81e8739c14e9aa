import type { ComponentChild, JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { clamp } from "../state/clamp.js";
import type { Editor } from "../state/editor.js";
import { drag } from "../ui/drag.js";
import { px } from "../ui/px.js";
import { moveClip } from "./clip-edits.js";
import { formatTime } from "./format-time.js";

/** CSS pixels. */
const ROW_HEIGHT = 26;
const SPARE_ROWS = 4;

interface ClipRowsProps {
  readonly editor: Editor;
  /** The indices of the clips to list. */
  readonly found: readonly number[];
  readonly selected: number | undefined;
  /** Takes the place of the selected clip's name. */
  readonly field: ComponentChild;
  onRename(): void;
  onKeyDown(event: KeyboardEvent): void;
}

/** Only the rows in view are drawn. */
export function ClipRows({
  editor,
  found,
  selected,
  field,
  onRename,
  onKeyDown,
}: ClipRowsProps): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const id = useId();
  const [scrolled, setScrolled] = useState(0);
  const place = found.indexOf(selected ?? -1);
  useLayoutEffect(() => {
    const list = element.current;
    if (list !== null && place >= 0) {
      const top = place * ROW_HEIGHT;
      list.scrollTop = Math.min(Math.max(list.scrollTop, top + ROW_HEIGHT - list.clientHeight), top);
    }
    setScrolled(Math.floor((list?.scrollTop ?? 0) / ROW_HEIGHT));
  }, [place, found.length, Boolean(field)]);

  const dragRow = (start: PointerEvent, index: number): void => {
    // Before the selection changes, so that a field of the inspector commits to the clip that it was showing.
    element.current?.focus();
    editor.select({ clip: index });
    const gesture = editor.begin("move clip");
    const rows = element.current?.firstElementChild;
    drag(start, {
      move(_across, _down, { clientY }) {
        const row = Math.floor((clientY - (rows?.getBoundingClientRect().top ?? 0)) / ROW_HEIGHT);
        const to = found[clamp(row, 0, found.length - 1)];
        if (to !== editor.selection.peek().clip) {
          gesture.update(moveClip(index, to));
        }
      },
      end: gesture.finish,
      cancel: gesture.cancel,
    });
  };

  const first = Math.max(scrolled - SPARE_ROWS, 0);
  const shown = found.slice(first, scrolled + Math.ceil(screen.height / ROW_HEIGHT));
  const { clips } = editor.watch();
  return (
    <div
      ref={element}
      class="clip-rows"
      role="listbox"
      tabIndex={0}
      aria-label="Clips"
      aria-activedescendant={selected === undefined ? undefined : `${id}-${selected}`}
      onScroll={(event) => setScrolled(Math.floor(event.currentTarget.scrollTop / ROW_HEIGHT))}
      onKeyDown={(event) => event.target === event.currentTarget && onKeyDown(event)}
    >
      <div style={px({ height: found.length * ROW_HEIGHT, paddingTop: first * ROW_HEIGHT })}>
        {shown.map((index, row) => {
          const { name, length, period } = clips.get(index);
          const isTyping = index === selected && field;
          return (
            // biome-ignore lint/a11y/useFocusableInteractive: the list keeps the focus.
            // biome-ignore lint/a11y/useKeyWithClickEvents: the list has the keys.
            <div
              key={index}
              id={`${id}-${index}`}
              role="option"
              title={name}
              aria-label={name}
              aria-selected={index === selected}
              aria-posinset={first + row + 1}
              aria-setsize={found.length}
              style={px({ height: ROW_HEIGHT })}
              onClick={(event) => event.detail === 0 && editor.select({ clip: index })}
              onPointerDown={(event) => event.button === 0 && !isTyping && dragRow(event, index)}
              onDblClick={onRename}
            >
              {isTyping || <span class="clipped">{name}</span>}
              {!isTyping && (
                <small>
                  {length === 0 ? "still" : `${formatTime(period)}${length > period ? " ∞" : ""}`}
                </small>
              )}
            </div>
          );
        })}
      </div>
    </div>
  );
}
