import type { JSX } from "preact";
import { listed } from "../state/words.js";
import { Field } from "../ui/fields/field.js";
import { SwitchInput } from "../ui/fields/switch-input.js";
import type { ExportForm } from "./export-form.js";
import { type Format, keepsLayers } from "./formats.js";
import { shownSkins, unseenLayers } from "./shown-data.js";

/** Says what an export takes from the viewport: which layers are left out, and which skins are worn. */
export function ShownFields({
  form,
  format,
}: {
  readonly form: ExportForm;
  readonly format: Format;
}): JSX.Element {
  const { editor } = form;
  const unseen = form.clipsOf(format).flatMap((clip) => unseenLayers(editor, clip));
  const names = [...new Set(unseen.map(({ name, index }) => name ?? `layer ${index}`))];
  const keeps = keepsLayers(format) && form.keepsHidden.value;
  const skins = shownSkins(editor) ?? [];
  return (
    <>
      {names.length > 0 && keepsLayers(format) && (
        <Field label="Keep all layers" hint="As a save does, whatever their eyes say, for a game to switch">
          <SwitchInput
            value={keeps}
            onChange={(isOn) => {
              form.keepsHidden.value = isOn;
            }}
          />
        </Field>
      )}
      {names.length > 0 && !keeps && (
        <p class="option-note muted">Hidden, and so left out: {listed(names)}</p>
      )}
      {skins.length > 0 && <p class="option-note muted">Skins, as shown: {skins.join(", ")}</p>}
    </>
  );
}
