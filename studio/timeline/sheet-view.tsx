import { effect } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { CHANNEL_TITLES } from "../state/channels.js";
import { eventsOf } from "../state/events.js";
import { px } from "../ui/px.js";
import { EventLane } from "./event-lane.js";
import { dragFrameMarquee } from "./frame-marquee.js";
import { LaneRow } from "./lane-row.js";
import { HEAD_WIDTH, layerTitle } from "./lanes.js";
import { Playhead, Ruler } from "./ruler.js";
import type { Sheet } from "./sheet.js";

/** How much a pixel of the wheel zooms. */
const WHEEL_ZOOM = 0.003;

interface SheetProps {
  readonly sheet: Sheet;
}

export function SheetView({ sheet }: SheetProps): JSX.Element {
  return (
    <Scroller sheet={sheet} label="Layers and frames">
      <Lanes sheet={sheet} />
      <Announcer sheet={sheet} />
    </Scroller>
  );
}

interface ScrollerProps extends SheetProps {
  readonly label: string;
  /** What lies on the ruler. */
  readonly inRuler?: ComponentChildren;
  readonly children: ComponentChildren;
}

/** The part of each view that scrolls, with the ruler and the events. It keeps the focus itself, since its rows come and go. */
export function Scroller({ sheet, label, inRuler, children }: ScrollerProps): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (element.current ? follow(sheet, element.current) : undefined), [sheet]);
  const isField = ({ target }: Event): boolean => target instanceof HTMLInputElement;
  const onWheel = (event: WheelEvent): void => {
    if (event.ctrlKey || event.metaKey) {
      event.preventDefault();
      sheet.axis.zoom(Math.exp(-event.deltaY * WHEEL_ZOOM), Math.max(sheet.axis.timeAt(event.clientX), 0));
    }
  };
  return (
    <div
      ref={element}
      class="sheet"
      role="application"
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it is worked with the arrow keys.
      tabIndex={0}
      // Before the selection changes, so that a field of the inspector commits to the part that it was showing.
      onPointerDownCapture={(event) => isField(event) || element.current?.focus({ preventScroll: true })}
      onMouseDown={(event) => isField(event) || event.preventDefault()}
      onWheel={onWheel}
    >
      <div class="sheet-top">
        <div class="lane">
          <div class="lane-head">
            <ClipTitle sheet={sheet} />
          </div>
          <Ruler sheet={sheet}>{inRuler}</Ruler>
        </div>
        <div class="lane">
          <div class="lane-head muted">Events</div>
          <EventLane sheet={sheet} />
        </div>
        <Playhead sheet={sheet} />
      </div>
      {children}
    </div>
  );
}

/** Keeps the view on the clip, the playhead and the selection. Gives the function that stops that. */
function follow(sheet: Sheet, element: HTMLElement): () => void {
  const { axis, editor } = sheet;
  element.style.setProperty("--head", `${HEAD_WIDTH}px`);
  const stops = [
    axis.attach(element),
    effect(() => element.style.setProperty("--length", `${axis.length.value}px`)),
    sheet.clipIndex.subscribe(() => {
      axis.fit();
      element.scrollTo(0, 0);
    }),
    axis.width.subscribe(() => axis.isFitted.peek() && axis.fit()),
    effect(() => {
      void editor.clock.span.value;
      if (sheet.hint.value === undefined) {
        axis.keepFitted();
      }
    }),
    editor.clock.time.subscribe((time) => axis.revealTime(time)),
    editor.selection.subscribe(({ layer, channel }) => {
      const lanes = sheet.lanes.peek().filter((lane) => lane.layer === layer);
      const lane = lanes.find((other) => other.channel === channel) ?? lanes[0];
      if (
        lane !== undefined &&
        sheet.hint.peek() === undefined &&
        sheet.view.peek() === "layers" &&
        sheet.marquee.peek() === undefined
      ) {
        // A lane that was just added is there only after the next render.
        requestAnimationFrame(() => axis.revealLane(lane));
      }
    }),
  ];
  return () => {
    for (const stop of stops) {
      stop();
    }
  };
}

function ClipTitle({ sheet }: SheetProps): JSX.Element {
  const clip = sheet.clip.value;
  const length = sheet.editor.clip.value?.length;
  const ending = length === Infinity ? "endless" : length === 0 ? "still" : "once";
  return (
    <button
      type="button"
      class="lane-name"
      tabIndex={-1}
      title="Select the clip"
      onClick={() => sheet.select()}
    >
      <b class="clipped">{clip?.name}</b>
      <small class="clipped">{clip && (clip.next === undefined ? ending : `then ${clip.next}`)}</small>
    </button>
  );
}

function Lanes({ sheet }: SheetProps): JSX.Element {
  const { axis } = sheet;
  const lanes = sheet.lanes.value;
  const last = lanes.at(-1);
  const shown = lanes.filter(({ top, height }) => top + height > axis.above.value && top < axis.below.value);
  const onPointerDown = (event: PointerEvent): void => {
    if (event.button === 0 && !(event.target as Element).closest("button, input, .grip")) {
      dragFrameMarquee(sheet, event);
    }
  };
  return (
    <div
      class="lanes"
      style={px({ height: last ? last.top + last.height : 0 })}
      onPointerDown={onPointerDown}
    >
      <div class="lane backdrop">
        <div class="lane-head" />
        <div class="lane-body">
          <span class="beyond" style={px({ left: axis.x(sheet.editor.clock.span.value) })} />
        </div>
      </div>
      {shown.map((lane) => (
        <LaneRow key={`${lane.layer} ${lane.channel}`} sheet={sheet} lane={lane} />
      ))}
      {last === undefined && (
        <p class="sheet-empty muted">
          {sheet.clip.value ? "This clip has no layers. Add one with Layer, above." : "Add a clip to start."}
        </p>
      )}
      <Playhead sheet={sheet} />
      <Marquee sheet={sheet} />
    </div>
  );
}

function Marquee({ sheet }: SheetProps): JSX.Element | undefined {
  const box = sheet.marquee.value;
  return box && <span class="frame-marquee" style={px({ ...box, left: box.left + HEAD_WIDTH })} />;
}

/** Tells a screen reader what the arrow keys have selected. */
function Announcer({ sheet }: SheetProps): JSX.Element {
  const { layer, frame, channel, event } = sheet.editor.selection.value;
  const clip = sheet.clip.value;
  const parts = [
    clip && layer !== undefined && layerTitle(clip.layers[layer], layer),
    frame !== undefined && `frame ${frame}`,
    channel && CHANNEL_TITLES[channel],
    event !== undefined && `event ${eventsOf(clip)[event]?.name}`,
  ];
  return (
    <span class="announcer" aria-live="polite">
      {parts.filter(Boolean).join(", ")}
    </span>
  );
}
