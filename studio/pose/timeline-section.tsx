import type { ClipSpec } from "celwork";
import type { JSX } from "preact";
import type { Form } from "../inspector/form.js";
import { DurationInput } from "../inspector/parts/inputs.js";
import { Section } from "../inspector/parts/section.js";
import { USUAL_DURATION } from "../state/first-settings.js";
import { Field } from "../ui/fields/field.js";
import { NumberInput } from "../ui/fields/number-input.js";

/** How long a clip's keys for the skeleton run, and how often. */
export function TimelineSection({ form }: { readonly form: Form<ClipSpec> }): JSX.Element | null {
  const { editor, spec } = form;
  if (editor.data.skeleton === undefined) {
    return null;
  }
  const { duration, repeat } = spec.timeline ?? {};
  const timing = form.nested("skeleton", { duration, repeat }, (changed) => ({
    timeline: { ...spec.timeline, ...changed, duration: changed.duration ?? USUAL_DURATION },
  }));
  return (
    <Section title="Skeleton" part="timeline">
      <Field
        label="Pass"
        name="duration"
        hint="How long its keys run. Those past the end stay, and are not played"
      >
        <DurationInput {...timing.field("duration")} min={0} placeholder={USUAL_DURATION} />
      </Field>
      <Field label="Repeat" name="repeat" hint="The number of passes. Left empty, it loops">
        <NumberInput {...timing.field("repeat")} min={1} placeholder="forever" unit="passes" />
      </Field>
    </Section>
  );
}
