import type { JSX } from "preact";
import type { Clock } from "../state/clock.js";
import { Transport } from "../ui/transport.js";

/** Milliseconds: a frame at 30 a second. */
const STEP = 1000 / 30;

export function RigTransport({ clock }: { readonly clock: Clock }): JSX.Element {
  const step = (way: number): void => clock.pauseAt((Math.round(clock.time.peek() / STEP) + way) * STEP);
  return (
    <div class="bar rig-transport">
      <Transport clock={clock} onStep={step} />
      <Scrubber clock={clock} />
    </div>
  );
}

function Scrubber({ clock }: { readonly clock: Clock }): JSX.Element {
  const span = Math.round(clock.span.value);
  return (
    <input
      type="range"
      aria-label="Playhead, in milliseconds"
      max={span}
      value={Math.round(clock.time.value)}
      disabled={span === 0}
      onInput={({ currentTarget }) => clock.pauseAt(currentTarget.valueAsNumber)}
    />
  );
}
