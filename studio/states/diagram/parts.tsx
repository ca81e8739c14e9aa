// What lies on the diagram's plane.
import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { px } from "../../ui/px.js";
import { levelsTo, nodeOf, type Point } from "../model/graph.js";
import { describeConditions, describeRoute } from "../model/words.js";
import type { PaneProps } from "../props.js";
import type { Arrow, Curve } from "./arrows.js";
import type { DiagramPointer } from "./pointer.js";
import { StateNode } from "./state-node.js";

interface PartProps extends PaneProps {
  readonly id: string;
  readonly pointer: DiagramPointer;
}

export function Nodes({
  id,
  places,
  ...shared
}: PartProps & {
  readonly places: ReadonlyMap<string, Point>;
  readonly renaming: Signal<string | undefined>;
}): JSX.Element {
  const { graphs, live, pointer } = shared;
  const selection = graphs.selection.value;
  const within = (path: string | undefined, depth: number): string[] => {
    const prefix = selection.path
      .slice(depth)
      .map((name) => `${name}/`)
      .join("");
    return path?.startsWith(prefix) ? [nodeOf(path.slice(prefix.length))] : [];
  };
  const [active] = within(live.states.value.get(selection.layer), 0);
  const entered = new Set(
    levelsTo(graphs.graph.value, selection).flatMap(({ start, transitions = [] }, depth) =>
      [start, ...transitions.flatMap(({ from, to }) => (from === to ? [] : to))].flatMap((path) =>
        within(path, depth),
      ),
    ),
  );
  const target = pointer.drawn.value?.to;
  return (
    <>
      {[...places].map(([name, place], index) => (
        <StateNode
          key={index}
          {...{ ...shared, name, place }}
          id={`${id}-node-${index}`}
          isActive={name === active}
          isTarget={name === target}
          isEntered={entered.has(name)}
        />
      ))}
    </>
  );
}

export function Arrows({
  graphs,
  live,
  id,
  pointer,
  arrows,
}: PartProps & { readonly arrows: readonly Arrow[] }): JSX.Element {
  const [graph, { transitions = [] }, selection] = [
    graphs.graph.value,
    graphs.level.value,
    graphs.selection.value,
  ];
  const taken = live.taken.value.filter(
    ({ layer, owner }) => layer === selection.layer && owner === selection.path.join("/"),
  );
  return (
    <>
      {arrows.map((arrow, at) => {
        const { index, label } = arrow;
        const [route, conditions] = [
          describeRoute(transitions[index]),
          describeConditions(transitions[index], graph),
        ];
        const turn = taken.findLast((each) => each.index === index);
        const onPointerDown = (event: PointerEvent): void => {
          if (event.button === 0) {
            event.stopPropagation();
            pointer.pressArrow(event, arrow);
          }
        };
        return (
          // Its key is new each time that it is taken, which starts its flash again.
          <div
            key={`${at} ${turn?.id}`}
            class="arrow"
            data-selected={selection.transitions.includes(index) || undefined}
            data-taken={turn ? true : undefined}
            onPointerDown={onPointerDown}
          >
            <Line curve={arrow} />
            {/* biome-ignore lint/a11y/useFocusableInteractive: the diagram keeps the focus. */}
            <span
              id={`${id}-arrow-${at}`}
              class="label"
              role="option"
              aria-label={`${route}: ${conditions}`}
              aria-selected={selection.transitions.includes(index)}
              title={`${route}: ${conditions}\nPriority ${index + 1}: the lowest number that matches is taken`}
              style={px({ left: label[0], top: label[1] })}
            >
              <b>{index + 1}:</b>
              <span class="clipped">{conditions}</span>
            </span>
          </div>
        );
      })}
    </>
  );
}

function Line({ curve }: { readonly curve: Curve }): JSX.Element {
  return (
    <svg aria-hidden="true">
      <path class="grip" d={curve.line} />
      <path d={curve.line} />
      <path class="head" d={curve.head} />
    </svg>
  );
}

export function Drags({ pointer }: { readonly pointer: DiagramPointer }): JSX.Element {
  const [drawn, marquee] = [pointer.drawn.value, pointer.marquee.value];
  return (
    <>
      {drawn && (
        <div class="arrow drawn">
          <Line curve={drawn.curve} />
        </div>
      )}
      {marquee && (
        <div
          class="band"
          style={px({ left: marquee.x, top: marquee.y, width: marquee.width, height: marquee.height })}
        />
      )}
    </>
  );
}
