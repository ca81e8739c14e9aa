import { useComputed } from "@preact/signals";
import { Pause, Play, Repeat, SkipBack, SkipForward, StepBack, StepForward } from "lucide-preact";
import type { JSX } from "preact";
import type { Clock } from "../state/clock.js";
import { flip } from "../state/flip.js";
import { IconButton } from "./icon-button.js";
import { useShortcuts } from "./shortcuts.js";

interface TransportProps {
  readonly clock: Clock;
  /** `way` is 1 for onward and -1 for back. */
  onStep(way: number): void;
}

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4];

/** The controls of a playhead, for a `.bar`. */
export function Transport({ clock, onStep }: TransportProps): JSX.Element {
  const seconds = (time: number): string => (time / 1000).toFixed(3);
  // As a signal, it changes its own text without a render.
  const now = useComputed(() => seconds(clock.time.value));
  const isStill = clock.span.value === 0;
  const isPlaying = clock.isPlaying.value;
  const buttons = [
    { icon: SkipBack, keys: "Home", label: "Go to the start", run: () => clock.standAt(0) },
    { icon: StepBack, keys: ",", label: "Step back", run: () => onStep(-1) },
    {
      icon: isPlaying ? Pause : Play,
      keys: "Space",
      label: isPlaying ? "Pause" : "Play",
      run: () => isStill || clock.toggle(),
    },
    { icon: StepForward, keys: ".", label: "Step forward", run: () => onStep(1) },
    { icon: SkipForward, keys: "End", label: "Go to the end", run: () => clock.standAt(Infinity) },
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
        <b>{now}</b> / {seconds(clock.span.value)} s
      </span>
    </>
  );
}
