import type { SkinSpec } from "celwork/skeleton";
import { ImagePlus } from "lucide-preact";
import type { JSX } from "preact";
import { counted } from "../../inspector/form.js";
import { Rows } from "../../inspector/parts/rows.js";
import { Section } from "../../inspector/parts/section.js";
import { ChoiceInput } from "../../ui/fields/choice-input.js";
import { Field } from "../../ui/fields/field.js";
import { SwitchInput } from "../../ui/fields/switch-input.js";
import { attachmentsIn, DEFAULT_SKIN, placeOf, skeletonOf, wornSkins } from "../parts.js";
import { ATTACHMENT_TYPES } from "../tree-rows.js";
import { allNames, Fields, LinkRow, NameRow, type SectionProps, titleFor } from "./fields.js";
import { PartsForm } from "./parts-form.js";

export function SkinSection({ commands, skeleton, names }: SectionProps): JSX.Element {
  const { editor } = commands;
  const specs = skeleton.skins?.filter(({ name }) => names.includes(name)) ?? [];
  const plain = specs.map(({ attachments: _attachments, ...rest }) => rest);
  const fields = new Fields(
    new PartsForm<SkinSpec>(editor, "skin", plain, (changes) => {
      for (const name of names) skeletonOf(editor.data).skins.get(name).update(changes);
    }),
  );
  const [skin] = names;
  const held = attachmentsIn(specs);
  const worn = wornSkins(editor);
  const wearAll = (isOn: boolean): void => {
    for (const name of names) commands.wear(name, isOn);
  };
  const row = (index: number): JSX.Element => {
    const placed = held[index];
    const { icon } = ATTACHMENT_TYPES[placed.spec.type];
    return <LinkRow commands={commands} part={placeOf(placed)} icon={icon} note={placed.slot} />;
  };
  return (
    <>
      <Section
        title={titleFor("Skin", names.length)}
        part="skin"
        note={skin === DEFAULT_SKIN ? "always worn" : undefined}
      >
        {skin !== DEFAULT_SKIN && (
          <>
            <NameRow commands={commands} parts={names.map((name) => ({ skin: name }))} />
            <Field label="Worn here" hint="Whether the viewport shows it. This is not saved">
              <SwitchInput value={names.every((name) => worn.includes(name))} onChange={wearAll} />
            </Field>
          </>
        )}
        {fields.names("Own bones", "bones", "They are on only while it is worn", allNames(skeleton.bones))}
        {fields.names(
          "Constraints",
          "constraints",
          "They are on only while it is worn",
          allNames(skeleton.constraints),
        )}
      </Section>
      {names.length === 1 && (
        <Section title="Attachments" part="skin" note={counted(held.length, "attachment")}>
          <Field label="For a slot" name="attachments" hint="Gives a slot another picture in this skin">
            <ChoiceInput<string>
              value={undefined}
              choices={allNames(skeleton.slots).reverse()}
              placeholder="Another picture for…"
              onChange={(slot) => commands.givePicture(slot, skin)}
            />
          </Field>
          <div class="button-row">
            <button type="button" onClick={() => commands.choosePictures({ skin })}>
              <ImagePlus size={14} aria-hidden /> Pictures from files…
            </button>
          </div>
          {skin !== DEFAULT_SKIN && (
            <p class="note">Each file takes the place of the picture that has its name.</p>
          )}
          <Rows count={held.length} noun="attachments" row={row} />
        </Section>
      )}
    </>
  );
}
