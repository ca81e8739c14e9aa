import type { JSX } from "preact";
import type { Editor } from "../state/editor.js";

export function MeshTools(_props: { readonly editor: Editor }): JSX.Element | null {
  return null;
}
