import { Plus, X } from "lucide-preact";
import type { JSX } from "preact";
import { hasEnd } from "../../state/first-settings.js";
import { Field } from "../../ui/fields/field.js";
import { NumberInput } from "../../ui/fields/number-input.js";
import { PairInput } from "../../ui/fields/pair-input.js";
import { convert, type Form } from "../form.js";
import { Action } from "../parts/action.js";
import { DurationInput, OneOrTwoInput } from "../parts/inputs.js";
import { Rows } from "../parts/rows.js";
import { ZERO } from "../parts/shared-fields.js";
import { CurvePreview } from "./curve-preview.js";
import { EaseChoice, EaseDetails, isWritten } from "./ease-input.js";
import {
  axesOf,
  easesOf,
  evenTime,
  isEven,
  type Keys,
  timesOf,
  withEase,
  withKeyAfter,
  withoutKey,
  withTime,
} from "./keys.js";

interface KeyFieldsProps {
  readonly name: "fade" | "rotate" | "scale";
  readonly form: Form<Keys>;
}

const HEADINGS = { fade: "Opacity", rotate: "Angle", scale: "Scale x, y" };
const RANGES = { fade: { step: 0.05, min: 0, max: 1 }, rotate: { unit: "°" } };

export function KeyFields({ name, form }: KeyFieldsProps): JSX.Element {
  const keys = form.spec;
  const [times, eases] = [timesOf(keys), easesOf(keys)];
  const count = times.length;
  const row = (index: number): JSX.Element => {
    const label = `Key ${index}`;
    const time = isEven(times[index], index, count) ? undefined : times[index];
    const ease = form.bind("easing", eases.at(index), (given) => withEase(keys, index, given));
    const value = form.bind("value", keys.values[index], (given) =>
      given === undefined ? withoutKey(keys, index) : { values: keys.values.with(index, given) },
    );
    return (
      <>
        <Field name="times values ease">
          <NumberInput
            {...form.bind("time", time, (given) => withTime(keys, index, given))}
            label={`${label} time`}
            placeholder={String(Number(evenTime(index, count).toFixed(2)))}
            start={evenTime(index, count)}
            step={0.05}
            min={times[index - 1] ?? 0}
            max={times[index + 1] ?? 1}
          />
          {name === "scale" ? (
            <OneOrTwoInput {...value} label={`${label} value`} step={0.05} />
          ) : (
            <NumberInput
              {...convert(value, axesOf(keys.values[index])[0], (given) => given)}
              {...RANGES[name]}
              label={`${label} value`}
            />
          )}
          {index < count - 1 ? <EaseChoice {...ease} label={`${label} easing`} /> : <span />}
          <Action
            icon={Plus}
            label={`Add a key after key ${index}`}
            run={() => form.change("add key", withKeyAfter(keys, index, hasEnd(form.editor.clip.peek())))}
          />
          <Action
            icon={X}
            label={`Remove key ${index}`}
            disabled={count === 1}
            run={() => form.change("remove key", withoutKey(keys, index))}
          />
        </Field>
        {isWritten(ease.value) && (
          <div class="ease-text">
            <Field>
              <EaseDetails editor={form.editor} {...ease} label={`${label} easing`} />
            </Field>
          </div>
        )}
      </>
    );
  };
  return (
    <>
      <CurvePreview data={form.editor.data} keys={keys} label={`Curve of the ${name}`} />
      <div class={`table key-table ${name}`}>
        <div class="table-head" aria-hidden>
          <span title="A fraction of one pass, from 0 to 1">Time</span>
          <span>{HEADINGS[name]}</span>
          <span>Easing</span>
        </div>
        <Rows count={count} noun="keys" row={row} />
      </div>
      {name !== "fade" && (
        <Field label="Centre" name="center" hint="The point of the layer that stays in place">
          <PairInput {...form.field("center")} defaults={ZERO} />
        </Field>
      )}
      <Field label="Duration" name="duration" hint="The time of one pass">
        <DurationInput {...form.field("duration")} placeholder="constant" />
      </Field>
    </>
  );
}
