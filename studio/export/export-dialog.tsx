import type { JSX } from "preact";
import type { Editor } from "../state/editor.js";
export function ExportDialog(_: { readonly editor: Editor; onClose(): void }): JSX.Element {
  return <div />;
}
