import type { AnimationSpec, SpriteSpec } from "celwork";
import { Plus, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Editor } from "../../state/editor.js";
import { freeName } from "../../state/free-name.js";
import { sizeOf, wholeImage, withImage } from "../../state/pictures.js";
import { Field } from "../../ui/fields/field.js";
import { PairInput } from "../../ui/fields/pair-input.js";
import { TextInput } from "../../ui/fields/text-input.js";
import { Form } from "../form.js";
import { Action } from "../parts/action.js";
import { NameInput, OptionalChoice } from "../parts/inputs.js";
import { Section } from "../parts/section.js";
import { RectField, SIZE_PARTS, ZERO } from "../parts/shared-fields.js";
import { Catalogue } from "./catalogue.js";
import { checkUnused, renameSprite, usersOf } from "./library.js";

interface SpritesProps {
  readonly editor: Editor;
  readonly spec: Readonly<AnimationSpec>;
}

interface SpriteProps extends SpritesProps {
  readonly name: string;
  onRename(name: string): void;
}

const TURNS = [
  { value: "cw", label: "clockwise" },
  { value: "ccw", label: "anticlockwise" },
] as const;

export function SpritesSection({ editor, spec }: SpritesProps): JSX.Element {
  const { data } = editor;
  const { sprites } = data;
  const names = useMemo(() => sprites.names, [spec.sprites]);
  // The names that the chosen sprite has had, latest first, so that it stays chosen when a renaming is undone.
  const [picked, setPicked] = useState<readonly string[]>([]);
  const chosen = picked.find((name) => sprites.has(name)) ?? names.at(0);
  const add = (): void => {
    const name = freeName("sprite", names);
    const sprite = chosen === undefined ? { image: data.images.names[0] } : sprites.get(chosen);
    editor.edit("add sprite", () => sprites.set(name, sprite));
    setPicked([name]);
  };
  return (
    <Section
      title="Sprites"
      part="file"
      note={names.length.toLocaleString("en")}
      actions={
        <Action icon={Plus} label="Add a sprite" disabled={data.images.names.length === 0} run={add} />
      }
    >
      {chosen === undefined ? (
        <p class="note">Name a part of an image, for several frames to share.</p>
      ) : (
        <>
          <Catalogue
            data={data}
            noun="sprites"
            names={names}
            chosen={chosen}
            frameOf={(sprite) => ({ sprite })}
            onChoose={(name) => setPicked([name])}
          />
          <SpriteFields
            key={picked.at(-1) ?? chosen}
            editor={editor}
            spec={spec}
            name={chosen}
            onRename={(name) => setPicked([name, ...(picked.length > 0 ? picked : [chosen])])}
          />
        </>
      )}
    </Section>
  );
}

function SpriteFields({ editor, spec, name, onRename }: SpriteProps): JSX.Element {
  const { data } = editor;
  const sprite = data.sprites.get(name);
  const form = new Form<SpriteSpec>(editor, "sprite", sprite, (changes) =>
    data.sprites.set(name, { ...sprite, ...changes }),
  );
  const rename = (given = ""): void => {
    editor.edit("rename sprite", () => renameSprite(data, name, given));
    onRename(given);
  };
  const remove = (): void => {
    checkUnused(usersOf(spec, "sprite", name));
    editor.edit("remove sprite", () => data.sprites.remove(name));
  };
  // The untrimmed size and the trim turn with the picture, which would otherwise no longer fit.
  const rotated = form.bind("rotation", sprite.rotated, (given) => {
    const swaps = (given === undefined) !== (sprite.rotated === undefined);
    const { size, trim } = sprite;
    return {
      rotated: given,
      ...(swaps && { size: size && [size[1], size[0]], trim: trim && [trim[1], trim[0]] }),
    };
  });
  return (
    <div data-part="sprite">
      <Field label="Name">
        <TextInput value={name} onChange={rename} />
        <Action icon={Trash2} label="Remove the sprite" run={remove} />
      </Field>
      <Field label="Image" name="image">
        <NameInput
          {...form.bind("image", sprite.image, (image) => withImage(data, image, sprite.rect))}
          names={data.images.names}
        />
      </Field>
      <RectField rect={form.field("rect")} whole={wholeImage(data, sprite.image)} />
      <Field label="Rotated" name="rotated" hint="How it was turned to be stored">
        <OptionalChoice {...rotated} choices={TURNS} placeholder="no" />
      </Field>
      <Field label="Full size" name="size" hint="Its size before it was trimmed">
        <PairInput
          {...form.field("size")}
          parts={SIZE_PARTS}
          defaults={sizeOf(data, { ...sprite, size: undefined })}
          min={1}
        />
      </Field>
      <Field label="Trim" name="trim" hint="Where the stored pixels lie within the full size">
        <PairInput {...form.field("trim")} defaults={ZERO} min={0} />
      </Field>
      <Field label="Pivot" name="pivot" hint="The pixel that is placed at a frame's offset">
        <PairInput {...form.field("pivot")} defaults={ZERO} />
      </Field>
    </div>
  );
}
