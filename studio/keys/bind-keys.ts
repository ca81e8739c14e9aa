import type { Binding } from "../inspector/form.js";
import type { KeySelection } from "./key-selection.js";
import type { KeySheet } from "./key-sheet.js";

/** Ties a control to the selected keys. An emptied one changes nothing. */
export function bind<Shown>(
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
export function shared<Each>(all: readonly Each[]): Each | undefined {
  const [first] = all;
  const isAlike = (each: Each): boolean =>
    Array.isArray(each) && Array.isArray(first)
      ? each.every((part, at) => part === first[at])
      : each === first;
  return all.every(isAlike) ? first : undefined;
}
