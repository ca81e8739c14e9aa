import type { AnimationSpec } from "celwork";
import { Plus, Replace, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { addImages, readImage } from "../../state/add-images.js";
import { useStudio } from "../../state/context.js";
import type { Editor } from "../../state/editor.js";
import { chooseFiles } from "../../ui/choose-files.js";
import { ColorInput } from "../../ui/fields/color-input.js";
import { Field } from "../../ui/fields/field.js";
import { TextInput } from "../../ui/fields/text-input.js";
import { Form } from "../form.js";
import { Action } from "../parts/action.js";
import { OptionalChoice } from "../parts/inputs.js";
import { Section } from "../parts/section.js";
import { Catalogue } from "./catalogue.js";
import { checkUnused, usersOf } from "./library.js";

interface ImagesProps {
  readonly editor: Editor;
  readonly spec: Readonly<AnimationSpec>;
}

export function ImagesSection({ editor, spec }: ImagesProps): JSX.Element {
  const studio = useStudio();
  const { data } = editor;
  const { names } = data.images;
  const [picked, setPicked] = useState("");
  const chosen = data.images.has(picked) ? picked : names.at(0);
  const add = async (): Promise<void> => setPicked((await addImages(editor)).at(-1) ?? picked);
  return (
    <Section
      title="Images"
      part="file"
      note={names.length.toLocaleString("en")}
      actions={<Action icon={Plus} label="Add images from disk" run={() => studio.attempt(add)} />}
    >
      {chosen === undefined ? (
        <p class="note">Add an image for frames to show.</p>
      ) : (
        <>
          <Catalogue
            data={data}
            noun="images"
            names={names}
            chosen={chosen}
            frameOf={(image) => ({ image })}
            onChoose={setPicked}
          />
          <ImageFields key={chosen} editor={editor} spec={spec} name={chosen} />
        </>
      )}
    </Section>
  );
}

function ImageFields({ editor, spec, name }: ImagesProps & { readonly name: string }): JSX.Element {
  const studio = useStudio();
  const { images } = editor.data;
  const { src, colorKey, filter } = images.get(name);
  const form = new Form(editor, "image", { src, colorKey, filter }, (changes) =>
    images.update(name, changes),
  );
  const users = usersOf(spec, "image", name);
  const isEmbedded = src?.startsWith("data:");
  const replace = async (): Promise<void> => {
    const [file] = await chooseFiles({ accept: "image/*" });
    if (file !== undefined) {
      const image = await readImage(file);
      editor.edit("replace image", () => images.set(name, image, { src: file.name }));
    }
  };
  const remove = (): void => {
    checkUnused(users);
    editor.edit("remove image", () => images.remove(name));
  };
  return (
    <div data-part="image">
      <Field>
        <strong class="clipped">{name}</strong>
        <span class="spacer note clipped">{users ? `in ${users}` : "unused"}</span>
        <Action icon={Replace} label="Replace the image from disk" run={() => studio.attempt(replace)} />
        <Action icon={Trash2} label="Remove the image" run={remove} />
      </Field>
      <Field label="Source" name="src" hint="The file that its pixels are saved as">
        <TextInput
          {...form.bind("source", isEmbedded ? undefined : src, (given = "") => ({ src: given }))}
          placeholder={isEmbedded ? "embedded in the file" : undefined}
        />
      </Field>
      <Field
        label="Colour key"
        name="colorKey"
        hint="A colour to make clear, or corner for that of the top-left pixel"
      >
        <ColorInput {...form.field("colorKey")} placeholder="none" suggestions={["corner", "#ff00ff"]} />
      </Field>
      <Field label="Filter" name="filter" hint="Nearest keeps pixel art sharp">
        <OptionalChoice {...form.field("filter")} choices={["linear", "nearest"]} placeholder="linear" />
      </Field>
    </div>
  );
}
