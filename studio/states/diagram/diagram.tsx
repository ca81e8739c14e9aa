import "./diagram.css";
import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { clamp } from "../../state/clamp.js";
import { addNode } from "../commands.js";
import type { GraphEditor } from "../graph-editor.js";
import type { Point } from "../model/graph.js";
import { GRID, NODE, snapped } from "../model/layout.js";
import type { PaneProps } from "../props.js";
import { arrowsOf } from "./arrows.js";
import { DiagramBar } from "./diagram-bar.js";
import { Arrows, Drags, Nodes } from "./parts.js";
import { DiagramPointer, targetOf } from "./pointer.js";
import { useDiagramCommands } from "./use-diagram-commands.js";

export function Diagram({ graphs, live }: PaneProps): JSX.Element {
  const { camera } = graphs;
  const element = useRef<HTMLDivElement>(null);
  const id = useId();
  const [pointer] = useState(() => new DiagramPointer(graphs));
  const renaming = useSignal<string | undefined>(undefined);
  const commands = useDiagramCommands(graphs, renaming);
  const [level, selection, moved] = [graphs.level.value, graphs.selection.value, pointer.moved.value];
  const places = useMemo(() => new Map([...graphs.places.value, ...(moved ?? [])]), [level, moved]);
  const arrows = useMemo(() => arrowsOf(level.transitions ?? [], places), [places]);

  useLayoutEffect(() => {
    const diagram = element.current as HTMLDivElement;
    const measure = (): void => camera.resize(diagram.clientWidth, diagram.clientHeight);
    const observer = new ResizeObserver(measure);
    camera.element = diagram;
    observer.observe(diagram);
    measure();
    return () => observer.disconnect();
  }, [camera]);
  useLayoutEffect(commands.fit.run, [JSON.stringify([selection.graph, selection.layer, selection.path])]);
  const latest = selection.states.at(-1);
  useLayoutEffect(() => {
    // A node that the pointer has picked is in view, and must not slip from under it.
    if (!element.current?.matches(":active")) {
      reveal(graphs, places.get(latest ?? ""));
    }
  }, [latest]);

  const onDblClick = (event: MouseEvent): void => {
    const place = event.target === element.current ? targetOf(graphs, event)?.place : undefined;
    graphs.studio.attempt(() => place && addNode(graphs, undefined, snapped(place)));
  };
  const first = arrows.findIndex(({ index }) => index === selection.transitions.at(-1));
  const focused =
    latest === undefined ? first >= 0 && `arrow-${first}` : `node-${[...places.keys()].indexOf(latest)}`;
  const parts = { graphs, live, id, pointer };
  return (
    <>
      <DiagramBar graphs={graphs} commands={commands} />
      <div
        ref={element}
        class="diagram"
        role="listbox"
        tabIndex={0}
        aria-label="States and transitions"
        aria-multiselectable
        aria-activedescendant={focused ? `${id}-${focused}` : undefined}
        onPointerDown={(event) =>
          event.button === 0 && !event.altKey ? pointer.pressGround(event, arrows) : pointer.pan(event)
        }
        onDblClick={onDblClick}
        onWheel={(event) => camera.followWheel(event)}
        onContextMenu={(event) => event.preventDefault()}
      >
        <Plane graphs={graphs}>
          <Arrows {...parts} arrows={arrows} />
          <Nodes {...parts} places={places} renaming={renaming} />
          <Drags pointer={pointer} />
        </Plane>
        {arrows.length === 0 && (
          <p class="hint">
            {places.size < 3 && "Drag a clip here from the list to make a state. "}
            Drag from the edge of a state to another to make a transition.
          </p>
        )}
      </div>
    </>
  );
}

/** Panning renders only this. */
function Plane({
  graphs,
  children,
}: {
  readonly graphs: GraphEditor;
  readonly children: ComponentChildren;
}): JSX.Element {
  const { x, y, zoom } = graphs.camera.view.value;
  const cell = 2 * GRID * zoom * (zoom < 0.5 ? 4 : 1);
  return (
    <>
      <div
        class="dots"
        style={{ backgroundSize: `${cell}px ${cell}px`, backgroundPosition: `${x}px ${y}px` }}
      />
      <div class="plane" style={{ transform: `translate(${x}px, ${y}px) scale(${zoom})` }}>
        {children}
      </div>
    </>
  );
}

/** Pans just enough to show a node. */
function reveal({ camera }: GraphEditor, place: Point | undefined): void {
  if (place !== undefined) {
    const [size, { zoom }] = [camera.size.peek(), camera.view.peek()];
    const [across, down] = camera.toScreen(place).map((at, axis) => {
      const margin = (zoom * [NODE.width, NODE.height][axis]) / 2 + GRID;
      return Math.round(clamp(at, margin, size[axis] - margin) - at);
    });
    camera.panBy(across, down);
  }
}
