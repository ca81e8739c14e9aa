import type { Exporter, OptionSpec } from "celwork/addin";
import type { JSX } from "preact";
import { ChoiceInput } from "../ui/fields/choice-input.js";
import { Field } from "../ui/fields/field.js";
import { NumberInput } from "../ui/fields/number-input.js";
import { SwitchInput } from "../ui/fields/switch-input.js";
import { TextInput } from "../ui/fields/text-input.js";
import type { ExporterValues } from "./export-form.js";
import type { Binding, Settings } from "./settings.js";

interface ExporterFieldsProps {
  readonly specs: Exporter["options"];
  readonly values: Settings<ExporterValues>;
}

/** The options that an add-in's exporter declares. */
export function ExporterFields({ specs = {}, values }: ExporterFieldsProps): JSX.Element {
  return (
    <>
      {Object.entries(specs).map(([key, spec]) => (
        <div key={key}>
          <Field label={labelOf(key)}>
            <OptionInput spec={spec} {...values.bind(key)} />
          </Field>
          <p class="option-note muted">{spec.description}</p>
        </div>
      ))}
    </>
  );
}

function OptionInput(props: Binding<ExporterValues[string]> & { readonly spec: OptionSpec }): JSX.Element {
  const { spec, value, onChange } = props;
  const placeholder = spec.default?.toString() ?? (spec.required ? "required" : "");
  if (spec.type === "boolean") {
    return <SwitchInput value={Boolean(value ?? spec.default)} onChange={onChange} />;
  }
  if (spec.type === "number") {
    const usual = typeof spec.default === "number" ? spec.default : placeholder;
    return (
      <NumberInput
        value={typeof value === "number" ? value : undefined}
        placeholder={usual}
        onChange={onChange}
      />
    );
  }
  if (spec.choices === undefined) {
    return <TextInput value={value?.toString()} placeholder={placeholder} onChange={onChange} />;
  }
  return (
    <ChoiceInput
      value={(value ?? spec.default)?.toString()}
      choices={spec.choices}
      placeholder={spec.default === undefined ? placeholder : undefined}
      onChange={onChange}
      onClear={() => onChange(undefined)}
    />
  );
}

/** "Max size" for "maxSize". */
function labelOf(key: string): string {
  return key[0].toUpperCase() + key.slice(1).replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}
