import { Plus, X } from "lucide-preact";
import type { JSX } from "preact";
import { useStudio } from "../../state/context.js";
import { ChoiceInput } from "../../ui/fields/choice-input.js";
import { Field } from "../../ui/fields/field.js";
import { NumberInput } from "../../ui/fields/number-input.js";
import { type Pair, PairInput } from "../../ui/fields/pair-input.js";
import { SwitchInput } from "../../ui/fields/switch-input.js";
import { TextInput } from "../../ui/fields/text-input.js";
import { askingFirst } from "../asking-first.js";
import type { Form } from "../form.js";
import { Action } from "../parts/action.js";
import { DurationInput } from "../parts/inputs.js";
import { Rows } from "../parts/rows.js";
import { ZERO } from "../parts/shared-fields.js";
import { CurvePreview } from "./curve-preview.js";
import { EaseChoice, EaseDetails, isWritten } from "./ease-input.js";
import {
  lossOfShape,
  lossOfTiming,
  type Route,
  type RoutePoint,
  reshaped,
  type Timing,
  timingOf,
  withoutPoint,
  withPointAfter,
  withShape,
  withTiming,
} from "./route.js";

interface PathProps {
  readonly form: Form<Route>;
}

const TIMINGS: readonly { value: Timing; label: string }[] = [
  { value: "duration", label: "whole pass" },
  { value: "speed", label: "speed" },
  { value: "durations", label: "each segment" },
];

export function PathFields({ form }: PathProps): JSX.Element {
  const studio = useStudio();
  const route = form.spec;
  const shape = form.bind("shape", route.svg === undefined ? "points" : "svg", (given) =>
    withShape(route, given),
  );
  const closed = form.bind("closed", route.closed, (isOn) => reshaped(route, { closed: isOn || undefined }));
  return (
    <>
      <Field label="Shape" hint="Points can have dwells, and SVG data can have curves">
        <ChoiceInput
          {...askingFirst(studio, shape, "Change the shape?", () => lossOfShape(route))}
          choices={["points", { value: "svg", label: "SVG data" }]}
        />
      </Field>
      {route.svg === undefined ? (
        <PointList form={form} />
      ) : (
        <Field label="SVG data" name="svg" hint="Such as M0 0 Q50 80 100 0">
          <TextInput {...form.bind("shape", route.svg, (svg = "") => reshaped(route, { svg }))} isCode />
        </Field>
      )}
      <Field label="Closed" name="closed" hint="Goes back to its start">
        <SwitchInput {...closed} />
      </Field>
      <Field label="Jump" name="jump" hint="Shows only on the points">
        <SwitchInput {...form.flag("jump")} />
      </Field>
      <Field label="Orient" name="orient" hint="Turns the layer to face the way that it goes">
        <SwitchInput {...form.flag("orient")} />
      </Field>
      <Field label="Easing" name="ease" hint="Shapes a whole pass">
        <div class="stack">
          <EaseChoice {...form.field("ease")} />
          {isWritten(route.ease) && <EaseDetails editor={form.editor} {...form.field("ease")} />}
          {route.ease && !route.ease.startsWith("cubic") && (
            <CurvePreview
              data={form.editor.data}
              keys={{ values: [0, 1], ease: route.ease }}
              label="Curve of the easing"
            />
          )}
        </div>
      </Field>
      <TimingFields form={form} />
    </>
  );
}

function PointList({ form }: PathProps): JSX.Element {
  const route = form.spec;
  const { points = [] } = route;
  const row = (index: number): JSX.Element => {
    const [x, y, dwell] = points[index];
    const withPoint = (place: Pair = [0, 0], wait?: number): Partial<Route> => {
      const point: RoutePoint = wait ? [...place, wait] : place;
      return { points: points.with(index, point) };
    };
    return (
      <Field name="points">
        <PairInput
          {...form.bind<Pair>("point", [x, y], (place) => withPoint(place, dwell))}
          label={`Point ${index}`}
          defaults={ZERO}
        />
        <NumberInput
          {...form.bind("dwell", dwell, (wait) => withPoint([x, y], wait))}
          label={`Point ${index} dwell`}
          unit="ms"
          step={10}
          min={0}
          placeholder={0}
        />
        <Action
          icon={Plus}
          label={`Add a point after point ${index}`}
          run={() => form.change("add point", withPointAfter(route, index))}
        />
        <Action
          icon={X}
          label={`Remove point ${index}`}
          disabled={points.length === 1}
          run={() => form.change("remove point", withoutPoint(route, index))}
        />
      </Field>
    );
  };
  return (
    <div class="table point-table">
      <div class="table-head" aria-hidden>
        <span>Point</span>
        <span title="How long it waits there">Dwell</span>
      </div>
      <Rows count={points.length} noun="points" row={row} />
    </div>
  );
}

function TimingFields({ form }: PathProps): JSX.Element {
  const route = form.spec;
  const { durations = [] } = route;
  const studio = useStudio();
  const timing = timingOf(route);
  const timedBy = form.bind("timing", timing, (given) => withTiming(route, given));
  const segment = (index: number): JSX.Element => (
    <Field label={`Segment ${index}`} name="durations" hint="Its time of travel. Dwells add to it">
      <DurationInput
        {...form.bind("segment", durations[index], (time = 0) => ({
          durations: durations.with(index, time),
        }))}
      />
    </Field>
  );
  return (
    <>
      <Field label="Timed by">
        <ChoiceInput
          {...askingFirst(studio, timedBy, "Change the timing?", () => lossOfTiming(route))}
          choices={TIMINGS}
        />
      </Field>
      {timing === "duration" && (
        <Field label="Duration" name="duration" hint="The time of one pass, dwells included">
          <DurationInput {...form.field("duration")} />
        </Field>
      )}
      {timing === "speed" && (
        <Field label="Speed" name="speed" hint="Dwells add to the time">
          <NumberInput {...form.field("speed")} unit="px/s" min={1} />
        </Field>
      )}
      <Rows count={durations.length} noun="segments" row={segment} />
    </>
  );
}
