import { AudioWaveform } from "lucide-preact";
import type { JSX } from "preact";
import { counted } from "../inspector/form.js";
import { frameRate, inUnits, timeUnit } from "../timeline/format-time.js";
import { Field } from "../ui/fields/field.js";
import { NumberInput } from "../ui/fields/number-input.js";
import { TextInput } from "../ui/fields/text-input.js";
import { BezierEditor } from "./bezier-editor.js";
import { bind, shared } from "./bind-keys.js";
import { type Ease, easeText, easingOf, isBezier, NAMED_CURVES, parseEase, STRAIGHT } from "./easing.js";
import { takesEasing } from "./key.js";
import { shifted } from "./key-commands.js";
import { countOf, rangeOf, selectedKeys } from "./key-selection.js";
import type { KeySheet } from "./key-sheet.js";
import { eased, PRESETS } from "./presets.js";
import { ValueInput } from "./value-input.js";

interface PanelProps {
  readonly keys: KeySheet;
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
        shape={easingOf(shown, data)}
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
