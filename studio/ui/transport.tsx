import { useComputed } from "@preact/signals";
import { Pause, Play, Repeat, SkipBack, SkipForward, StepBack, StepForward } from "lucide-preact";
import type { JSX } from "preact";
import type { Clock } from "../state/clock.js";
import { flip } from "../state/flip.js";
import { frameRate, inUnits, snapTime, stepTime } from "../timeline/format-time.js";
import { IconButton } from "./icon-button.js";
import { useShortcuts } from "./shortcuts.js";
import { TimeUnitChoice } from "./time-unit-choice.js";

interface TransportProps {
  readonly clock: Clock;
  /** `way` is 1 for onward and -1 for back. */
  onStep(way: number): void;
}

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4];

/** The controls of a playhead, for a `.bar`. */
export function Transport({ clock, onStep }: TransportProps): JSX.Element {
  const shown = (time: number): number =>
    frameRate.value === undefined || clock.isPlaying.value ? Math.round(inUnits(time)) : inUnits(time);
  const step = (way: number): void => {
    const [time, span] = [stepTime(clock.time.peek(), way), clock.span.peek()];
    const wraps = clock.loops.peek() && (time < 0 || (time > span + 1e-3 && !clock.isOpenEnded.peek()));
    if (frameRate.peek() === undefined) {
      onStep(way);
    } else {
      clock.pauseAt(wraps ? (way < 0 ? stepTime(span, way) : 0) : time);
    }
  };
  const settle = (): void => clock.seek(snapTime(clock.time.peek()));
  const toggle = (): void => {
    clock.toggle();
    if (!clock.isPlaying.peek()) {
      settle();
    }
  };
  const end = frameRate.value === undefined ? Math.round(clock.span.value) : inUnits(clock.span.value);
  // As a signal, it changes its own text without a render.
  const now = useComputed(() => shown(clock.time.value));
  const isStill = clock.span.value === 0;
  const isPlaying = clock.isPlaying.value;
  const buttons = [
    { icon: SkipBack, keys: "Home", label: "Go to the start", run: () => clock.pauseAt(0) },
    { icon: StepBack, keys: ",", label: "Step back", run: () => step(-1) },
    {
      icon: isPlaying ? Pause : Play,
      keys: "Space",
      label: isPlaying ? "Pause" : "Play",
      run: () => isStill || toggle(),
    },
    { icon: StepForward, keys: ".", label: "Step forward", run: () => step(1) },
    { icon: SkipForward, keys: "End", label: "Go to the end", run: () => clock.pauseAt(clock.span.peek()) },
  ];
  const loop = { keys: "L", label: "Loop" };
  useShortcuts([...buttons, { ...loop, run: flip(clock.loops) }]);
  return (
    <>
      {buttons.map(({ run, ...button }) => (
        <IconButton key={button.keys} {...button} disabled={isStill} onClick={run} />
      ))}
      <IconButton icon={Repeat} {...loop} pressed={clock.loops.value} onClick={flip(clock.loops)} />
      <select
        class="speed"
        aria-label="Speed"
        title="Speed of the preview"
        value={clock.speed.value}
        onChange={(event) => {
          clock.speed.value = Number(event.currentTarget.value);
        }}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
      <span class="clock" role="timer" aria-label="Time">
        <b style={{ minWidth: `${String(end).length}ch` }}>{now}</b> / {end}
      </span>
      <TimeUnitChoice onChange={settle} />
    </>
  );
}
