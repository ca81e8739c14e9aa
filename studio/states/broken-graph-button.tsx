import { TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { useStudio } from "../state/context.js";
import type { Editor } from "../state/editor.js";
import { GraphEditor } from "./graph-editor.js";
import { checkGraph } from "./model/check.js";

/** For the top bar. An edit in another mode may take away an event or a layer that a graph names. */
export function BrokenGraphButton({ editor }: { readonly editor: Editor }): JSX.Element | null {
  const studio = useStudio();
  const { data } = editor;
  const broken = useMemo(
    () =>
      data.machines.names
        .map((name) => ({ name, faults: checkGraph(data, data.machines.get(name)).faults }))
        .find(({ faults }) => faults.length > 0),
    [editor, editor.settledVersion.value],
  );
  if (broken === undefined) {
    return null;
  }
  const show = (): void => {
    editor.setMode("states");
    GraphEditor.of(editor, studio).select({ graph: broken.name, layer: undefined, path: [] });
  };
  return (
    <button
      type="button"
      class="quiet warnings"
      title={`“${broken.name}”: ${broken.faults[0]}`}
      onClick={show}
    >
      <TriangleAlert size={16} aria-hidden /> A graph cannot run
    </button>
  );
}
