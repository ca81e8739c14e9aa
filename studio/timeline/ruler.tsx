import { effect } from "@preact/signals";
import type { JSX, RenderableProps } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { drag } from "../ui/drag.js";
import { px } from "../ui/px.js";
import { formatTime, nudgeTime, roundStep, snapTime, timeUnit } from "./format-time.js";
import type { Sheet } from "./sheet.js";

/** CSS pixels between two labels, at least. */
const LABEL_ROOM = 64;
/** How many nudges each key moves the playhead by. */
const KEY_STEPS: Readonly<Record<string, number>> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  PageDown: -10,
  PageUp: 10,
};

/** The milliseconds between two labels of the ruler, and the number of parts that its ticks cut those into. */
export function rulerStep(scale: number): { step: number; parts: number } {
  const units = roundStep(LABEL_ROOM / scale / timeUnit());
  return { step: units * timeUnit(), parts: Math.min(units, 5) };
}

export function Ruler({ sheet, children }: RenderableProps<{ readonly sheet: Sheet }>): JSX.Element {
  const { axis } = sheet;
  const { clock } = sheet.editor;
  const element = useRef<HTMLDivElement>(null);
  useFollowing(() => {
    element.current?.setAttribute("aria-valuenow", String(Math.round(clock.time.value)));
    element.current?.setAttribute("aria-valuetext", formatTime(clock.time.value));
  });

  const { step, parts } = rulerStep(axis.scale.value);
  const first = Math.floor(axis.from.value / step);
  const times = Array.from(
    { length: Math.ceil(axis.to.value / step) - first },
    (_, index) => (first + index) * step,
  );
  const scrub = (event: PointerEvent): void => clock.pauseAt(snapTime(axis.timeAt(event.clientX)));
  const onPointerDown = (event: PointerEvent): void => {
    if (event.button === 0) {
      scrub(event);
      drag(event, { move: (_across, _down, moved) => scrub(moved) });
    }
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key in KEY_STEPS) {
      event.preventDefault();
      clock.pauseAt(snapTime(clock.time.peek() + KEY_STEPS[event.key] * nudgeTime()));
    }
  };
  return (
    <div
      ref={element}
      class="lane-body ruler"
      role="slider"
      tabIndex={0}
      aria-label="Playhead, in milliseconds"
      aria-valuemin={0}
      aria-valuemax={Math.round(clock.span.value)}
      aria-valuenow={Math.round(clock.time.peek())}
      onPointerDown={onPointerDown}
      onKeyDown={onKeyDown}
    >
      {times.map((time) => (
        <span
          key={time}
          style={{
            ...px({ left: axis.x(time), width: step * axis.scale.value }),
            backgroundSize: `${100 / parts}% 4px`,
          }}
        >
          {time === 0 ? "0" : formatTime(time)}
        </span>
      ))}
      {children}
    </div>
  );
}

/** It moves without rendering anything. Its line crosses the lanes, and its head lies on the ruler. */
export function Playhead({ sheet }: { readonly sheet: Sheet }): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  useFollowing(() => {
    element.current?.style.setProperty("translate", `${sheet.axis.x(sheet.editor.clock.time.value)}px`);
  });
  return <div ref={element} class="playhead" />;
}

/** Runs with each change of a signal that it reads. `useSignalEffect` would trail the picture by a frame. */
function useFollowing(update: () => void): void {
  useLayoutEffect(() => effect(update), []);
}
