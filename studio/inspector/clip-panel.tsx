import type { Clip, ClipSpec } from "celwork";
import type { JSX } from "preact";
import { TimelineSection } from "../pose/timeline-section.js";
import type { Editor } from "../state/editor.js";
import type { Selection } from "../state/selection.js";
import { unlessEmpty } from "../state/unless-empty.js";
import { Field } from "../ui/fields/field.js";
import { NumberInput } from "../ui/fields/number-input.js";
import { TextInput } from "../ui/fields/text-input.js";
import { EventsSection } from "./events-section.js";
import { Form } from "./form.js";
import { DurationInput, NameInput } from "./parts/inputs.js";
import { Section } from "./parts/section.js";
import { CustomSection } from "./parts/shared-fields.js";
import { WayDown } from "./parts/way-down.js";

interface ClipPanelProps {
  readonly editor: Editor;
  readonly clip: Clip;
  readonly spec: ClipSpec;
  readonly request: Selection;
}

export function ClipPanel({ editor, clip, spec, request }: ClipPanelProps): JSX.Element {
  const form = new Form(editor, "clip", spec, (changes) => clip.update(changes));
  const { aliases = [] } = spec;
  const names = editor.version.peek().spec.clips.flatMap((other) => [other.name, ...(other.aliases ?? [])]);
  const withAlias = (index: number, alias: string | undefined): Partial<ClipSpec> => ({
    aliases: unlessEmpty(aliases.toSpliced(index, 1, ...(alias === undefined ? [] : [alias]))),
  });
  return (
    <div class="inspector-panel">
      <Section title="Clip" part="clip">
        <Field label="Name" name="name">
          <TextInput {...form.bind("name", spec.name, (name = "") => ({ name }))} />
        </Field>
        <Field
          label="Aliases"
          name="aliases"
          hint="Other names. Clips may share one if each has its own heading"
        >
          <div class="stack">
            {[...aliases, undefined].map((alias, index) => (
              <TextInput
                key={index}
                {...form.bind("aliases", alias, (given) => withAlias(index, given))}
                label={alias === undefined ? "New alias" : `Alias ${index}`}
                placeholder="add an alias"
              />
            ))}
          </div>
        </Field>
        <Field label="Heading" name="heading" hint="The way that it faces: 0 is right, 90 is down">
          <NumberInput {...form.field("heading")} unit="°" placeholder="none" />
        </Field>
        <Field label="Duration" name="duration" hint="Left empty, it lasts until its last layer ends">
          <DurationInput
            {...form.field("duration")}
            placeholder={clip.length < Infinity ? clip.length : "endless"}
            start={clip.period}
          />
        </Field>
        <Field label="Next" name="next" hint="The clip that starts when this one ends">
          <NameInput {...form.field("next")} names={[...new Set(names)]} placeholder="none" />
        </Field>
        <WayDown
          label="Layers"
          count={spec.layers.length}
          nameOf={(index) => spec.layers[index].name ?? `Layer ${index}`}
          onChoose={(layer) => editor.select({ clip: clip.index, layer })}
        />
      </Section>
      <TimelineSection form={form} />
      <EventsSection form={form} request={request} />
      <CustomSection part="clip" extensions={form.field("extensions")} />
    </div>
  );
}
