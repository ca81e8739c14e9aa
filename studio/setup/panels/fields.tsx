// Rows that the panels of a skeleton's parts share.
import type { SkeletonSpec, TransformSpec } from "celwork/skeleton";
import { Crosshair, type LucideIcon, X } from "lucide-preact";
import type { JSX } from "preact";
import type { Binding } from "../../inspector/form.js";
import { Action } from "../../inspector/parts/action.js";
import { NameInput } from "../../inspector/parts/inputs.js";
import type { Part } from "../../state/selection.js";
import { unlessEmpty } from "../../state/unless-empty.js";
import { ChoiceInput } from "../../ui/fields/choice-input.js";
import { ColorInput } from "../../ui/fields/color-input.js";
import { Field } from "../../ui/fields/field.js";
import { NumberInput } from "../../ui/fields/number-input.js";
import type { Stepping } from "../../ui/fields/numbers.js";
import { SwitchInput } from "../../ui/fields/switch-input.js";
import { TextInput } from "../../ui/fields/text-input.js";
import type { SetupCommands } from "../commands.js";
import { nameOf } from "../parts.js";
import { MIXED, type PartsForm } from "./parts-form.js";

type Key<Spec> = keyof Spec & string;
type NumberSettings = Stepping & { readonly unit?: string; readonly hint?: string };

export const DEGREES = { unit: "°" };
export const SHARE = { step: 0.05 };

/** Makes the rows of a form, each for the field that it is given. */
export class Fields<Spec extends object> {
  constructor(readonly form: PartsForm<Spec>) {}

  /** One number, or with two keys an x and a y. */
  number(
    label: string,
    keys: Key<Spec> | Key<Spec>[],
    fallback = 0,
    { hint, ...settings }: NumberSettings = {},
  ) {
    const all = [keys].flat() as Key<Spec>[];
    const inputs = all.map((key, axis) => (
      <NumberInput
        key={key}
        {...settings}
        {...(this.form.optional(key, fallback) as Binding<unknown> as Binding<number>)}
        start={Number(this.form.specs.at(-1)?.[key] ?? fallback)}
        label={all.length > 1 ? `${label} ${"xy"[axis]}` : undefined}
        prefix={all.length > 1 ? "XY"[axis] : undefined}
      />
    ));
    return (
      <Field label={label} name={all.join(" ")} hint={hint}>
        {all.length > 1 ? <span class="pair-input">{inputs}</span> : inputs}
      </Field>
    );
  }

  /** The default is left out of the file. */
  flag(label: string, key: Key<Spec>, hint: string, fallback = false) {
    const { form } = this;
    const isOn = form.specs.every((spec) => (spec[key] ?? fallback) === true);
    const binding = form.bind(
      key,
      isOn,
      (on) => ({ [key]: on === fallback ? undefined : on }) as Partial<Spec>,
    );
    return (
      <Field label={label} name={key} hint={hint}>
        <SwitchInput {...binding} />
        {form.isMixed(key) && <span class="note">{MIXED}</span>}
      </Field>
    );
  }

  /** The first choice is the default, and is left out of the file. */
  choice(
    label: string,
    key: Key<Spec>,
    hint: string,
    choices: readonly { readonly value: string | number; readonly label: string }[],
  ) {
    const { form } = this;
    const [{ value: fallback }] = choices;
    const value = form.isMixed(key)
      ? undefined
      : ((form.spec[key] as string | number | undefined) ?? fallback);
    const binding = form.bind(
      key,
      value,
      (given) => ({ [key]: given === fallback ? undefined : given }) as Partial<Spec>,
    );
    return (
      <Field label={label} name={key} hint={hint}>
        <ChoiceInput {...binding} choices={choices} placeholder={value === undefined ? MIXED : undefined} />
      </Field>
    );
  }

  color(label: string, key: Key<Spec>, hint: string, fallback: string) {
    return (
      <Field label={label} name={key} hint={hint}>
        <ColorInput {...(this.form.optional(key, fallback) as Binding<unknown> as Binding<string>)} />
      </Field>
    );
  }

