import "./states.css";
import { Plus, TriangleAlert, Workflow } from "lucide-preact";
import type { JSX } from "preact";
import { useErrorBoundary, useLayoutEffect, useState } from "preact/hooks";
import { Splitter } from "../shell/splitter.js";
import { useStudio } from "../state/context.js";
import type { Editor } from "../state/editor.js";
import { Field } from "../ui/fields/field.js";
import { TextInput } from "../ui/fields/text-input.js";
import { graphCommands } from "./commands.js";
import { Diagram } from "./diagram/diagram.js";
import { GraphEditor } from "./graph-editor.js";
import { GraphInspector } from "./inspector/graph-inspector.js";
import { ClipPalette, GraphList, LayerList } from "./lists.js";
import { LivePreview } from "./live/live.js";
import { ParamsPane } from "./live/params-pane.js";
import { LogPane, PreviewPane } from "./live/preview-pane.js";
import { mendArt } from "./model/mend.js";
import type { PaneProps } from "./props.js";

const MOST_FAULTS = 4;

export function StatesWorkspace({ editor }: { readonly editor: Editor }): JSX.Element {
  const graphs = GraphEditor.of(editor, useStudio());
  const [live] = useState(() => new LivePreview(graphs));
  const props = { graphs, live };
  const [name, version] = [graphs.name.value, editor.version.value];
  // A graph that was written by hand may spell its values as text, which runs but which no field can show.
  const [failure, tryAgain] = useErrorBoundary();
  useLayoutEffect(() => () => tryAgain(), [name, version]);
  const isShown = graphs.verdict.value.isReadable && failure === undefined;
  return (
    <main class={isShown ? "workspace states" : "workspace states vacant"} data-mode="states">
      <nav class="pane left" aria-label="Graphs, layers and clips">
        <GraphList {...props} />
        {isShown && <LayerList {...props} />}
        {isShown && <ClipPalette {...props} />}
      </nav>
      <section class="pane middle" aria-label="Diagram">
        {isShown && <Diagram {...props} />}
        {isShown && <Faults {...props} />}
        {!isShown &&
          (name === undefined ? <NoGraph {...props} /> : <Unreadable key={name} {...props} name={name} />)}
      </section>
      {isShown && (
        <>
          <div class="pane bottom">
            <Splitter label="Height of the preview" />
            <ParamsPane {...props} />
            <PreviewPane {...props} />
            <LogPane {...props} />
          </div>
          <aside class="pane right" aria-label="Inspector">
            <GraphInspector {...props} />
          </aside>
        </>
      )}
    </main>
  );
}

function NoGraph({ graphs }: PaneProps): JSX.Element {
  return (
    <div class="vacancy">
      <Workflow size={44} strokeWidth={1.25} aria-hidden />
      <h2>No state graph yet</h2>
      <p class="muted">
        A graph chooses which clip plays, from what a game tells it. Drag clips in as states, draw transitions
        between them, and try it live.
      </p>
      <button type="button" class="primary" onClick={() => graphs.studio.attempt(graphCommands(graphs).add)}>
        <Plus size={16} aria-hidden /> Make a graph
      </button>
    </div>
  );
}

/** For a graph that names something which is gone. */
function Faults({ graphs }: PaneProps): JSX.Element | null {
  const { faults } = graphs.verdict.value;
  const mend = (): void => graphs.run("mend graph", (graph) => void mendArt(graph, graphs.editor.data));
  return faults.length === 0 ? null : (
    <div class="faults" role="alert">
      <TriangleAlert size={16} aria-hidden />
      <p class="spacer">This graph cannot run. {faults.slice(0, MOST_FAULTS).join(" · ")}</p>
      {graphs.verdict.value.lacksNames && (
        <button type="button" onClick={mend}>
          Take out what is missing
        </button>
      )}
    </div>
  );
}

/** Only its text can be edited, since it has not the form of a graph. */
function Unreadable({
  graphs: { editor, verdict },
  name,
}: PaneProps & { readonly name: string }): JSX.Element {
  const store = (text = ""): void =>
    editor.edit("edit graph", (data) => data.machines.set(name, JSON.parse(text)));
  return (
    <div class="vacancy">
      <h2>“{name}” cannot be drawn</h2>
      <p class="muted">Mend its text here and press Enter, or remove it from the list.</p>
      {verdict.value.placedFaults.slice(0, MOST_FAULTS).map((fault) => (
        <p key={fault} class="error">
          {fault}
        </p>
      ))}
      <Field>
        <TextInput
          label="Text of the graph"
          value={JSON.stringify(editor.watch().machines.get(name), null, 2)}
          isCode
          onChange={store}
        />
      </Field>
    </div>
  );
}
