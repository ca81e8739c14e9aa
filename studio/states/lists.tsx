import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { drag } from "../ui/drag.js";
import { px } from "../ui/px.js";
import { addNode, graphCommands, layerCommands } from "./commands.js";
import { targetOf } from "./diagram/pointer.js";
import { clipNames } from "./model/art.js";
import { giveClip } from "./model/blends.js";
import { layersOf, stateAt } from "./model/graph.js";
import { snapped } from "./model/layout.js";
import { BASE } from "./model/words.js";
import { NameList, NameRows } from "./name-list.js";
import type { PaneProps } from "./props.js";

const MOST_CLIPS = 300;

export function GraphList({ graphs }: PaneProps): JSX.Element {
  const { names } = graphs.editor.watch().machines;
  const selected = names.indexOf(graphs.name.value ?? "");
  return (
    <NameList
      {...{ label: "Graphs", noun: "graph", names, selected }}
      isEditable={selected >= 0}
      commands={graphCommands(graphs)}
      onSelect={(index) => graphs.select({ graph: names[index], layer: undefined, path: [] })}
    />
  );
}

/** Each layer has the state that it is in beside it. */
export function LayerList({ graphs, live }: PaneProps): JSX.Element {
  const layers = layersOf(graphs.graph.value).map(([name]) => name);
  const selected = layers.indexOf(graphs.selection.value.layer);
  const states = live.states.value;
  return (
    <NameList
      {...{ label: "Layers", noun: "layer", selected }}
      names={layers.map((name) => name ?? BASE)}
      isEditable={selected > 0}
      commands={layerCommands(graphs)}
      noteOf={(index) => states.get(layers[index])}
      onSelect={(index) => graphs.select({ layer: layers[index], path: [] })}
    />
  );
}

/** The clips, to drag into the diagram. */
export function ClipPalette({ graphs }: PaneProps): JSX.Element {
  const [filter, setFilter] = useState("");
  const [chosen, setChosen] = useState<string>();
  const carried = useSignal<{ readonly name: string; readonly event: PointerEvent } | undefined>(undefined);
  const all = useMemo(() => clipNames(graphs.editor.data), [graphs.editor.version.value]);
  const found = all.filter((name) => name.toLowerCase().includes(filter.trim().toLowerCase()));
  const names = found.slice(0, MOST_CLIPS);
  const selected = names.indexOf(chosen ?? "");
  const add = (index: number): unknown =>
    graphs.studio.attempt(() => index >= 0 && addNode(graphs, names[index]));

  /** On a state, the clip becomes that state's, or joins its blend space. */
  const drop = (clip: string, event: PointerEvent): void => {
    const { place, node = "" } = targetOf(graphs, event) ?? {};
    const state = stateAt(graphs.level.peek(), node);
    if (place === undefined) {
      return;
    }
    graphs.camera.focus();
    if (state === undefined || state.states) {
      addNode(graphs, clip, node ? undefined : snapped(place));
    } else {
      graphs.edit("give a state a clip", (_, level) => {
        giveClip(stateAt(level, node) ?? {}, clip);
        return { states: [node] };
      });
    }
  };
  const onPress = (press: PointerEvent, index: number): void => {
    const cancel = (): void => {
      carried.value = undefined;
    };
    drag(press, {
      move: (_across, _down, event) => {
        carried.value = { name: names[index], event };
      },
      end() {
        const last = carried.peek();
        cancel();
        graphs.studio.attempt(() => last && drop(last.name, last.event));
      },
      cancel,
    });
  };
  const ghost = carried.value;
  return (
    <div class="name-list clip-palette">
      <div class="bar">
        <h2 class="spacer">Clips</h2>
        <small class="muted advice">drag to the diagram</small>
      </div>
      <input
        type="search"
        aria-label="Filter clips"
        placeholder="Filter clips"
        value={filter}
        onInput={({ currentTarget }) => setFilter(currentTarget.value)}
      />
      {names.length === 0 && (
        <p class="muted">
          {all.length === 0 ? "No clips yet. Add them under Animate." : "No clip has such a name."}
        </p>
      )}
      <NameRows
        {...{ label: "Clips", names, selected, onPress }}
        keys={{ Enter: () => add(selected) }}
        onSelect={(index) => setChosen(names[index])}
        onOpen={add}
      />
      {found.length > names.length && (
        <p class="muted">Filter to find the other {found.length - names.length}.</p>
      )}
      {ghost && (
        <span class="carried" style={px({ left: ghost.event.clientX, top: ghost.event.clientY })}>
          {ghost.name}
        </span>
      )}
    </div>
  );
}
