import { AudioWaveform } from "lucide-preact";
import type { JSX } from "preact";
import { type Binding, counted } from "../inspector/form.js";
import { frameRate, inUnits, timeUnit } from "../timeline/format-time.js";
import { ChoiceInput } from "../ui/fields/choice-input.js";
import { Field } from "../ui/fields/field.js";
import { NumberInput } from "../ui/fields/number-input.js";
import { type Pair, PairInput } from "../ui/fields/pair-input.js";
import { TextInput } from "../ui/fields/text-input.js";
import { BezierEditor } from "./bezier-editor.js";
import { type Ease, easeText, isBezier, NAMED_CURVES, parseEase, STRAIGHT, shapeOf } from "./easing.js";
import { isFraction, isSmooth, type Track, takesEasing, type Value } from "./key.js";
import { shifted } from "./key-commands.js";
import { changed } from "./key-edits.js";
import { countOf, type KeySelection, rangeOf, selectedKeys } from "./key-selection.js";
import type { KeySheet } from "./key-sheet.js";
import { eased, PRESETS } from "./presets.js";
import { formatValue, stepOf, unitOf } from "./track-names.js";
import { fitted } from "./tracks.js";

interface PanelProps {
  readonly keys: KeySheet;
}

/** Ties a control to the selected keys. An emptied one changes nothing. */
function bind<Shown>(
  keys: KeySheet,
  label: string,
  value: Shown | undefined,
  change: (given: Shown) => KeySelection,
): Binding<Shown> {
  return {
    value,
    onChange: (given) => given !== undefined && keys.editor.edit(label, keys.editsOf(change(given))),
    onScrub: () => {
      const gesture = keys.editor.begin(label);
      return { ...gesture, update: (given) => gesture.update(keys.editsOf(change(given))) };
    },
  };
}

/** What all of them have, or else undefined. */
function shared<Each>(all: readonly Each[]): Each | undefined {
  const [first] = all;
  const isAlike = (each: Each): boolean =>
    Array.isArray(each) && Array.isArray(first)
      ? each.every((part, at) => part === first[at])
      : each === first;
  return all.every(isAlike) ? first : undefined;
}

/** The time, the value and the easing of the selected keys. */
export function KeyPanel({ keys }: PanelProps): JSX.Element {
  const selection = keys.selection.value;
  const [first] = rangeOf(selection);
  const isInFrames = frameRate.value !== undefined;
  const time = bind(keys, "move keys", inUnits(first), (given: number) =>
    shifted(keys, selection, given * timeUnit() - first),
  );
  return (
    <section class="key-panel" aria-label="Selected keys">
      {selection.length === 0 ? (
        <p class="muted">
          Click a key, or drag a box round some. A double click adds one.
          {keys.isCurves.value
            ? " The wheel zooms the values, and the right button pans."
            : " Alt drags a copy."}
        </p>
      ) : (
        <>
          <Field label="Time" hint={`Of the first of ${counted(countOf(selection), "key")}`}>
            <NumberInput {...time} unit={isInFrames ? "f" : "ms"} step={isInFrames ? 1 : 10} min={0} />
          </Field>
          <Field label="Value">
            <ValueInput keys={keys} />
          </Field>
          <EaseFields keys={keys} />
        </>
      )}
    </section>
  );
}

function ValueInput({ keys }: PanelProps): JSX.Element {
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
  if (values.every((value) => typeof value === "number") && selection.every((each) => isSmooth(each.track))) {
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
  blend: ["normal", "copy", "add", "multiply", "screen"],
  inherit: [
    "all",
    "position",
    "noRotation",
    "noRotationOrReflection",
    "noScale",
    "noScaleOrReflection",
    "angle",
    "angleNoReflection",
  ],
  bend: [1, -1],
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

/** SVG data, with the way running up. */
function iconOf(ease: Ease | undefined = STRAIGHT): string {
  return isBezier(ease) ? `M0 1C${ease[0]} ${1 - ease[1]} ${ease[2]} ${1 - ease[3]} 1 0` : "M0 1H1V0";
}

function EaseFields({ keys }: PanelProps): JSX.Element | null {
  const { data } = keys.editor;
  const selection = keys.selection.value;
  const eases = selectedKeys(selection.filter(({ track }) => takesEasing(track))).map(
    ({ ease }) => ease ?? "linear",
  );
  if (eases.length === 0) {
    const isPath = selection.some(({ track }) => track.field === "path");
    return isPath ? <p class="muted">A path is eased as a whole, in the inspector.</p> : null;
  }
  const binding = bind<Ease>(keys, "ease keys", shared(eases), (given) =>
    selection.map((picked) => eased(picked, given === "linear" ? undefined : given)),
  );
  const shown = eases[0] === "linear" ? undefined : eases[0];
  const text =
    binding.value &&
    (binding.value === "step"
      ? "step"
      : easeText(binding.value).replace(/^cubic-bezier\(|\)$/g, isBezier(binding.value) ? "" : "$&"));
  return (
    <>
      <div class="bar presets" role="toolbar" aria-label="Easing presets">
        {PRESETS.map(({ title, ease, apply }) => (
          <button
            key={title}
            type="button"
            class="quiet icon"
            aria-label={title}
            title={title === "Smooth" ? "Smooth: flow through the keys, with linked handles" : title}
            aria-pressed={title === "Smooth" ? undefined : String(ease ?? "linear") === String(binding.value)}
            onClick={() => keys.change("ease keys", apply)}
          >
            {title === "Smooth" ? (
              <AudioWaveform size={14} aria-hidden />
            ) : (
              <svg class="preset" viewBox="0 0 1 1" aria-hidden>
                <path d={iconOf(ease)} />
              </svg>
            )}
          </button>
        ))}
      </div>
      <BezierEditor
        shape={shapeOf(shown, data)}
        curve={typeof shown === "string" ? undefined : (shown ?? STRAIGHT)}
        onScrub={binding.onScrub}
      />
      <Field label="Easing" hint="The way to the next key: a name, or the four numbers of a curve">
        <TextInput
          value={text}
          placeholder="mixed"
          suggestions={["linear", "step", ...Object.keys(NAMED_CURVES)]}
          onChange={(typed) => binding.onChange(parseEase(typed) ?? "linear")}
        />
      </Field>
    </>
  );
}
