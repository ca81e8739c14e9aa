import type { JSX } from "preact";
import type { Editor } from "../state/editor.js";
export function Viewport(_: { readonly editor: Editor }): JSX.Element {
  return <div />;
}
