import type { JSX } from "preact";
import { ChoiceInput } from "../ui/fields/choice-input.js";
import { ColorInput } from "../ui/fields/color-input.js";
import { Field } from "../ui/fields/field.js";
import type { BakeForm } from "./bake-form.js";
import { layerChoicesOf, toggleLayer } from "./bake-layers.js";

export function LayerFields({ form }: { readonly form: BakeForm }): JSX.Element {
  const { shadow } = form.settings;
  const choices = layerChoicesOf(form.session.rig, form.settings);
  return (
    <>
      <h3 class="heading">Layers</h3>
      <Field label="Shadow" hint="On the ground: an ellipse, or the body's shape away from the light">
        <ChoiceInput
          value={shadow === true ? "blob" : shadow || undefined}
          placeholder="none"
          choices={["blob", "cast"] as const}
          onChange={form.bind("shadow").onChange}
          onClear={() => form.bind("shadow", "shadowColor").onChange(undefined)}
        />
      </Field>
      {shadow && (
        <Field label="Shadow colour" hint="The last two of eight digits are its opacity">
          <ColorInput {...form.bind("shadowColor")} placeholder="#1a1a2459" />
        </Field>
      )}
      {(choices.length > 1 || choices[0]?.isEquipment) && (
        <fieldset class="clip-picker" aria-label="Equipment">
          <p class="muted">Equipment for a game to switch</p>
          <div>
            {choices.map((choice) => (
              <label key={choice.key} title={choice.name}>
                <input
                  type="checkbox"
                  checked={choice.isEquipment}
                  onChange={() => form.document.edit("change equipment", toggleLayer(choice))}
                />
                <span class="clipped">{choice.name}</span>
              </label>
            ))}
          </div>
        </fieldset>
      )}
    </>
  );
}
