import { useComputed } from "@preact/signals";
import { Diamond } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import type { Binding } from "../inspector/form.js";
import type { SkeletonTrack, Value } from "../keys/key.js";
import { setUpValue } from "../keys/skeleton-keys.js";
import { rounded } from "../setup/bone-space.js";
import type { Editor } from "../state/editor.js";
import { useControl } from "../ui/fields/control.js";
import { Field } from "../ui/fields/field.js";
import { stillIcon } from "../ui/still-icon.js";
import { type KeyState, Posing, pose, startPosing } from "./posing.js";

/** The values of a row's tracks at the playhead, and the way to tie a control to some of them. */
export interface RowValues {
  readonly values: readonly Value[];
  /** For the track at an index. Emptying the control gives the set-up value. */
  field<Shown extends Value = number>(index?: number): Binding<Shown>;
  /** `valuesFor` gives one value for each track, or undefined to leave a track alone. */
  bind<Shown>(
    value: Shown | undefined,
    valuesFor: (shown: Shown) => readonly (Value | undefined)[],
  ): Binding<Shown>;
}

interface KeyRowProps {
  readonly editor: Editor;
  readonly label: string;
  readonly hint?: string;
  /** For each selected part, the tracks of this row. It shows the last part's, and changes all. */
  readonly tracks: readonly (readonly SkeletonTrack[])[];
  children(row: RowValues): ComponentChildren;
}

const STATES: Record<KeyState, string> = {
  keyed: "Has a key here. Click to remove it",
  animated: "Has keys at other times. Click to set one here",
  none: "Has no keys. Click to set one here",
};

/** A field at the playhead, with its key button. It renders only when what it shows changes, so give it a new `key` for other tracks. */
export function KeyRow({ editor, label, hint, tracks, children }: KeyRowProps): JSX.Element {
  const shown = tracks[tracks.length - 1];
  const text = useComputed(() => {
    try {
      const posing = new Posing(editor);
      const tidy = (value: Value): Value => (typeof value === "number" ? rounded(value) : value);
      return JSON.stringify([posing.stateOf(shown), shown.map((track) => tidy(posing.get<Value>(track)))]);
    } catch {
      // An undo has taken the part away, and the row is about to go with it.
      return undefined;
    }
  }).value;
  const [state, values]: [KeyState, Value[] | undefined] = JSON.parse(text ?? '["none"]');
  const noun = label.toLowerCase();
  const write = (
    posing: Posing,
    valueFor: (track: SkeletonTrack, index: number) => Value | undefined,
  ): void => {
    for (const [index, track] of tracks.flatMap((own) => [...own.entries()])) {
      const value = valueFor(track, index);
      if (value !== undefined) posing.set(track, value);
    }
  };
  const bind = <Shown,>(
    value: Shown | undefined,
    valuesFor: (shown: Shown) => readonly (Value | undefined)[],
    only?: number,
  ): Binding<Shown> => {
    const change = (posing: Posing, given: Shown | undefined): void =>
      write(posing, (track, index) => {
        if (given !== undefined) return valuesFor(given)[index];
        return (only ?? index) === index ? setUpValue(posing.data, track) : undefined;
      });
    return {
      value,
      onChange: (given) => pose(editor, `change ${noun}`, (posing) => change(posing, given)),
      onScrub() {
        const posing = startPosing(editor);
        const gesture = editor.begin(`change ${noun}`);
        return { ...gesture, update: (given) => gesture.update(() => change(posing, given)) };
      },
    };
  };
  const field = <Shown extends Value>(index = 0): Binding<Shown> =>
    bind(
      values?.[index] as Shown,
      (given) => shown.map((_, at) => (at === index ? given : undefined)),
      index,
    );
  const toggle = (): void =>
    pose(editor, `${state === "keyed" ? "remove" : "set"} ${noun} key`, (posing) => {
      for (const track of tracks.flat()) {
        state === "keyed" ? posing.unkey(track) : posing.key(track);
      }
    });
  return (
    <Field label={label} hint={hint}>
      {values && children({ values, field, bind })}
      <KeyButton label={`Key ${noun}`} state={state} run={toggle} />
    </Field>
  );
}

function KeyButton({ label, state, run }: { label: string; state: KeyState; run(): void }): JSX.Element {
  const control = useControl(label);
  return (
    <button
      type="button"
      class="quiet icon key-button"
      data-state={state}
      aria-label={label}
      aria-pressed={state === "animated" ? "mixed" : state === "keyed"}
      title={STATES[state]}
      onClick={() => control.attempt(run)}
      onBlur={control.clearError}
    >
      {stillIcon(Diamond, 12)}
    </button>
  );
}
