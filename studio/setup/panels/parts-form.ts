import { type Binding, Form } from "../../inspector/form.js";
import type { Editor } from "../../state/editor.js";

export const MIXED = "mixed";

/** The fields of one or more parts of a kind. It shows the values that they share, and changes all of them. */
export class PartsForm<Spec extends object> extends Form<Spec> {
  constructor(
    editor: Editor,
    noun: string,
    readonly specs: readonly Readonly<Spec>[],
    /** Changes the parts within an edit that is under way. */
    readonly apply: (changes: Partial<Spec>) => void,
  ) {
    const shared = Object.entries(specs[0]).filter(([key]) => !differs(specs, key));
    super(editor, specs.length > 1 ? `${noun}s` : noun, Object.fromEntries(shared) as Spec, apply);
  }

  isMixed(key: string): boolean {
    return differs(this.specs, key);
  }

  /** With what an empty control stands for: the default, unless the parts differ. */
  optional<Key extends keyof Spec & string, Default>(
    key: Key,
    fallback: Default,
  ): Binding<Exclude<Spec[Key], undefined>> & { placeholder: Default | typeof MIXED } {
    return { ...this.field(key), placeholder: this.isMixed(key) ? MIXED : fallback };
  }
}

function differs(specs: readonly object[], key: string): boolean {
  return specs.length > 1 && new Set(specs.map((spec) => JSON.stringify(Reflect.get(spec, key)))).size > 1;
}
