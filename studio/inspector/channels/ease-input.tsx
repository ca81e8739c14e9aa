import type { JSX } from "preact";
import { TextInput } from "../../ui/fields/text-input.js";
import type { Binding } from "../form.js";
import { OptionalChoice } from "../parts/inputs.js";

const NAMES = [
  "linear",
  "ease",
  ...["ease", "back", "bounce", "elastic"].flatMap((kind) => [`${kind}-in`, `${kind}-out`, `${kind}-in-out`]),
  "step-start",
  "step-end",
];
/** Where the easings that are written out start from. */
const WRITTEN = [
  { value: "cubic-bezier(0.4, 0, 0.2, 1)", label: "cubic-bezier…" },
  { value: "steps(4)", label: "steps…" },
];

type EaseProps = Binding<string> & { readonly label?: string };

export function isWritten(ease: string | undefined): ease is string {
  return ease !== undefined && !NAMES.includes(ease);
}

export function EaseChoice(props: EaseProps): JSX.Element {
  const { value } = props;
  const isOwn = isWritten(value) && WRITTEN.every((choice) => choice.value !== value);
  const choices = [...NAMES, ...WRITTEN, ...(isOwn ? [{ value, label: "custom" }] : [])];
  return <OptionalChoice {...props} choices={choices} placeholder="linear" />;
}

/** For the numbers of `cubic-bezier()` and `steps()`, and the names that add-ins bring. */
export function EaseText(props: EaseProps): JSX.Element {
  return <TextInput {...props} label={`${props.label ?? "Easing"} as text`} />;
}
