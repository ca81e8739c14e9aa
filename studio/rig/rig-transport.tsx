import { Pause, Play, Repeat, SkipBack, StepBack, StepForward } from "lucide-preact";
import type { JSX } from "preact";
import type { Clock } from "../state/clock.js";
import { IconButton } from "../ui/icon-button.js";
import { useShortcuts } from "../ui/shortcuts.js";

/** Milliseconds: a frame at 30 a second. */
const STEP = 1000 / 30;
const SPEEDS = [0.1, 0.25, 0.5, 1, 2];

export function RigTransport({ clock }: { readonly clock: Clock }): JSX.Element {
  const isStill = clock.span.value === 0;
  const isPlaying = clock.isPlaying.value;
  const step = (steps: number): void => scrub(clock, (Math.round(clock.time.peek() / STEP) + steps) * STEP);
  const toggleLoop = (): void => {
    clock.loops.value = !clock.loops.peek();
  };
  const buttons = [
    { icon: SkipBack, keys: "Home", label: "Go to the start", run: () => clock.seek(0) },
    { icon: StepBack, keys: ",", label: "Step back", run: () => step(-1) },
    {
      icon: isPlaying ? Pause : Play,
      keys: "Space",
      label: isPlaying ? "Pause" : "Play",
      run: () => isStill || clock.toggle(),
    },
    { icon: StepForward, keys: ".", label: "Step forward", run: () => step(1) },
  ];
  useShortcuts([
    ...buttons,
    { keys: "End", label: "Go to the end", run: () => scrub(clock, Infinity) },
    { keys: "L", label: "Loop", run: toggleLoop },
  ]);
  return (
    <div class="bar rig-transport">
      {buttons.map(({ run, ...button }) => (
        <IconButton key={button.keys} {...button} disabled={isStill} onClick={run} />
      ))}
      <Scrubber clock={clock} />
      <IconButton icon={Repeat} label="Loop" keys="L" pressed={clock.loops.value} onClick={toggleLoop} />
      <select
        aria-label="Speed"
        title="Speed"
        value={clock.speed.value}
        onChange={({ currentTarget }) => {
          clock.speed.value = Number(currentTarget.value);
        }}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
    </div>
  );
}

function Scrubber({ clock }: { readonly clock: Clock }): JSX.Element {
  const [time, span] = [Math.round(clock.time.value), Math.round(clock.span.value)];
  return (
    <>
      <input
        type="range"
        aria-label="Time"
        max={span}
        value={time}
        disabled={span === 0}
        onInput={({ currentTarget }) => scrub(clock, currentTarget.valueAsNumber)}
      />
      <span class="rig-time">
        {time} <span class="muted">/ {span} ms</span>
      </span>
    </>
  );
}

function scrub(clock: Clock, time: number): void {
  clock.pause();
  clock.seek(time);
}
