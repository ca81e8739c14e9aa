import type { JSX } from "preact";
import { BezierEditor } from "../../keys/bezier-editor.js";
import { curveText, easingOf, isBezier, parseEase } from "../../keys/easing.js";
import { useStudio } from "../../state/context.js";
import type { Editor } from "../../state/editor.js";
import { NumberInput } from "../../ui/fields/number-input.js";
import { TextInput } from "../../ui/fields/text-input.js";
import { type Binding, convert } from "../form.js";
import { OptionalChoice } from "../parts/inputs.js";

const NAMES = [
  "linear",
  "ease",
  ...["ease", "back", "bounce", "elastic"].flatMap((kind) => [`${kind}-in`, `${kind}-out`, `${kind}-in-out`]),
  "step-start",
  "step-end",
];
const STEPS = /^steps\((\d+)/;

type EaseProps = Binding<string> & { readonly label?: string };

export function isWritten(ease: string | undefined): ease is string {
  return ease !== undefined && !NAMES.includes(ease);
}

/** The engine's easings, those of add-ins, and two that have numbers. A curve starts from the easing that is there. */
export function EaseChoice(props: EaseProps): JSX.Element {
  const { value = "linear" } = props;
  const added = useStudio().addins.list.value.flatMap(({ state, manifest }) =>
    state === "connected" ? (manifest?.contributes.easings ?? []) : [],
  );
  const ease = parseEase(value);
  const curve =
    isWritten(value) && isBezier(ease) ? value : curveText(isBezier(ease) ? ease : [0.4, 0, 0.2, 1]);
  const choices = [...NAMES, ...added].map((name) => ({ value: name, label: name }));
  choices.push(
    { value: curve, label: "curve…" },
    { value: STEPS.test(value) ? value : "steps(4)", label: "steps…" },
  );
  if (choices.every((choice) => choice.value !== value)) {
    choices.push({ value, label: value });
  }
  return <OptionalChoice {...props} choices={choices.slice(1)} placeholder="linear" />;
}

/** The handles of a curve or the number of steps, and the same as text. */
export function EaseDetails({ editor, ...props }: EaseProps & { readonly editor: Editor }): JSX.Element {
  const { value = "", label = "Easing" } = props;
  const [ease, steps] = [parseEase(value), STEPS.exec(value)?.[1]];
  return (
    <div class="stack">
      {isBezier(ease) && (
        <BezierEditor
          shape={easingOf(ease, editor.data)}
          curve={ease}
          onScrub={convert(props, ease, (curve) => curve && curveText(curve)).onScrub}
        />
      )}
      {steps !== undefined && (
        <NumberInput
          {...convert(props, Number(steps), (count = 1) => value.replace(STEPS, `steps(${count}`))}
          label={`${label} steps`}
          unit="steps"
          min={1}
        />
      )}
      <TextInput {...props} label={`${label} as text`} />
    </div>
  );
}
