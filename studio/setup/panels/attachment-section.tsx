import type { Json } from "celwork";
import type { AttachmentSpec, SkeletonSpec } from "celwork/skeleton";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Binding } from "../../inspector/form.js";
import { JsonInput, NameInput, OrderInput } from "../../inspector/parts/inputs.js";
import { Section } from "../../inspector/parts/section.js";
import { pictureOf } from "../../state/pictures.js";
import { ChoiceInput } from "../../ui/fields/choice-input.js";
import { Field } from "../../ui/fields/field.js";
import { TextInput } from "../../ui/fields/text-input.js";
import { Thumbnail } from "../../ui/thumbnail.js";
import { hasArt } from "../add-pictures.js";
import { frameOf } from "../attachment-space.js";
import type { SetupCommands } from "../commands.js";
import {
  attachmentsAt,
  attachmentsIn,
  DEFAULT_SKIN,
  isSamePlace,
  type Placed,
  placeOf,
  sourceOf,
} from "../parts.js";
import { linkedTo, moveAttachment } from "../rearrange.js";
import { ATTACHMENT_TYPES } from "../tree-rows.js";
import { allNames, Fields, NameRow, TransformFields, titleFor } from "./fields.js";
import { PartsForm } from "./parts-form.js";

type Of<Type> = Omit<Extract<AttachmentSpec, { type: Type }>, "type">;
/** The fields of every type. Each has only its own. */
type Any = Partial<
  Of<"picture"> & Of<"mesh"> & Of<"linkedMesh"> & Of<"clipping"> & Of<"path"> & Of<"skeleton">
>;

interface Props {
  readonly commands: SetupCommands;
  readonly skeleton: Readonly<SkeletonSpec>;
  /** Of one type. */
  readonly all: readonly Placed[];
}

function formOf({ commands: { editor }, all }: Props): PartsForm<Any> {
  const specs = all.map(({ spec }) => spec);
  return new PartsForm<Any>(editor, "attachment", specs, (changes) => {
    for (const place of all) attachmentsAt(editor.data, place).update(place.attachment, changes);
  });
}

export function AttachmentSection(props: Props): JSX.Element {
  const { commands, skeleton, all } = props;
  const [placed] = all;
  const { type } = placed.spec;
  const form = formOf(props);
  const fields = new Fields(form);
  const nested = commands.editor.version.value.spec.nested ?? {};
  const moveTo = (skin = DEFAULT_SKIN): void => {
    const moving = all.filter((each) => each.skin !== skin);
    commands.state.edit("move to another skin", (data) =>
      moving.map((each) => moveAttachment(data, each, { skin })),
    );
    commands.wear(skin);
  };
  const skin = all.every((each) => each.skin === placed.skin) ? placed.skin : undefined;
  const skins = [...new Set([DEFAULT_SKIN, ...allNames(skeleton.skins)])];
  return (
    <Section title={titleFor(ATTACHMENT_TYPES[type].title, all.length)} part={`${type}Attachment`}>
      <NameRow commands={commands} parts={all.map(placeOf)} />
      {skins.length > 1 && (
        <Field label="Skin" hint="The skin that holds it">
          <ChoiceInput
            value={skin}
            choices={skins}
            placeholder={skin ? undefined : "mixed"}
            onChange={moveTo}
          />
        </Field>
      )}
      {hasArt(placed.spec) && <ArtFields commands={commands} fields={fields} />}
      {type === "skeleton" && (
        <>
          <Field label="Skeleton" name="skeleton">
            <NameInput
              {...form.bind("skeleton", form.spec.skeleton, (name) => ({ skeleton: name, clip: undefined }))}
              names={Object.keys(nested)}
            />
          </Field>
          {fields.name(
            "Plays",
            "clip",
            "One of its own clips",
            Object.keys(nested[form.spec.skeleton ?? ""]?.clips ?? {}),
            {
              none: "nothing",
            },
          )}
        </>
      )}
      {(type === "picture" || type === "skeleton" || type === "point") && (
        <TransformFields form={form} isPoint={type === "point"} />
      )}
      {type === "linkedMesh" && all.length === 1 && <LinkField {...props} form={form} />}
      {type === "linkedMesh" &&
        fields.flag("Shares keys", "sharesKeys", "It takes its mesh's deform keys", true)}
      {type === "clipping" &&
        fields.name("Masks up to", "end", "The last slot that it masks", allNames(skeleton.slots), {
          none: "the top",
        })}
      {type === "path" && (
        <>
          {fields.flag("Closed", "closed", "Its last knot leads back to the first")}
          <Field label="Lengths" name="lengths" hint="The distance from the start to the end of each curve">
            <OrderInput {...form.optional("lengths", "measured")} />
          </Field>
        </>
      )}
    </Section>
  );
}

