import type { EventSpec } from "celwork";
import type { JSX } from "preact";
import { clamp } from "../state/clamp.js";
import { eventsOf } from "../state/events.js";
import { px } from "../ui/px.js";
import { Block } from "./block.js";
import { TimelineCommands } from "./commands.js";
import { dragEvent } from "./drags.js";
import { formatTime } from "./format-time.js";
import { NameField } from "./name-field.js";
import type { Sheet } from "./sheet.js";

/** CSS pixels. Events that lie closer together share a mark. */
const LEAST_GAP = 3;
const [LEAST_WIDTH, MOST_WIDTH, LETTER_WIDTH] = [12, 160, 7];
/** Each of those that share a mark gets at least this much, or else they take turns. */
const SHARED_WIDTH = 26;

interface Marked extends EventSpec {
  readonly index: number;
}

/** The events of the clip and of its skeleton. Those of frames are marked on the frames. */
export function EventLane({ sheet }: { readonly sheet: Sheet }): JSX.Element {
  const { axis, editor } = sheet;
  const selected = editor.selection.value.event;
  const inView = eventsOf(sheet.clip.value)
    .map((event, index): Marked => ({ ...event, index }))
    .filter(({ at, index }) => index === selected || (at >= axis.from.value && at <= axis.to.value))
    .sort((first, second) => first.at - second.at);
  const marks = new Map<number, Marked[]>();
  for (const event of inView) {
    const place = Math.round(axis.x(event.at) / LEAST_GAP);
    marks
      .set(place, marks.get(place) ?? [])
      .get(place)
      ?.push(event);
  }
  const onDoubleClick = (event: MouseEvent): void => {
    if (event.target === event.currentTarget) {
      const time = axis.snap(axis.timeAt(event.clientX), event);
      new TimelineCommands(sheet).addEvent(clamp(time, 0, editor.clock.span.peek()));
      sheet.rename("event");
    }
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the "Add event" button does the same.
    <div class="lane-body events" title="Double-click to add an event" onDblClick={onDoubleClick}>
      {[...marks.values()].flatMap((events, place, all) => {
        const room = axis.x(all[place + 1]?.[0].at ?? Infinity) - axis.x(events[0].at);
        return blocksOf(sheet, events, room, selected);
      })}
    </div>
  );
}

/** Those of one mark lie side by side. Where `room` is short, one shows, with a button that goes on to the next. */
function blocksOf(sheet: Sheet, events: Marked[], room: number, selected: number | undefined): JSX.Element[] {
  const current = events.findIndex(({ index }) => index === selected);
  const fits = events.length === 1 || events.length * SHARED_WIDTH <= Math.min(room, 3 * MOST_WIDTH);
  const shown = fits ? events : [events[Math.max(current, 0)]];
  const isOpen = current >= 0 && shown.length === 1;
  const most = clamp(
    isOpen ? MOST_WIDTH : (room - (fits ? 0 : SHARED_WIDTH)) / shown.length,
    LEAST_WIDTH,
    MOST_WIDTH,
  );
  let left = sheet.axis.x(events[0].at);
  const blocks = shown.map((event) => {
    const width = Math.min(LEAST_WIDTH + LETTER_WIDTH * event.name.length, most);
    const box = { left, ...(events.length > 1 ? { width } : { maxWidth: most }) };
    left += width;
    return (
      <EventBlock
        key={event.index}
        sheet={sheet}
        event={event}
        box={box}
        isSelected={event.index === selected}
      />
    );
  });
  const more = !fits && (isOpen || room >= LEAST_WIDTH + SHARED_WIDTH) && (
    <Block
      key={`more ${events[0].index}`}
      class="block event more"
      label={`Next of the ${events.length} events at ${formatTime(events[0].at)}`}
      box={{ left }}
      isSelected={isOpen}
      onPress={() => sheet.select({ event: events[(Math.max(current, 0) + 1) % events.length].index })}
    >
      +{events.length - 1}
    </Block>
  );
  return more ? [...blocks, more] : blocks;
}

interface EventProps {
  readonly sheet: Sheet;
  readonly event: Marked;
  readonly box: { readonly left: number };
  readonly isSelected: boolean;
}

function EventBlock({ sheet, event: { name, at, index }, box, isSelected }: EventProps): JSX.Element {
  const onPress = (event?: PointerEvent): void => {
    sheet.select({ event: index });
    if (event) {
      dragEvent(sheet, event, index);
    }
  };
  return isSelected && sheet.renaming.value === "event" ? (
    <span class="event-name" style={px({ left: box.left })}>
      <NameField
        label="Name of the event"
        name={name}
        onRename={(typed) => new TimelineCommands(sheet).renameEvent(index, typed)}
        onClose={() => sheet.rename(undefined)}
      />
    </span>
  ) : (
    <Block
      class="block event"
      label={`Event ${name}, at ${formatTime(at)}`}
      isSelected={isSelected}
      box={box}
      onPress={onPress}
      onDoubleClick={() => sheet.rename("event")}
    >
      <span class="clipped">{name}</span>
    </Block>
  );
}
