import { useComputed, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { TimelineCommands } from "../timeline/commands.js";
import { formatTime } from "../timeline/format-time.js";
import { px } from "../ui/px.js";
import { dragBox } from "./box-drag.js";
import { isSameTime } from "./key.js";
import { addKeys, tracksToKey } from "./key-commands.js";
import { dragKeys, dragRange, pressKeys, snapper } from "./key-drags.js";
import { countOf, type KeySelection, keysWhere, rangeOf } from "./key-selection.js";
import type { KeySheet } from "./key-sheet.js";
import { paintRows } from "./paint-rows.js";
import { Plot } from "./plot.js";
import { ROW_HEIGHT, type Row } from "./rows.js";
import { easeTitle, formatValue, trackTitle } from "./track-names.js";

/** CSS pixels from which the pointer takes a key. */
export const KEY_REACH = 7;

interface KeysProps {
  readonly keys: KeySheet;
}

/** In words, for a tooltip and for a screen reader. */
export function describeKeys(selection: KeySelection): string {
  const [count, [first, last]] = [countOf(selection), rangeOf(selection)];
  if (count !== 1) {
    const times = isSameTime(first, last)
      ? `at ${formatTime(first)}`
      : `from ${formatTime(first)} to ${formatTime(last)}`;
    return count === 0 ? "" : `${count} keys ${times}`;
  }
  const [{ track, keys, indices }] = selection;
  const key = keys[indices[0]];
  const easing = key.ease === undefined ? "" : `, ${easeTitle(key)}`;
  return `${trackTitle(track)} at ${formatTime(first)}: ${formatValue(track, key.value)}${easing}`;
}

/** The keys of a row that are drawn as one, under the pointer. */
function keysAt({ axis }: KeySheet, row: Row | undefined, clientX: number): KeySelection {
  const [time, scale] = [axis.timeAt(clientX), axis.scale.peek()];
  const near = keysWhere(row?.tracks ?? [], ({ at }) => Math.abs(at - time) * scale <= KEY_REACH);
  const nearest = near
    .flatMap(({ keys, indices }) => indices.map((index) => keys[index].at))
    .reduce((best, at) => (Math.abs(at - time) < Math.abs(best - time) ? at : best), Infinity);
  return keysWhere(
    near,
    ({ at }) => isSameTime(at, nearest) || Math.round(axis.x(at)) === Math.round(axis.x(nearest)),
  );
}

/** The keys of the summary, which stays in view, or those of all the other rows. */
export function DopeSheet({
  keys,
  isSummary = false,
}: KeysProps & { readonly isSummary?: boolean }): JSX.Element {
  const { axis } = keys;
  const hovered = useSignal<{ left: number; top: number } | undefined>(undefined);
  const hoverStyle = useComputed(() =>
    hovered.value && !keys.sheet.hint.value
      ? `left: ${hovered.value.left}px; top: ${hovered.value.top}px`
      : "display: none",
  );
  const placeAt = ({ clientY }: MouseEvent): number =>
    isSummary ? 0 : Math.floor(axis.depthAt(clientY) / ROW_HEIGHT);
  const inView = (): [first: number, end: number] =>
    isSummary
      ? [0, 1]
      : [Math.max(Math.floor(axis.above.value / ROW_HEIGHT), 1), Math.ceil(axis.below.value / ROW_HEIGHT)];

  const onPointerDown = (event: PointerEvent): void => {
    const row = keys.rows.peek().at(placeAt(event));
    const pressed = keysAt(keys, row, event.clientX);
    if (event.button !== 0) {
      return;
    }
    if (row === undefined || pressed.length === 0) {
      dragBox(
        keys,
        event,
        (clientY) => axis.depthAt(clientY),
        ({ from, to, top, bottom }) => {
          const rows = keys.rows.peek();
          const crossed = isSummary
            ? [rows[0]]
            : rows.slice(
                Math.max(Math.floor(top / ROW_HEIGHT), 1),
                Math.max(Math.ceil(bottom / ROW_HEIGHT), 1),
              );
          // An open part's own row repeats the keys of its tracks, and would take them all.
          const own = crossed.filter(({ isOpen }, place) => !isOpen || place === crossed.length - 1);
          return keysWhere(
            own.flatMap(({ tracks }) => tracks),
            ({ at }) => at >= from && at <= to,
          );
        },
      );
      return;
    }
    pressKeys(keys, event, pressed, !isSummary);
    keys.cursor.value = row.id;
    dragKeys(keys, event, rangeOf(pressed)[0]);
  };
  const onPointerMove = (event: PointerEvent): void => {
    if (event.buttons === 0) {
      const found = keysAt(keys, keys.rows.peek().at(placeAt(event)), event.clientX);
      const element = event.currentTarget as HTMLElement;
      element.title = describeKeys(found);
      element.style.cursor = found.length > 0 ? "grab" : "";
      hovered.value = found[0] && {
        left: Math.round(axis.x(rangeOf(found)[0])),
        top: (placeAt(event) + 0.5) * ROW_HEIGHT,
      };
    }
  };
  const onDoubleClick = (event: MouseEvent): void => {
    const row = keys.rows.peek().at(placeAt(event));
    const found = keysAt(keys, row, event.clientX);
    const time = snapper(keys)(axis.timeAt(event.clientX), event);
    if (found.length > 0) {
      keys.editor.clock.pauseAt(rangeOf(found)[0]);
    } else if (row?.kind === "events") {
      new TimelineCommands(keys.sheet).addEvent(time);
      keys.sheet.rename("event");
    } else if (row !== undefined) {
      keys.selectRow(row);
      addKeys(keys, tracksToKey([row]), time);
    }
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keyboard works it through the timeline.
    <div
      class="key-plot"
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onPointerLeave={() => {
        hovered.value = undefined;
      }}
      onDblClick={onDoubleClick}
    >
      {isSummary && <SelectedRange keys={keys} />}
      <span class="key-hover" style={hoverStyle} />
      <Plot
        axis={axis}
        place={() => {
          const [first, end] = inView();
          return [first * ROW_HEIGHT, (end - first) * ROW_HEIGHT];
        }}
        paint={(context, isBlank) => paintRows(context, keys, inView(), isBlank)}
      />
    </div>
  );
}

/** A band from the first selected key to the last. Its ends scale them. */
function SelectedRange({ keys }: KeysProps): JSX.Element | null {
  const { axis } = keys;
  const range = rangeOf(keys.selection.value);
  if (!(range[1] - range[0] >= 1) || keys.marquee.value !== undefined) {
    return null;
  }
  return (
    <>
      <span class="key-range" style={px(axis.place(...range))} />
      {range.map((time, end) => (
        <span
          key={end}
          class={`range-grip ${end ? "last" : "first"}`}
          title={`Scale the selected keys by their ${end ? "end" : "start"}. Past the other one, they reverse`}
          style={px({ left: axis.x(time) })}
          onPointerDown={(event) => dragRange(keys, event, end)}
        />
      ))}
    </>
  );
}
