// The edits that more than one pane offers. Each throws if it is refused.
import type { AnimationData } from "celwork";
import { freeName } from "../state/free-name.js";
import { listed } from "../state/words.js";
import { unlessDeclined } from "../ui/questions.js";
import type { GraphEditor } from "./graph-editor.js";
import { clipNames } from "./model/art.js";
import type { Graph, Layer, Point } from "./model/graph.js";
import { freePlace } from "./model/layout.js";
import { renameParam, usesOf } from "./model/params.js";
import { checkName, filtered, renamed } from "./model/records.js";
import { addState, addTransition, renameState } from "./model/state-edits.js";
import { copyGraph, removeGraph, renameGraph, writeGraph } from "./model/storage.js";

/** As many as a player has. */
const MOST_LAYERS = 8;

/** The edits of the file's list of graphs. Those without a name act on the one that shows. */
export function graphCommands(graphs: GraphEditor) {
  const name = graphs.name.value ?? "";
  const edit = (label: string, edits: (data: AnimationData) => string | undefined): void =>
    graphs.editor.edit(label, (data) =>
      graphs.selectAfterwards({ graph: edits(data), layer: undefined, path: [] }),
    );
  return {
    add: (): void =>
      edit("add graph", (data) => {
        const [added, graph]: [string, Graph] = [freeName("graph", data.machines.names), {}];
        const clips = clipNames(data);
        graph.start = addState(graph, clips.find((clip) => /idle/i.test(clip)) ?? clips[0]);
        writeGraph(data, added, graph);
        return added;
      }),
    duplicate: (): void =>
      edit("duplicate graph", (data) => {
        const copy = freeName(name, data.machines.names);
        copyGraph(data, name, copy);
        return copy;
      }),
    rename: (after = ""): void =>
      edit("rename graph", (data) => {
        checkName("graph", after, graphs.editor.version.peek().spec.machines);
        renameGraph(data, name, after);
        return after;
      }),
    remove: (): void => edit("remove graph", (data) => void removeGraph(data, name)),
  };
}

export function layerCommands(graphs: GraphEditor) {
  const { layer: name = "" } = graphs.selection.value;
  const add = (label: string, wanted: string, make: (layers: Record<string, Layer>) => Layer): void =>
    graphs.edit(label, (graph) => {
      const { layers = {} } = graph;
      if (Object.keys(layers).length >= MOST_LAYERS) {
        throw new Error(`A graph can have ${MOST_LAYERS} layers at most.`);
      }
      const layer = freeName(wanted, Object.keys(layers));
      graph.layers = { ...layers, [layer]: make(layers) };
      return { layer, path: [] };
    });
  return {
    add: (): void => add("add layer", "layer", () => ({ states: {} })),
    duplicate: (): void => add("duplicate layer", name, (layers) => structuredClone(layers[name])),
    rename: (layer = ""): void =>
      graphs.edit("rename layer", (graph) => {
        checkName("layer", layer, graph.layers);
        if (/^\d+$/.test(layer)) {
          throw new Error("A layer cannot be called just a number, as that would change the layers' order.");
        }
        graph.layers = renamed(graph.layers, name, layer);
        return { layer };
      }),
    remove: (): void =>
      graphs.edit("remove layer", (graph) => {
        graph.layers = filtered(graph.layers, (other) => other !== name);
        return { layer: undefined, path: [] };
      }),
    move: (to: number): void =>
      graphs.edit("reorder layers", (graph) => {
        const layers = Object.entries(graph.layers ?? {});
        const index = layers.findIndex(([other]) => other === name);
        layers.splice(to, 0, ...layers.splice(index, 1));
        graph.layers = Object.fromEntries(layers);
      }),
  };
}

/** Default: at a free place near the middle of the view. */
export function addNode(graphs: GraphEditor, clip?: string, place?: Point): void {
  const [width, height] = graphs.camera.size.peek();
  const middle = graphs.camera.toClip([width / 2, height / 2]);
  graphs.edit("add state", (_, level) => ({
    states: [addState(level, clip, place ?? freePlace([...graphs.places.peek().values()], middle))],
  }));
}

export function connect(graphs: GraphEditor, from: string, to: string): void {
  graphs.edit("add transition", (graph, level) => ({
    transitions: [addTransition(graph, level, from, to, graphs.editor.data)],
  }));
}

export function renameNode(graphs: GraphEditor, before: string, after = ""): void {
  graphs.edit("rename state", (graph) => {
    renameState(graph, graphs.selection.peek(), before, after);
    return { states: [after] };
  });
}

export function renameParameter(graphs: GraphEditor, before: string, after = ""): void {
  graphs.edit("rename parameter", (graph) => {
    renameParam(graph, before, after);
    return { param: after };
  });
  graphs.inputs.carry(before, after);
}

/** Asks first, if anything uses it. */
export function removeParameter(graphs: GraphEditor, name: string): void {
  const uses = usesOf(graphs.graph.peek(), name).map(({ what }) => what);
  const result =
    "A transition that tests nothing else goes with it, and a blend by it alone keeps only its first clip.";
  const loss = uses.length > 0 ? `“${name}” is used by ${listed(uses)}. ${result}` : undefined;
  unlessDeclined(graphs.studio, { title: "Remove the parameter?", loss, verb: "Remove" }, () =>
    graphs.run("remove parameter", (graph) => {
      graph.params = filtered(graph.params, (other) => other !== name);
      return {};
    }),
  );
}
