import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { drag } from "../ui/drag.js";
import { px } from "../ui/px.js";
import { dragBox } from "./box-drag.js";
import { dragCurveKeys, dragHandle } from "./curve-drags.js";
import { type CurveMark, type HandleMark, handleMarks, keyMarks } from "./curve-marks.js";
import { describeKeys, KEY_REACH } from "./dope-sheet.js";
import type { Curve, CurveGraph } from "./graph.js";
import { addKeys } from "./key-commands.js";
import { pressKeys, snapper } from "./key-drags.js";
import { type KeySelection, keysWhere } from "./key-selection.js";
import { MOST_CURVES } from "./key-sheet.js";
import { paintCurves, valueLines } from "./paint-curves.js";
import { Plot } from "./plot.js";

/** How much a pixel of the wheel zooms. */
const WHEEL_ZOOM = 0.002;

function keysOfMarks(graph: CurveGraph, marks: readonly CurveMark[]): KeySelection {
  const found = new Set(marks.map(({ curve, index }) => `${index} ${curve.id}`));
  return keysWhere(graph.keys.tracks.peek(), (_, index, { id }) => found.has(`${index} ${id}`));
}

/** The selected parts' tracks as curves. It stays in view while the rows beside it scroll. */
export function CurveEditor({ graph }: { readonly graph: CurveGraph }): JSX.Element {
  const { keys } = graph;
  const { axis } = keys;
  const element = useRef<HTMLDivElement>(null);
  const heightOf = (clientY: number): number => clientY - (element.current?.getBoundingClientRect().top ?? 0);

  /** Of marks that lie on one another, a selected one comes first. */
  const markAt = (event: MouseEvent): CurveMark | HandleMark | undefined => {
    const [x, y] = [axis.x(axis.timeAt(event.clientX)), heightOf(event.clientY)];
    const selected = keys.selectedIndices.peek();
    const distance = (mark: CurveMark): number =>
      Math.hypot(mark.x - x, mark.y - y) - Number(selected.get(mark.curve.id)?.has(mark.index) ?? false);
    const marks = keyMarks(graph);
    const near = [...marks, ...handleMarks(graph, marks)].filter((mark) => distance(mark) <= KEY_REACH);
    return near.sort((first, second) => distance(first) - distance(second)).at(0);
  };
  const curveAt = (event: MouseEvent): Curve | undefined => {
    const distance = ({ unit, valueAt }: Curve): number =>
      Math.abs(graph.heightOf(unit)(valueAt(axis.timeAt(event.clientX))) - heightOf(event.clientY));
    return graph.curves
      .peek()
      .toSorted((first, second) => distance(first) - distance(second))
      .at(0);
  };
  const pan = (press: PointerEvent): void => {
    let latest: MouseEvent = press;
    drag(press, {
      move: (_across, _down, event) => {
        axis.scrollBy(latest.clientX - event.clientX, 0);
        graph.zoom(1, 0, event.clientY - latest.clientY);
        latest = event;
      },
    });
  };

  const onPointerDown = (event: PointerEvent): void => {
    const mark = markAt(event);
    if (event.button !== 0) {
      pan(event);
    } else if (mark === undefined) {
      dragBox(keys, event, heightOf, ({ from, to, top, bottom }) => {
        const [left, right] = [axis.x(from), axis.x(to)];
        return keysOfMarks(
          graph,
          keyMarks(graph).filter(({ x, y }) => x >= left && x <= right && y >= top && y <= bottom),
        );
      });
    } else if ("side" in mark) {
      dragHandle(graph, event, mark, heightOf);
    } else {
      pressKeys(keys, event, keysOfMarks(graph, [mark]), false);
      dragCurveKeys(graph, event, mark);
    }
  };
  const onPointerMove = (event: PointerEvent): void => {
    if (event.buttons === 0 && element.current) {
      const mark = markAt(event);
      const handleHint =
        mark &&
        "side" in mark &&
        (mark.isLinked ? "A linked handle. Alt breaks it" : "A broken handle. Smooth links it");
      element.current.title = handleHint || (mark ? describeKeys(keysOfMarks(graph, [mark])) : "");
      element.current.style.cursor = mark ? "grab" : "";
    }
  };
  const onDoubleClick = (event: MouseEvent): void => {
    const [mark, curve] = [markAt(event), curveAt(event)];
    if (mark !== undefined) {
      keys.editor.clock.pauseAt(mark.curve.keys[mark.index].at);
    } else if (curve !== undefined) {
      addKeys(keys, [curve.track], snapper(keys)(axis.timeAt(event.clientX), event));
    }
  };
  const onWheel = (event: WheelEvent): void => {
    if (
      !event.ctrlKey &&
      !event.metaKey &&
      !event.shiftKey &&
      Math.abs(event.deltaY) > Math.abs(event.deltaX)
    ) {
      event.preventDefault();
      graph.zoom(Math.exp(-event.deltaY * WHEEL_ZOOM), heightOf(event.clientY));
    }
  };
  return (
    <div class="key-plot">
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the keyboard works it through the timeline. */}
      <div
        ref={element}
        class="key-graph"
        onPointerDown={onPointerDown}
        onPointerMove={onPointerMove}
        onDblClick={onDoubleClick}
        onWheel={onWheel}
        onContextMenu={(event) => event.preventDefault()}
      >
        <Labels graph={graph} />
        <Plot
          axis={axis}
          place={() => [undefined, graph.height.value]}
          paint={(context) => paintCurves(context, graph)}
        />
      </div>
    </div>
  );
}

function Labels({ graph }: { readonly graph: CurveGraph }): JSX.Element {
  const { curved, owners } = graph.keys;
  const count = curved.value.length;
  const empty =
    owners.value.size === 0
      ? "Select a bone, a slot, a constraint or a layer to see its curves."
      : "What is selected has no curves yet. Pose it, or press Insert to key it.";
  return (
    <div class="key-graph-labels">
      {valueLines(graph).map(({ text, y }) => (
        <span key={text} style={px({ top: y })}>
          {text}
        </span>
      ))}
      {count === 0 && <p>{empty}</p>}
      {count > MOST_CURVES && (
        <p>{`The first ${MOST_CURVES} of ${count} tracks. Select fewer parts to see the others.`}</p>
      )}
    </div>
  );
}
