import type { Json, LayerSpec } from "celwork";
import { RotateCcw } from "lucide-preact";
import type { JSX } from "preact";
import type { Box } from "../../state/pictures.js";
import { Field } from "../../ui/fields/field.js";
import { PairInput } from "../../ui/fields/pair-input.js";
import { type Binding, convert } from "../form.js";
import { Action } from "./action.js";
import { JsonInput, OptionalChoice } from "./inputs.js";
import { Section } from "./section.js";

// Fields that several parts of the format have.

type Blend = NonNullable<LayerSpec["blend"]>;

export const ZERO = [0, 0] as const;
export const SIZE_PARTS = ["width", "height"] as const;
export const BOX_PARTS = ["x", "y", ...SIZE_PARTS] as const;
const BLENDS: readonly Blend[] = ["normal", "copy", "add", "multiply", "screen"];
const KEYED = [
  { value: true, label: "on" },
  { value: false, label: "off" },
];

interface DrawingProps {
  readonly blend: Binding<Blend>;
  readonly keyed: Binding<boolean>;
  readonly placeholders: readonly [blend: string, keyed: string];
}

export function DrawingFields({ blend, keyed, placeholders }: DrawingProps): JSX.Element {
  return (
    <>
      <Field label="Blend" name="blend" hint="How it mixes with what lies below">
        <OptionalChoice {...blend} choices={BLENDS} placeholder={placeholders[0]} />
      </Field>
      <Field label="Keyed" name="keyed" hint="Removes the pixels of the image's colour key">
        <OptionalChoice {...keyed} choices={KEYED} placeholder={placeholders[1]} />
      </Field>
    </>
  );
}

export function RectField({
  rect,
  whole,
}: {
  readonly rect: Binding<Box>;
  readonly whole: Box;
}): JSX.Element {
  // The first change of x or y would push the whole image over its own edge.
  const fit = (box: Box | undefined): Box | undefined => {
    if (box === undefined || rect.value !== undefined) {
      return box;
    }
    const [x, y, width, height] = box;
    return [x, y, Math.max(width - x, 1), Math.max(height - y, 1)];
  };
  return (
    <Field label="Rect" name="rect" hint="The part of the image that is used">
      <PairInput<Box> {...convert(rect, rect.value, fit)} parts={BOX_PARTS} defaults={whole} min={0} />
      {rect.value && (
        <Action icon={RotateCcw} label="Use the whole image" run={() => rect.onChange(undefined)} />
      )}
    </Field>
  );
}

interface CustomProps {
  readonly part: string;
  readonly userData?: Binding<Json>;
  readonly extensions: Binding<Record<string, Json>>;
}

export function CustomSection({ part, userData, extensions }: CustomProps): JSX.Element {
  return (
    <Section title="Custom data" part={part}>
      {userData && (
        <Field
          label="User data"
          name="userData"
          hint="Any JSON value, by which a program can find this again"
        >
          <JsonInput {...userData} placeholder="0" />
        </Field>
      )}
      <Field label="Extensions" name="extensions" hint="The values of add-ins, as a JSON object">
        <JsonInput {...extensions} placeholder="{}" />
      </Field>
    </Section>
  );
}
