import type { AnimationSpec } from "celwork";
import type { JSX } from "preact";
import type { Editor } from "../../state/editor.js";
import { Field } from "../../ui/fields/field.js";
import { NumberInput } from "../../ui/fields/number-input.js";
import { PairInput } from "../../ui/fields/pair-input.js";
import { Form } from "../form.js";
import { Section } from "../parts/section.js";
import { CustomSection, SIZE_PARTS, ZERO } from "../parts/shared-fields.js";
import { WayDown } from "../parts/way-down.js";
import { ImagesSection } from "./images-section.js";
import { SpritesSection } from "./sprites-section.js";

type Settings = Pick<AnimationSpec, "size" | "anchor" | "tick" | "extensions">;

interface FilePanelProps {
  readonly editor: Editor;
  readonly spec: Readonly<AnimationSpec>;
}

export function FilePanel({ editor, spec }: FilePanelProps): JSX.Element {
  const form = new Form<Settings>(
    editor,
    "file",
    spec,
    (changes) => void Object.assign(editor.data, changes),
  );
  return (
    <div class="inspector-panel">
      <Section title="File" part="file" note={`format version ${spec.celwork}`}>
        <Field label="Size" name="size" hint="The canvas that it is made for">
          <PairInput {...form.field("size")} parts={SIZE_PARTS} placeholder="none" min={1} />
        </Field>
        <Field label="Anchor" name="anchor" hint="The point that a player puts at its own position">
          <PairInput {...form.field("anchor")} defaults={ZERO} />
        </Field>
        <Field label="Tick" name="tick" hint="Time is rounded down to a multiple of this. 0 is smooth">
          <NumberInput {...form.field("tick")} unit="ms" min={0} placeholder={0} />
        </Field>
        <WayDown
          label="Clips"
          count={spec.clips.length}
          nameOf={(index) => spec.clips[index].name}
          onChoose={(clip) => editor.select({ clip })}
        />
      </Section>
      <ImagesSection editor={editor} spec={spec} />
      <SpritesSection editor={editor} spec={spec} />
      <CustomSection part="file" extensions={form.field("extensions")} />
    </div>
  );
}
