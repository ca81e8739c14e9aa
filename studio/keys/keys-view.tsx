import type { JSX } from "preact";
import type { Sheet } from "../timeline/sheet.js";

export function KeysView(_props: { readonly sheet: Sheet }): JSX.Element | null {
  return null;
}
