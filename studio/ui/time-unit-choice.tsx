import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useStudio } from "../state/context.js";
import { chooseFrameRate, frameRate, LEAST_RATE, MOST_RATE } from "../timeline/format-time.js";
import { Dialog } from "./dialog.js";
import { Field } from "./fields/field.js";
import { NumberInput } from "./fields/number-input.js";

const RATES = [12, 15, 24, 25, 30, 60];

/** Chooses between milliseconds and frames, for all that shows a time. */
export function TimeUnitChoice({ onChange }: { onChange(): void }): JSX.Element {
  const studio = useStudio();
  const rate = frameRate.value;
  const choose = async (select: HTMLSelectElement): Promise<void> => {
    const { value } = select;
    select.value = String(rate ?? "");
    const asking = value === "other" && studio.ask<number>((close) => <RateDialog onClose={close} />);
    chooseFrameRate(asking ? ((await asking) ?? rate) : Number(value) || undefined);
    onChange();
  };
  return (
    <select
      class="time-unit"
      aria-label="Unit of time"
      title="Show times in milliseconds, or in frames that the playhead and drags snap to"
      value={rate ?? ""}
      onChange={({ currentTarget }) => choose(currentTarget)}
    >
      <option value="">ms</option>
      {[...new Set([...RATES, rate ?? RATES[0]])]
        .sort((first, second) => first - second)
        .map((each) => (
          <option key={each} value={each}>
            {each} fps
          </option>
        ))}
      <option value="other">other…</option>
    </select>
  );
}

function RateDialog({ onClose }: { onClose(rate?: number): void }): JSX.Element {
  const [rate, setRate] = useState<number | undefined>(frameRate.peek() ?? 30);
  const isGood = rate !== undefined && rate >= LEAST_RATE && rate <= MOST_RATE;
  const footer = (
    <button type="button" class="primary" disabled={!isGood} onClick={() => onClose(rate)}>
      Use frames
    </button>
  );
  return (
    <Dialog title="Frame rate" footer={footer} onClose={() => onClose()}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only hears Enter in the field within. */}
      <div onKeyDown={({ key }) => key === "Enter" && isGood && onClose(rate)}>
        <Field label="Rate" error={isGood ? undefined : `must be from ${LEAST_RATE} to ${MOST_RATE}`}>
          <NumberInput value={rate} unit="fps" min={LEAST_RATE} max={MOST_RATE} isLive onChange={setRate} />
        </Field>
      </div>
    </Dialog>
  );
}
