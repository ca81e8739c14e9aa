import type { Editor } from "../state/editor.js";
import type { Scrub } from "../ui/fields/control.js";

/** The props that tie a control to the document. */
export interface Binding<Value> {
  readonly value: Value | undefined;
  onChange(value: Value | undefined): void;
  onScrub(): Scrub<Value>;
}

/** One part of the file as it is written, and the way to change it. A bad change throws. */
export class Form<Spec extends object> {
  /** `noun` names the part in the labels of undo. */
  constructor(
    readonly editor: Editor,
    readonly noun: string,
    readonly spec: Readonly<Spec>,
    private readonly write: (changes: Partial<Spec>) => void,
  ) {}

  field<Key extends keyof Spec & string>(key: Key): Binding<Exclude<Spec[Key], undefined>> {
    const value = this.spec[key] as Exclude<Spec[Key], undefined> | undefined;
    return this.bind(key, value, (given) => ({ [key]: given }) as Partial<Spec>);
  }

  /** For a switch that is left out of the file while it is off. */
  flag(key: keyof Spec & string): Binding<boolean> {
    return this.bind(key, this.spec[key] === true, (isOn) => ({ [key]: isOn || undefined }) as Partial<Spec>);
  }

  /** For a control that shows part of a field, or that changes several together. */
  bind<Value>(
    what: string,
    value: Value | undefined,
    changesFor: (value: Value | undefined) => Partial<Spec>,
  ): Binding<Value> {
    const label = `change ${this.noun} ${what.replace(/[A-Z]/g, " $&").toLowerCase()}`;
    return {
      value,
      onChange: (given) => this.change(label, changesFor(given)),
      onScrub: () => {
        const gesture = this.editor.begin(label);
        return { ...gesture, update: (given) => gesture.update(() => this.write(changesFor(given))) };
      },
    };
  }

  change(label: string, changes: Partial<Spec>): void {
    this.editor.edit(label, () => this.write(changes));
  }

  /** The form of an object within this one. */
  nested<Inner extends object>(
    noun: string,
    spec: Inner,
    changesFor: (spec: Inner) => Partial<Spec>,
  ): Form<Inner> {
    return new Form(this.editor, noun, spec, (changes) => this.write(changesFor({ ...spec, ...changes })));
  }
}

/** The same field, as a control of another kind sees it. */
export function convert<Value, Shown>(
  binding: Binding<Value>,
  value: Shown | undefined,
  back: (shown: Shown | undefined) => Value | undefined,
): Binding<Shown> {
  return {
    value,
    onChange: (shown) => binding.onChange(back(shown)),
    onScrub: () => {
      const scrub = binding.onScrub();
      return {
        ...scrub,
        update: (shown) => {
          const given = back(shown);
          if (given !== undefined) {
            scrub.update(given);
          }
        },
      };
    },
  };
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