function ArtFields({
  commands,
  fields,
}: {
  readonly commands: SetupCommands;
  readonly fields: Fields<Any>;
}): JSX.Element {
  const { form } = fields;
  const { data } = commands.editor;
  const { sequence, sprite } = form.spec;
  const frame = frameOf(form.spec);
  const name = frame.image ?? frame.sprite;
  const none = { image: undefined, sprite: undefined, sequence: undefined, frame: undefined };
  const choose = (): Promise<void> =>
    commands.chooseArt("Choose a picture", (art) =>
      commands.run("change the picture", () => form.apply({ ...none, ...art })),
    );
  const asSequence = form.bind("sequence", sequence?.join(", "), (text) => {
    const names =
      text
        ?.split(",")
        .map((each) => each.trim())
        .filter(Boolean) ?? [];
    return names.length > 0 ? { ...none, sequence: names } : { ...none, ...frame };
  });
  return (
    <>
      <Field label="Picture" name="image sprite">
        <button type="button" class="art-button" title="Choose another picture" onClick={choose}>
          {name !== undefined && <Thumbnail picture={pictureOf(data, frame)} side={28} />}
          <span class="clipped">{name ?? "mixed"}</span>
        </button>
      </Field>
      {(sequence ?? sprite) !== undefined && (
        <Field
          label="Sequence"
          name="sequence"
          hint="Sprites, with commas between them, of which keys pick one"
        >
          <TextInput {...asSequence} placeholder="none" isCode />
        </Field>
      )}
      {sequence &&
        fields.number("Frame", "frame", 0, {
          min: 0,
          max: sequence.length - 1,
          hint: "The one that shows without keys",
        })}
      {fields.color("Tint", "color", "Multiplies the slot's colour", "#ffffff")}
    </>
  );
}

function LinkField({
  skeleton,
  all: [placed],
  form,
}: Props & { readonly form: PartsForm<Any> }): JSX.Element {
  const meshes = attachmentsIn(skeleton.skins).filter(({ spec }) => spec.type === "mesh");
  const choices = meshes.map(({ skin, slot, attachment }, value) => ({
    value,
    label: [attachment, slot !== placed.slot && slot, skin !== DEFAULT_SKIN && skin]
      .filter(Boolean)
      .join(" · "),
  }));
  const current = meshes.findIndex((mesh) => isSamePlace(sourceOf(placed), mesh));
  const binding = form.bind("mesh", current, (index = current) =>
    linkedTo(placed.spec, meshes[index], placed.slot),
  );
  return (
    <Field label="Shape of" name="mesh slot skin" hint="The mesh whose vertices and weights it has">
      <ChoiceInput {...binding} choices={choices} />
    </Field>
  );
}

/** The vertices of one attachment as numbers. They depend on each other, so they are one text, which is made when it is opened. */
export function NumbersSection(props: Props): JSX.Element | null {
  const [isOpen, setOpen] = useState(false);
  const form = formOf(props);
  const { vertices, bones, weights, uvs, triangles } = form.spec;
  const { type } = props.all[0].spec;
  const shape = type === "mesh" ? { vertices, bones, weights, uvs, triangles } : { vertices, bones, weights };
  const unset = { vertices: undefined, bones: undefined, weights: undefined };
  const binding = form.bind<Any>("vertices", shape, (given) => ({ ...unset, ...given }));
  return (vertices ?? weights) === undefined ? null : (
    <Section title="Vertices as numbers" part={`${type}Attachment`} onOpen={() => setOpen(true)}>
      {isOpen && (
        <Field name={Object.keys(shape).join(" ")}>
          <JsonInput
            {...(binding as Binding<Record<string, Json>>)}
            label="Vertices as JSON"
            placeholder="{}"
          />
        </Field>
      )}
    </Section>
  );
}
