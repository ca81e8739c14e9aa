import type { SlotSpec } from "celwork/skeleton";
import { ImagePlus } from "lucide-preact";
import type { JSX } from "preact";
import { Action } from "../../inspector/parts/action.js";
import { Section } from "../../inspector/parts/section.js";
import { ChoiceInput } from "../../ui/fields/choice-input.js";
import { Field } from "../../ui/fields/field.js";
import { freeAttachmentName } from "../add-pictures.js";
import { BLENDS } from "../choices.js";
import { bindSlots } from "../in-place.js";
import { attachmentsAt, attachmentsIn, DEFAULT_SKIN, skeletonOf } from "../parts.js";
import { allNames, Fields, NameRow, type SectionProps, titleFor } from "./fields.js";
import { PartsForm } from "./parts-form.js";

export function SlotSection({ commands, skeleton, names }: SectionProps): JSX.Element {
  const { editor } = commands;
  const specs = skeleton.slots?.filter(({ name }) => names.includes(name)) ?? [];
  const form = new PartsForm<SlotSpec>(editor, "slot", specs, (changes) => {
    if (changes.bone !== undefined) {
      bindSlots(editor.data, names, changes.bone);
    }
    for (const name of names) skeletonOf(editor.data).slots.get(name).update(changes);
  });
  const fields = new Fields(form);
  const [slot] = names;
  const held = attachmentsIn(skeleton.skins).flatMap((each) => (each.slot === slot ? each.attachment : []));
  const skins = allNames(skeleton.skins).filter((name) => name !== DEFAULT_SKIN);
  const nested = editor.data.skeleton?.nested.names ?? [];
  const addNested = (name: string): void =>
    commands.state.edit("add nested skeleton", (data) => {
      const place = { skin: DEFAULT_SKIN, slot, attachment: freeAttachmentName(data, slot, name) };
      attachmentsAt(data, place).set(place.attachment, { type: "skeleton", skeleton: name });
      return [place];
    });
  return (
    <Section
      title={titleFor("Slot", names.length)}
      part="slot"
      actions={
        names.length === 1 && (
          <Action
            icon={ImagePlus}
            label="Add a picture to the slot"
            run={() => commands.givePicture(slot, DEFAULT_SKIN)}
          />
        )
      }
    >
      <NameRow commands={commands} parts={names.map((name) => ({ slot: name }))} />
      {fields.name("Bone", "bone", "The bone that carries it (P)", allNames(skeleton.bones), { commands })}
      {names.length === 1 &&
        fields.name("Shows", "attachment", "What it shows without keys", [...new Set(held)], {
          none: "nothing",
        })}
      {fields.color("Colour", "color", "Multiplies the picture. Eight digits set its opacity too", "#ffffff")}
      {fields.color("Dark colour", "dark", "What black becomes", "#000000")}
      {fields.choice("Blend", "blend", "How it mixes with what lies below", BLENDS)}
      {names.length === 1 && skins.length > 0 && (
        <Field label="In a skin" hint="Gives the slot another picture while a skin is worn">
          <ChoiceInput<string>
            value={undefined}
            choices={skins}
            placeholder="Another picture in…"
            onChange={(skin) => commands.givePicture(slot, skin)}
          />
        </Field>
      )}
      {names.length === 1 && nested.length > 0 && (
        <Field label="Nested" hint="Gives the slot one of the file's other skeletons">
          <ChoiceInput<string>
            value={undefined}
            choices={nested}
            placeholder="Add a skeleton…"
            onChange={addNested}
          />
        </Field>
      )}
    </Section>
  );
}
