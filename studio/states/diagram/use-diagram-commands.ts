import type { Signal } from "@preact/signals";
import { ARROWS, arrowKeys } from "../../ui/arrow-keys.js";
import { useClipboard } from "../../ui/clipboard.js";
import { type Shortcut, useShortcuts } from "../../ui/shortcuts.js";
import { addNode, connect } from "../commands.js";
import type { GraphEditor } from "../graph-editor.js";
import { copyStates, pasteStates } from "../model/copying.js";
import { ANY, type Graph, type Point, stateAt } from "../model/graph.js";
import { arrange, GRID, NODE, type Places, setPlaces } from "../model/layout.js";
import { removeParts } from "../model/state-edits.js";

export interface Command extends Omit<Shortcut, "run"> {
  readonly disabled?: boolean;
  run(): void;
}

export type DiagramCommands = Record<
  "add" | "link" | "duplicate" | "remove" | "tidy" | "fit" | "zoomIn" | "zoomOut",
  Command
>;

/** The diagram's keys and its clipboard. It gives the commands that also have buttons. */
export function useDiagramCommands(
  graphs: GraphEditor,
  renaming: Signal<string | undefined>,
): DiagramCommands {
  const { camera } = graphs;
  const [level, places] = [graphs.level.value, graphs.places.value];
  const { states, transitions, path } = graphs.selection.value;
  const real = states.filter((name) => name !== ANY);
  const latest = states.at(-1);
  const count = level.transitions?.length ?? 0;

  const copy = (): Graph | undefined =>
    real.length > 0 ? copyStates(graphs.graph.peek(), level, states) : undefined;
  const paste = (label: string, content: Graph): void =>
    graphs.run(label, (graph, own) => ({ states: pasteStates(graph, own, content) }));
  const remove = (): void =>
    graphs.run(real.length > 0 ? "remove states" : "remove transitions", (_, own) => {
      removeParts(own, states, transitions);
      return {};
    });
  const fit = (): void => {
    const [xs, ys] = [0, 1].map((axis) => [...graphs.places.peek().values()].map((place) => place[axis]));
    const [x, y] = [Math.min(...xs) - NODE.width / 2, Math.min(...ys) - 1.5 * NODE.height];
    const [right, bottom] = [Math.max(...xs) + NODE.width / 2, Math.max(...ys) + NODE.height];
    camera.fit({ x, y, width: right - x, height: bottom - y }, 1);
  };
  const commands: DiagramCommands = {
    add: { keys: "N", label: "Add a state", run: () => graphs.studio.attempt(() => addNode(graphs)) },
    link: {
      keys: "T",
      label: "Add a transition between the selected states",
      disabled: real.length === 0 || states.length > 2,
      run: () =>
        graphs.studio.attempt(() =>
          connect(graphs, states.includes(ANY) ? ANY : real[0], real[real.length - 1]),
        ),
    },
    duplicate: {
      keys: "Ctrl+D",
      label: "Duplicate the states",
      disabled: real.length === 0,
      run: () => paste("duplicate states", copy() ?? {}),
    },
    remove: {
      keys: "Delete or Backspace",
      label: "Remove the selection",
      disabled: real.length + transitions.length === 0,
      run: remove,
    },
    tidy: {
      keys: "Shift+L",
      label: "Lay the diagram out",
      run() {
        graphs.run("lay out the diagram", (_, own) => setPlaces(own, arrange(own)));
        fit();
      },
    },
    fit: { keys: "0", label: "Fit in view", run: fit },
    zoomIn: { keys: "+ or =", label: "Zoom in", run: () => camera.zoomStep(1) },
    zoomOut: { keys: "-", label: "Zoom out", run: () => camera.zoomStep(-1) },
  };

  const step = ({ key, shiftKey }: KeyboardEvent): void => {
    const from = latest ?? level.transitions?.[transitions[0]]?.to;
    const next = places.has(from ?? "")
      ? nearest(places, from ?? "", ARROWS[key])
      : (level.start?.split("/")[0] ?? ANY);
    graphs.select({ states: shiftKey ? [...states.filter((name) => name !== next), next] : [next] });
  };
  const nudge = ({ key }: KeyboardEvent): void => {
    const [across, down] = ARROWS[key].map((way) => way * GRID);
    const moving = [...places].filter(([name]) => states.includes(name));
    graphs.run("move states", (_, own) =>
      setPlaces(
        own,
        moving.map(([name, [x, y]]) => [name, [x + across, y + down]]),
      ),
    );
  };
  const cycle = ({ key }: KeyboardEvent): void => {
    const [way, first] = key === "]" ? [1, -1] : [count - 1, 0];
    graphs.select({ transitions: [((transitions.at(-1) ?? first) + way) % count] });
  };
  const open = (): void => {
    if (latest !== undefined && stateAt(level, latest)?.states) {
      graphs.select({ path: [...path, latest] });
    }
  };
  const leave = (): void =>
    graphs.select(
      states.length + transitions.length > 0 ? {} : { path: path.slice(0, -1), states: path.slice(-1) },
    );
  const rename = (): void => {
    renaming.value = real.at(-1);
  };
  const selectAll = (): void =>
    graphs.select({ states: [...places.keys()], transitions: [...(level.transitions?.keys() ?? [])] });
  const inDiagram: Shortcut[] = [
    { keys: arrowKeys(""), label: "Select the nearest state", run: step },
    { keys: arrowKeys("Shift+"), label: "Select it too", run: step },
    { keys: arrowKeys("Alt+"), label: "Move the states", run: nudge },
    { keys: "[ or ]", label: "Select the previous or the next transition", run: cycle },
    { keys: "Ctrl+A", label: "Select all", run: selectAll },
    { keys: "F2", label: "Rename the state", run: rename },
    { keys: "Enter", label: "Open a state that has states", run: open },
    { keys: "Escape", label: "Select nothing, or go up a level", run: leave },
  ];
  useShortcuts([
    ...inDiagram.map((shortcut) => ({ ...shortcut, within: ".diagram" })),
    ...Object.values(commands).map((command) => ({
      ...command,
      within: command === commands.remove ? ".pane.middle" : undefined,
      run: () => command.disabled || command.run(),
    })),
    { keys: "1", label: "Actual size", run: () => camera.zoomTo(1) },
  ]);
  useClipboard({ kind: "states", copy, remove, paste: (content) => paste("paste states", content) });
  return commands;
}

/** The nearest node in a direction, or else the same one. */
function nearest(places: Places, from: string, [across, down]: Point): string {
  const [x, y] = places.get(from) as Point;
  const costs = [...places].flatMap(([name, [otherX, otherY]]) => {
    const ahead = (otherX - x) * across + (otherY - y) * down;
    const aside = Math.abs((otherX - x) * down - (otherY - y) * across);
    return ahead > 0 ? { name, cost: ahead + 2 * aside } : [];
  });
  return costs.toSorted((first, second) => first.cost - second.cost)[0]?.name ?? from;
}
