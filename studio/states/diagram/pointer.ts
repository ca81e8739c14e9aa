import { signal } from "@preact/signals";
import type { Rect } from "celwork";
import { extendsSelection } from "../../state/selection.js";
import { drag } from "../../ui/drag.js";
import { connect } from "../commands.js";
import type { GraphEditor, SelectionChange } from "../graph-editor.js";
import { ANY, type Point } from "../model/graph.js";
import { NODE, type Places, setPlaces, snapped } from "../model/layout.js";
import { type Arrow, type Curve, curveOf, loopAt } from "./arrows.js";

/** What lies under a pointer, if that is over the diagram. */
export function targetOf(
  graphs: GraphEditor,
  event: MouseEvent,
): { place: Point; node?: string } | undefined {
  const element = document.elementFromPoint(event.clientX, event.clientY);
  const diagram = element?.closest(".diagram");
  const node = element?.closest<HTMLElement>("[data-node]")?.dataset.node;
  return diagram ? { place: placeIn(graphs, event), node } : undefined;
}

function placeIn({ camera }: GraphEditor, event: MouseEvent): Point {
  return camera.toClip(camera.placeOf(event));
}

function toggled<Item>(list: readonly Item[], item: Item): Item[] {
  return list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
}

/** The drags of the diagram. Each shows its outcome here, and edits only when it ends. */
export class DiagramPointer {
  /** The nodes that are being moved. */
  readonly moved = signal<Places | undefined>(undefined);
  readonly marquee = signal<Rect | undefined>(undefined);
  /** The arrow that is being drawn, and the node that it would lead to. */
  readonly drawn = signal<{ readonly curve: Curve; readonly to?: string } | undefined>(undefined);

  constructor(private readonly graphs: GraphEditor) {}

  pan(press: PointerEvent): void {
    const { camera } = this.graphs;
    const from = camera.view.peek();
    press.preventDefault();
    drag(press, { move: (across, down) => camera.panBy(across, down, from) });
  }

  pressGround(press: PointerEvent, arrows: readonly Arrow[]): void {
    const { graphs } = this;
    const before = graphs.selection.peek();
    const kept = extendsSelection(press) ? before : { states: [], transitions: [] };
    const [x, y] = placeIn(graphs, press);
    const stop = (picked?: SelectionChange): void => {
      this.marquee.value = undefined;
      graphs.select(picked ?? graphs.selection.peek());
    };
    drag(press, {
      move: (_across, _down, event) => {
        const [otherX, otherY] = placeIn(graphs, event);
        const [width, height] = [Math.abs(otherX - x), Math.abs(otherY - y)];
        const meets = (middle: Point, size = { width: 0, height: 0 }): boolean =>
          Math.abs(2 * middle[0] - x - otherX) <= width + size.width &&
          Math.abs(2 * middle[1] - y - otherY) <= height + size.height;
        const states = [...graphs.places.peek()].flatMap(([name, place]) => (meets(place, NODE) ? name : []));
        const transitions = arrows.flatMap(({ index, label }) => (meets(label) ? index : []));
        this.marquee.value = { x: Math.min(x, otherX), y: Math.min(y, otherY), width, height };
        graphs.select({
          states: [...new Set([...kept.states, ...states])],
          transitions: [...new Set([...kept.transitions, ...transitions])],
        });
      },
      end: (hasMoved) => stop(hasMoved ? undefined : kept),
      cancel: () => stop(before),
    });
  }

  /** Nodes snap to the grid, unless Alt is held. */
  pressNode(press: PointerEvent, name: string): void {
    const { graphs } = this;
    const { states, transitions } = graphs.selection.peek();
    const clicked = extendsSelection(press)
      ? { states: toggled(states, name), transitions }
      : { states: [name] };
    if (!states.includes(name)) {
      graphs.select(clicked);
    }
    const places = graphs.places.peek();
    const [x, y] = places.get(name) as Point;
    const moving = [...places].filter(([other]) => graphs.selection.peek().states.includes(other));
    const cancel = (): void => {
      this.moved.value = undefined;
    };
    drag(press, {
      move: (across, down, { altKey }) => {
        const { zoom } = graphs.camera.view.peek();
        const wanted: Point = [Math.round(x + across / zoom), Math.round(y + down / zoom)];
        const [toX, toY] = altKey ? wanted : snapped(wanted);
        this.moved.value = new Map(moving.map(([other, at]) => [other, [at[0] + toX - x, at[1] + toY - y]]));
      },
      end: () => {
        const moved = this.moved.peek();
        cancel();
        if (moved === undefined) {
          graphs.select(clicked);
        } else {
          graphs.run("move states", (_, level) => setPlaces(level, moved));
        }
      },
      cancel,
    });
  }

  pressRim(press: PointerEvent, name: string): void {
    this.draw(
      press,
      name,
      (to) => connect(this.graphs, name, to),
      () => this.graphs.select({ states: [name] }),
    );
  }

  /** A drag leads the transition to another state. */
  pressArrow(press: PointerEvent, { index, from }: Arrow): void {
    const { graphs } = this;
    const { states, transitions } = graphs.selection.peek();
    graphs.select(
      extendsSelection(press)
        ? { states, transitions: toggled(transitions, index) }
        : { transitions: [index] },
    );
    this.draw(press, from, (to) =>
      graphs.edit("redirect transition", (_, { transitions = [] }) => {
        Object.assign(transitions[index] ?? {}, { to });
      }),
    );
  }

  private draw(press: PointerEvent, from: string, onDrop: (to: string) => void, onClick?: () => void): void {
    const { graphs } = this;
    const places = graphs.places.peek();
    const start = places.get(from) as Point;
    const cancel = (): void => {
      this.drawn.value = undefined;
    };
    // A slip on a node's own rim makes no loop.
    let hasLeft = false;
    drag(press, {
      move: (across, down, event) => {
        const { place, node } = targetOf(graphs, event) ?? {};
        hasLeft ||= node !== from || Math.hypot(across, down) > NODE.height / 2;
        const to = node === ANY || !hasLeft ? undefined : node;
        const end = to === undefined ? place : places.get(to);
        const curve = end && (to === from ? loopAt(start) : curveOf(start, end, 0, 0, to === undefined));
        this.drawn.value = curve && hasLeft ? { curve, to } : undefined;
      },
      end: (hasMoved) => {
        const to = this.drawn.peek()?.to;
        cancel();
        graphs.studio.attempt(() => (to === undefined ? hasMoved || onClick?.() : onDrop(to)));
      },
      cancel,
    });
  }
}
