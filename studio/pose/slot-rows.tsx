import { useComputed } from "@preact/signals";
import type { SlotKeysSpec } from "celwork/skeleton";
import { ArrowDown, ArrowUp } from "lucide-preact";
import type { JSX } from "preact";
import { Action } from "../inspector/parts/action.js";
import type { SkeletonTrack, Value } from "../keys/key.js";
import { BLENDS } from "../setup/choices.js";
import { attachmentsOf } from "../setup/parts.js";
import { clamp } from "../state/clamp.js";
import type { Editor } from "../state/editor.js";
import { ChoiceInput } from "../ui/fields/choice-input.js";
import { ColorInput } from "../ui/fields/color-input.js";
import { NumberInput } from "../ui/fields/number-input.js";
import { drawOrderOf, shiftsOf } from "./draw-order.js";
import { KeyRow, type RowValues } from "./key-row.js";

/** The fields of some slots at the playhead. The attachment and the draw order are the last one's alone. */
export function SlotRows({
  editor,
  names,
}: {
  readonly editor: Editor;
  readonly names: readonly string[];
}): JSX.Element {
  const slot = names[names.length - 1];
  const { skeleton, nested = {} } = editor.version.peek().spec;
  const held = attachmentsOf(editor.data, slot);
  const slots = skeleton?.slots?.map(({ name }) => name) ?? [];
  const shownName = useComputed(
    () => editor.showing.value.slots?.find(({ name }) => name === slot)?.attachment,
  ).value;
  const sequences = held.filter(({ spec, attachment }) => "sequence" in spec && attachment === shownName);
  const clips = held.flatMap(({ spec }) =>
    spec.type === "skeleton" ? Object.keys(nested[spec.skeleton].clips ?? {}) : [],
  );
  const all = (...fields: (keyof SlotKeysSpec)[]): SkeletonTrack[][] =>
    names.map((name) => fields.map((field) => ({ slot: name, field })));

  const color = ({ values, bind }: RowValues): JSX.Element => (
    <ColorInput {...bind(hexOf(values), channelsOf)} />
  );
  const order = ({ values, bind }: RowValues): JSX.Element => {
    const drawn = drawOrderOf(slots, values[0] as Record<string, number>);
    const place = drawn.indexOf(slot) + 1;
    const others = drawn.filter((name) => name !== slot);
    const binding = bind(place, (to) => [
      shiftsOf(slots, others.toSpliced(clamp(Math.round(to), 1, slots.length) - 1, 0, slot)),
    ]);
    const step = (by: number) => () => binding.onChange(place + by);
    return (
      <>
        <NumberInput {...binding} min={1} max={slots.length} unit={`of ${slots.length}`} />
        <Action icon={ArrowUp} label="Bring forward" disabled={place === slots.length} run={step(1)} />
        <Action icon={ArrowDown} label="Send backward" disabled={place === 1} run={step(-1)} />
      </>
    );
  };
  return (
    <>
      <KeyRow editor={editor} label="Attachment" tracks={all("attachment").slice(-1)}>
        {({ values: [name], field }) => (
          <ChoiceInput
            value={(name as string | null) ?? undefined}
            choices={[
              ...new Set([
                ...held.map(({ attachment }) => attachment),
                ...(name === null ? [] : [String(name)]),
              ]),
            ]}
            placeholder="nothing"
            onChange={field<string>().onChange}
            onClear={() => field<null>().onChange(null)}
          />
        )}
      </KeyRow>
      {sequences.map(({ skin, attachment, spec }) => (
        <KeyRow
          key={`${skin}/${attachment}`}
          editor={editor}
          label={sequences.length > 1 ? `Frame in ${skin}` : "Frame"}
          hint="The picture of its sequence, counted from 0"
          tracks={[[{ skin, slot, attachment, field: "frame" }]]}
        >
          {({ field }) => <NumberInput {...field()} min={0} max={Reflect.get(spec, "sequence").length - 1} />}
        </KeyRow>
      ))}
      {clips.length > 0 && (
        <KeyRow
          editor={editor}
          label="Play"
          hint="Starts a clip of the nested skeleton"
          tracks={all("play").slice(-1)}
        >
          {({ values: [clip], field }) => (
            <ChoiceInput
              value={(clip as string | null) ?? undefined}
              choices={[...new Set(clips)]}
              placeholder={clip === null ? "its own clip" : undefined}
              onChange={field<string>().onChange}
            />
          )}
        </KeyRow>
      )}
      <KeyRow
        editor={editor}
        label="Colour"
        hint="It multiplies the picture"
        tracks={all("red", "green", "blue")}
      >
        {color}
      </KeyRow>
      <KeyRow editor={editor} label="Opacity" hint="From 0 to 1" tracks={all("alpha")}>
        {({ field }) => <NumberInput {...field()} min={0} max={1} step={0.01} />}
      </KeyRow>
      <KeyRow
        editor={editor}
        label="Dark"
        hint="What black becomes"
        tracks={all("darkRed", "darkGreen", "darkBlue")}
      >
        {color}
      </KeyRow>
      <KeyRow editor={editor} label="Blend" tracks={all("blend")}>
        {({ field }) => <ChoiceInput {...field<string>()} choices={BLENDS} />}
      </KeyRow>
      <KeyRow
        editor={editor}
        label="Draw order"
        hint="Its place among the slots: 1 is at the back"
        tracks={[[{ field: "order" }]]}
      >
        {order}
      </KeyRow>
    </>
  );
}

function hexOf(channels: readonly Value[]): string {
  const digits = channels.map((share) =>
    clamp(Math.round(255 * Number(share)), 0, 255)
      .toString(16)
      .padStart(2, "0"),
  );
  return `#${digits.join("")}`;
}

function channelsOf(text: string): number[] {
  const digits = /^#?([\da-f]{3}|[\da-f]{6})$/i.exec(text.trim())?.[1];
  if (digits === undefined) {
    throw new Error(`must be a colour such as #ff8000, not "${text.trim()}"`);
  }
  const long = digits.length === 3 ? digits.replace(/./g, "$&$&") : digits;
  return [0, 2, 4].map((at) => Number.parseInt(long.slice(at, at + 2), 16) / 255);
}
