import type { PackOptions } from "celwork/web";
import type { JSX } from "preact";
import { Field } from "../ui/fields/field.js";
import { NumberInput } from "../ui/fields/number-input.js";
import { SwitchInput } from "../ui/fields/switch-input.js";
import type { Binding } from "./settings.js";

export type PageOptions = Pick<PackOptions, "maxSize" | "padding" | "extrude" | "trim" | "pot">;

interface PageFieldsProps {
  readonly settings: { bind<Key extends keyof PageOptions>(key: Key): Binding<PageOptions[Key]> };
}

/** How frames are laid out on an atlas's pages. */
export function PageFields({ settings }: PageFieldsProps): JSX.Element {
  const trim = settings.bind("trim");
  return (
    <>
      <Field label="Largest page" hint="The longest side of a page">
        <NumberInput {...settings.bind("maxSize")} placeholder={4096} min={64} step={64} unit="px" />
      </Field>
      <Field label="Padding" hint="Clear pixels between sprites">
        <NumberInput {...settings.bind("padding")} placeholder={2} min={0} unit="px" />
      </Field>
      <Field label="Extrude" hint="Repeats each sprite's edge around it, against seams">
        <NumberInput {...settings.bind("extrude")} placeholder={0} min={0} unit="px" />
      </Field>
      <Field label="Trim" hint="Cuts off clear borders">
        <SwitchInput {...trim} value={trim.value ?? true} />
      </Field>
      <Field label="Power of two" hint="Rounds the sides of each page up">
        <SwitchInput {...settings.bind("pot")} />
      </Field>
    </>
  );
}
