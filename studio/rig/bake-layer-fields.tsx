import type { JSX } from "preact";
import { ChoiceInput } from "../ui/fields/choice-input.js";
import { ColorInput } from "../ui/fields/color-input.js";
import { Field } from "../ui/fields/field.js";
import type { BakeForm } from "./bake-form.js";
import { layerChoicesOf } from "./bake-layers.js";

export function LayerFields({
  form: { picture, output, session },
}: {
  readonly form: BakeForm;
}): JSX.Element {
  const { shadow } = picture.all.value;
  const { layers = [] } = output.all.value;
  const choices = layerChoicesOf(session);
  const toggle = (key: string): void => {
    const next = layers.includes(key) ? layers.filter((other) => other !== key) : [...layers, key];
    output.set({ layers: next.length > 0 ? next : undefined });
  };
  return (
    <>
      <h3 class="heading">Layers</h3>
      <Field label="Shadow" hint="On the ground: an ellipse, or the body's shape away from the light">
        <ChoiceInput
          value={shadow || undefined}
          placeholder="none"
          choices={["blob", "cast"] as const}
          onChange={(kind) => picture.set({ shadow: kind })}
          onClear={() => picture.set({ shadow: undefined, shadowColor: undefined })}
        />
      </Field>
      {shadow && (
        <Field label="Shadow colour" hint="The last two of eight digits are its opacity">
          <ColorInput {...picture.bind("shadowColor")} placeholder="#1a1a2459" />
        </Field>
      )}
      {choices.length > 1 && (
        <fieldset class="clip-picker" aria-label="Equipment">
          <p class="muted" style={{ margin: "4px 8px" }}>
            Equipment for a game to switch
          </p>
          <div>
            {choices.map(({ key, name }) => (
              <label key={key} title={name}>
                <input type="checkbox" checked={layers.includes(key)} onChange={() => toggle(key)} />
                <span class="clipped">{name}</span>
              </label>
            ))}
          </div>
        </fieldset>
      )}
    </>
  );
}
