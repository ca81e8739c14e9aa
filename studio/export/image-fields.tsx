import type { JSX } from "preact";
import { ChoiceInput } from "../ui/fields/choice-input.js";
import { ColorInput } from "../ui/fields/color-input.js";
import { Field } from "../ui/fields/field.js";
import { NumberInput } from "../ui/fields/number-input.js";
import { PairInput } from "../ui/fields/pair-input.js";
import type { ExportForm } from "./export-form.js";
import { type Format, hasLoops } from "./formats.js";

interface ImageFieldsProps {
  readonly form: ExportForm;
  readonly format: Format;
}

export function ImageFields({ form: { editor, image }, format }: ImageFieldsProps): JSX.Element {
  const isStill = format.kind === "still";
  const data = editor.watch();
  const rateOfSprites = format.group === "Video" ? "Sprites get 60" : "Sprites keep their own frame times";
  return (
    <>
      <Field label="Clip">
        <ChoiceInput<string> {...image.bind("clip")} choices={[...data.clips].map(({ name }) => name)} />
      </Field>
      {isStill && (
        <Field label="Time">
          <NumberInput {...image.bind("at")} placeholder={0} min={0} step={10} unit="ms" />
        </Field>
      )}
      {!isStill && (
        <>
          <Field label="From">
            <NumberInput {...image.bind("from")} placeholder={0} min={0} step={10} unit="ms" />
          </Field>
          <Field label="To">
            <NumberInput {...image.bind("to")} placeholder="one seamless loop" min={0} step={10} unit="ms" />
          </Field>
          <Field label="Frame rate" hint={`${rateOfSprites}; smooth motion gets 30 a second`}>
            <NumberInput {...image.bind("fps")} placeholder="automatic" start={30} min={1} unit="fps" />
          </Field>
        </>
      )}
      {hasLoops(format) && (
        <Field label="Loops" hint="How many times it plays; 0 is for ever">
          <NumberInput {...image.bind("loops")} placeholder="as the clip does" start={1} min={0} />
        </Field>
      )}
      <Field label="Scale">
        <NumberInput {...image.bind("scale")} placeholder={1} min={0.25} step={0.25} unit="×" />
      </Field>
      <Field label="Canvas" hint="Before scaling, with its corner at 0, 0">
        <PairInput
          {...image.bind("size")}
          parts={["width", "height"]}
          defaults={data.size}
          placeholder="fit"
          min={1}
        />
      </Field>
      <Field label="Background">
        <ColorInput
          {...image.bind("background")}
          placeholder={format.ending === ".mp4" ? "black" : "transparent"}
        />
      </Field>
    </>
  );
}
