import type { Layer, LayerSpec } from "celwork";
import type { JSX } from "preact";
import type { Editor } from "../state/editor.js";
import type { Selection } from "../state/selection.js";
import { possibleParents, reparenting } from "../timeline/parenting.js";
import { Field } from "../ui/fields/field.js";
import { NumberInput } from "../ui/fields/number-input.js";
import { PairInput } from "../ui/fields/pair-input.js";
import { TextInput } from "../ui/fields/text-input.js";
import { ChannelSections } from "./channels/channel-section.js";
import { Form } from "./form.js";
import { DurationInput, OptionalChoice } from "./parts/inputs.js";
import { Section } from "./parts/section.js";
import { CustomSection, DrawingFields, ZERO } from "./parts/shared-fields.js";
import { WayDown } from "./parts/way-down.js";

interface LayerPanelProps {
  readonly editor: Editor;
  readonly layer: Layer;
  readonly spec: LayerSpec;
  readonly request: Selection;
}

export function LayerPanel({ editor, layer, spec, request }: LayerPanelProps): JSX.Element {
  const form = new Form(editor, "layer", spec, (changes) => layer.update(changes));
  const parents = possibleParents(editor, layer);
  const nameOf = (parent: Layer | string): string | undefined =>
    typeof parent === "string" ? parent : parent.name;
  return (
    <div class="inspector-panel">
      <Section title="Layer" part="layer">
        <Field label="Name" name="name">
          <TextInput {...form.field("name")} placeholder="none" />
        </Field>
        <Field label="Parent" name="parent" hint="The layer, or the bone, that it moves and fades with">
          <OptionalChoice
            {...form.field("parent")}
            choices={parents.flatMap((parent) => nameOf(parent) ?? [])}
            placeholder="none"
            onChange={(name) => {
              const parent = name === undefined ? name : parents.find((each) => nameOf(each) === name);
              editor.edit("change parent", reparenting(editor, layer, parent));
            }}
          />
        </Field>
        <Field label="Origin" name="origin" hint="Where it stands in the clip">
          <PairInput {...form.field("origin")} defaults={ZERO} />
        </Field>
        <DrawingFields
          blend={form.field("blend")}
          keyed={form.field("keyed")}
          placeholders={["normal", "if the image has a key"]}
        />
        <Field label="Delay" name="delay" hint="When it appears, and its channels start">
          <NumberInput {...form.field("delay")} unit="ms" step={10} min={0} placeholder={0} />
        </Field>
        <Field label="Duration" name="duration" hint="How long it shows">
          <DurationInput {...form.field("duration")} placeholder="unlimited" />
        </Field>
        <Field label="On stop" name="onStop" hint="What happens when the first of its channels stops">
          <OptionalChoice {...form.field("onStop")} choices={["hold", "freeze", "hide"]} placeholder="hold" />
        </Field>
        <WayDown
          label="Frames"
          count={spec.frames.length}
          nameOf={(index) => `Frame ${index}`}
          onChoose={(frame) => editor.select({ clip: request.clip, layer: layer.index, frame })}
        />
      </Section>
      <ChannelSections editor={editor} layer={layer} spec={spec} request={request} />
      <CustomSection part="layer" userData={form.field("userData")} extensions={form.field("extensions")} />
    </div>
  );
}
