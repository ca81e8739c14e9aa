import "./mesh.css";
import type { JSX } from "preact";
import type { Editor } from "../state/editor.js";
import { editingOf } from "./editing.js";
import { TraceSection } from "./trace-section.js";
import { WeightsSection } from "./weights-section.js";

/** The mesh and the weights of the attachment that is selected, as far as it can have them. */
export function MeshSection({ editor }: { readonly editor: Editor }): JSX.Element {
  const editing = editingOf(editor);
  const [address, shape] = [editing.address.value, editing.shape.value];
  const hasArt = editing.spec.value?.type === "picture" || shape?.spec.type === "mesh";
  const isWeighting = editor.tool.value === "weights" && shape !== undefined;
  return (
    <>
      {address && hasArt && !isWeighting && <TraceSection editor={editor} address={address} />}
      {shape && <WeightsSection editor={editor} shape={shape} />}
    </>
  );
}