  /** Names another part. With `none`, it may be empty. With `commands`, it is a bone that can be clicked in the viewport. */
  name(
    label: string,
    key: Key<Spec>,
    hint: string,
    names: readonly string[],
    more: { none?: string; commands?: SetupCommands } = {},
  ) {
    const { form } = this;
    const binding = form.optional(key, more.none) as Binding<unknown> as Binding<string>;
    const { commands } = more;
    const take = (bone: string): void =>
      void commands?.run(`change the ${label.toLowerCase()}`, () =>
        form.apply({ [key]: bone } as Partial<Spec>),
      );
    const onChange = (name: string | undefined): void =>
      (name ?? more.none) === undefined ? undefined : binding.onChange(name);
    const listed =
      binding.value === undefined || names.includes(binding.value) ? names : [binding.value, ...names];
    return (
      <Field label={label} name={key} hint={hint}>
        <NameInput {...binding} onChange={onChange} names={listed} />
        {commands && (
          <Action
            icon={Crosshair}
            label={`Pick the ${label.toLowerCase()} in the viewport`}
            run={() => commands.pickBone(`Click the new ${label.toLowerCase()}`, take)}
          />
        )}
      </Field>
    );
  }

  /** A list of names, each of which can be taken out. */
  names(label: string, key: Key<Spec>, hint: string, offered: readonly string[], fewest = 0) {
    const { value = [], onChange } = this.form.field(key) as Binding<unknown> as Binding<string[]>;
    const left = offered.filter((name) => !value.includes(name));
    return this.form.isMixed(key) ? null : (
      <Field label={label} name={key} hint={hint}>
        <div class="chips">
          {value.map((name, at) => (
            <span key={name} class="chip">
              <span class="clipped">{name}</span>
              <Action
                icon={X}
                label={`Take out ${name}`}
                disabled={value.length <= fewest}
                run={() => onChange(unlessEmpty(value.toSpliced(at, 1)))}
              />
            </span>
          ))}
          <ChoiceInput<string>
            value={undefined}
            choices={left}
            placeholder="Add…"
            disabled={left.length === 0}
            onChange={(name) => onChange([...value, name])}
          />
        </div>
      </Field>
    );
  }
}

export function TransformFields({
  form,
  isPoint,
}: {
  readonly form: PartsForm<TransformSpec>;
  readonly isPoint?: boolean;
}): JSX.Element {
  const fields = new Fields(form);
  return (
    <>
      {fields.number("Position", ["x", "y"])}
      {fields.number("Rotation", "rotation", 0, DEGREES)}
      {!isPoint && fields.number("Scale", ["scaleX", "scaleY"], 1, SHARE)}
      {!isPoint && fields.number("Shear", ["shearX", "shearY"])}
    </>
  );
}

/** Nothing for several parts, which cannot share a name. */
export function NameRow({
  commands,
  parts,
}: {
  readonly commands: SetupCommands;
  readonly parts: readonly Part[];
}): JSX.Element | null {
  return parts.length > 1 ? null : (
    <Field label="Name" name="name">
      <TextInput value={nameOf(parts[0])} onChange={(name) => commands.rename(parts[0], name)} />
    </Field>
  );
}

interface LinkRowProps {
  readonly commands: SetupCommands;
  readonly part: Part;
  readonly icon: LucideIcon;
  readonly note?: string;
}

/** Leads to a related part. */
export function LinkRow({ commands, part, icon: Icon, note }: LinkRowProps): JSX.Element {
  return (
    <button type="button" class="quiet link-row" onClick={() => commands.editor.pick([part])}>
      <Icon size={13} aria-hidden />
      <span class="clipped">{nameOf(part)}</span>
      <span class="spacer" />
      <span class="note clipped">{note}</span>
    </button>
  );
}

/** What each section is given: the skeleton, and the names of the selected parts of its kind. */
export interface SectionProps {
  readonly commands: SetupCommands;
  readonly skeleton: Readonly<SkeletonSpec>;
  readonly names: readonly string[];
}

export function titleFor(noun: string, count: number): string {
  return count > 1 ? `${count} ${noun.toLowerCase()}s` : noun;
}

export function allNames(parts: readonly { readonly name: string }[] = []): string[] {
  return parts.map(({ name }) => name);
}
