import { type Signal, signal } from "@preact/signals";

/** The options of a job, as a form holds them. One that is left out takes its default. */
export class Settings<Options extends object> {
  readonly all: Signal<Options>;

  constructor(initial: Options) {
    this.all = signal(initial);
  }

  set(changes: Partial<Options>): void {
    this.all.value = { ...this.all.peek(), ...changes };
  }

  /** The props of a control for one option. */
  bind<Key extends keyof Options>(key: Key): Binding<Options[Key]> {
    return {
      value: this.all.value[key],
      onChange: (value) => {
        this.all.value = { ...this.all.peek(), [key]: value };
      },
    };
  }
}

export interface Binding<Value> {
  readonly value: Value;
  onChange(value: Value | undefined): void;
}
