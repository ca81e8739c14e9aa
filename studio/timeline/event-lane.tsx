import type { JSX } from "preact";
import { clamp } from "../state/clamp.js";
import { px } from "../ui/px.js";
import { Block } from "./block.js";
import { Commands } from "./commands.js";
import { dragEvent } from "./drags.js";
import { formatTime } from "./format-time.js";
import { NameField } from "./name-field.js";
import type { Sheet } from "./sheet.js";

/** CSS pixels. Of events that lie closer together, one is drawn. */
const LEAST_GAP = 3;
const [LEAST_WIDTH, MOST_WIDTH] = [12, 160];

/** The clip's own events. Those of frames are marked on the frames. */
export function EventLane({ sheet }: { readonly sheet: Sheet }): JSX.Element {
  const { axis, editor, renaming } = sheet;
  const commands = new Commands(sheet);
  const selected = editor.selection.value.event;
  const all = (sheet.clip.value?.events ?? []).map((event, index) => ({
    ...event,
    index,
    x: axis.x(event.at),
  }));
  const inView = all.filter(
    ({ at, index }) => index !== selected && at >= axis.from.value && at <= axis.to.value,
  );
  const spread = new Map(inView.map((event) => [Math.round(event.x / LEAST_GAP), event]));
  const shown = [...spread.values(), ...all.filter(({ index }) => index === selected)].sort(
    (first, second) => first.x - second.x,
  );
  const onDoubleClick = (event: MouseEvent): void => {
    if (event.target === event.currentTarget) {
      const time = axis.snap(axis.timeAt(event.clientX), event);
      commands.addEvent(clamp(time, 0, editor.clock.span.peek()));
      sheet.rename("event");
    }
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the "Add event" button does the same.
    <div class="lane-body events" title="Double-click to add an event" onDblClick={onDoubleClick}>
      {shown.map(({ name, at, index, x }, place) => {
        const room = index === selected ? MOST_WIDTH : (shown[place + 1]?.x ?? Infinity) - x;
        const onPress = (event?: PointerEvent): void => {
          sheet.select({ event: index });
          if (event) {
            dragEvent(sheet, event, index);
          }
        };
        return index === selected && renaming.value === "event" ? (
          <span key="typing" class="event-name" style={px({ left: x })}>
            <NameField
              label="Name of the event"
              name={name}
              onRename={(typed) => commands.renameEvent(index, typed)}
              onClose={() => sheet.rename(undefined)}
            />
          </span>
        ) : (
          <Block
            key={index}
            class="block event"
            label={`Event ${name}, at ${formatTime(at)}`}
            isSelected={index === selected}
            box={{ left: x, maxWidth: clamp(room, LEAST_WIDTH, MOST_WIDTH) }}
            onPress={onPress}
            onDoubleClick={() => sheet.rename("event")}
          >
            <span class="clipped">{name}</span>
          </Block>
        );
      })}
    </div>
  );
}
