import { loadPalette } from "celwork/web";
import { Palette, X } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { reasonOf } from "../state/errors.js";
import { chooseFiles } from "../ui/choose-files.js";
import { Field } from "../ui/fields/field.js";
import { NumberInput } from "../ui/fields/number-input.js";
import { IconButton } from "../ui/icon-button.js";
import type { BakeForm } from "./bake-form.js";

export function PaletteFields({ form }: { readonly form: BakeForm }): JSX.Element {
  const { look } = form.settings;
  const { palette } = form.session.fitted.options.value;
  const setPalette = form.bind("palette").onChange;
  const [error, setError] = useState<string>();
  const colors: readonly string[] | undefined = Array.isArray(palette) ? palette : undefined;
  const choose = async (): Promise<void> => {
    const [file] = await chooseFiles({ accept: ".gpl,.hex,.png" });
    try {
      // The settings hold the colours themselves, and so need no further file.
      if (file) setPalette(await loadPalette(new Uint8Array(await file.arrayBuffer())));
      setError(undefined);
    } catch (cause) {
      setError(`${file.name}: ${reasonOf(cause)}`);
    }
  };
  const stops = colors?.map((color, at) => `${color} 0 ${(100 * (at + 1)) / colors.length}%`);
  return (
    <>
      <Field label="Colours" hint="The most in all frames together, or 0 for no limit">
        <NumberInput
          {...form.bind("colors")}
          placeholder={colors?.length ?? (look === "pixel" ? 32 : 0)}
          min={0}
          max={256}
        />
      </Field>
      <Field label="Palette" hint="A .gpl, .hex or PNG with the colours that may be used" error={error}>
        <button
          type="button"
          style={{
            flex: 1,
            background: stops && `linear-gradient(to right, ${stops.join()}) bottom / 100% 5px no-repeat`,
          }}
          onClick={choose}
        >
          <Palette size={14} aria-hidden />
          {colors ? `${colors.length} colours` : "Choose a palette…"}
        </button>
        {colors && <IconButton icon={X} label="Remove palette" onClick={() => setPalette(undefined)} />}
      </Field>
    </>
  );
}
