import type { JSX } from "preact";
import { type Binding, counted } from "../inspector/form.js";
import { BENDS, BLENDS, INHERITS } from "../setup/choices.js";
import { ChoiceInput } from "../ui/fields/choice-input.js";
import { NumberInput } from "../ui/fields/number-input.js";
import { type Pair, PairInput } from "../ui/fields/pair-input.js";
import { bind, shared } from "./bind-keys.js";
import { isFraction, isInterpolated, type Track, type Value } from "./key.js";
import { changed } from "./key-edits.js";
import { selectedKeys } from "./key-selection.js";
import type { KeySheet } from "./key-sheet.js";
import { formatValue, stepOf, unitOf } from "./track-names.js";
import { fitted } from "./tracks.js";

/** The value of the selected keys, in the control that suits their tracks. */
export function ValueInput({ keys }: { readonly keys: KeySheet }): JSX.Element {
  const selection = keys.selection.value;
  const [{ track }, values] = [selection[0], selectedKeys(selection).map(({ value }) => value)];
  const binding = <Shown extends Value>(
    value: Shown | undefined,
    back = (given: Shown): Value => given,
  ): Binding<Shown> =>
    bind(keys, "change keys", value, (given) =>
      selection.map((picked) => changed(picked, () => ({ value: fitted(picked.track, back(given)) }))),
    );
  const isOneKind = selection.every((each) => each.track.field === track.field);
  const range = { step: stepOf(track), ...(isFraction(track) && { min: 0, max: 1 }) };
  if (
    values.every((value) => typeof value === "number") &&
    selection.every((each) => isInterpolated(each.track))
  ) {
    const unit = shared(selection.map((each) => unitOf(each.track)));
    return <NumberInput {...binding(shared(values))} {...range} unit={unit} placeholder="mixed" />;
  }
  if (isOneKind && (track.field === "scale" || track.field === "path")) {
    return (
      <PairInput
        {...binding(shared(values) as Pair | undefined)}
        defaults={values[0] as Pair}
        step={range.step}
      />
    );
  }
  const choices = selection.length === 1 ? choicesOf(keys, track) : [];
  if (choices.length === 0) {
    return (
      <span class="muted clipped">
        {values.length > 1 ? counted(values.length, "key") : formatValue(track, values[0])}
      </span>
    );
  }
  const all = [...new Set([...choices, ...values])];
  const current = shared(values.map((value) => all.indexOf(value)));
  return (
    <ChoiceInput
      {...binding(current, (index) => all[index])}
      choices={all.map((value, index) => ({ value: index, label: formatValue(track, value) }))}
      placeholder={current === undefined ? "mixed" : undefined}
    />
  );
}

const CHOICES: Readonly<Record<string, readonly Value[]>> = {
  blend: BLENDS.map(({ value }) => value),
  inherit: INHERITS.map(({ value }) => value),
  bend: BENDS.map(({ value }) => value),
  stretch: [false, true],
  compress: [false, true],
};

function choicesOf({ editor }: KeySheet, track: Track): readonly Value[] {
  const { skeleton, nested = {} } = editor.version.value.spec;
  const skins = skeleton?.skins ?? [];
  if (track.field === "attachment") {
    return [null, ...skins.flatMap(({ attachments }) => Object.keys(attachments?.[track.slot] ?? {}))];
  }
  if (track.field === "frame") {
    const attachment = skins.find(({ name }) => name === track.skin)?.attachments?.[track.slot]?.[
      track.attachment
    ];
    return attachment && "sequence" in attachment ? [...(attachment.sequence ?? []).keys()] : [];
  }
  return track.field === "play"
    ? Object.values(nested).flatMap(({ clips = {} }) => Object.keys(clips))
    : (CHOICES[track.field] ?? []);
}
