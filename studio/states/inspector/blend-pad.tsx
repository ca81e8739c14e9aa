import { type AnimationData, type BlendSpaceSpec, type MachineSpec, Player, StateMachine } from "celwork";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Binding } from "../../inspector/form.js";
import { clamp } from "../../state/clamp.js";
import { drag } from "../../ui/drag.js";
import { formatNumber, tidy } from "../../ui/fields/numbers.js";
import { axesOf, pointsOf } from "../model/blends.js";
import { stepFor } from "../model/params.js";
import { memberOf } from "../model/records.js";
import type { PaneProps } from "../props.js";

interface BlendPadProps extends PaneProps {
  readonly blend: BlendSpaceSpec;
  placeOf(index: number): Binding<readonly number[]>;
}

/** The values that the pad shows along one axis. */
interface Range {
  readonly min: number;
  readonly span: number;
}

/** The share of the points' span that is left free on each side. */
const MARGIN = 0.25;
/** The share of the pad by which the ring stays inside it, where the values lie beyond. */
const RING_ROOM = 0.055;
/** Each key's axis and direction. */
const KEYS: Readonly<Record<string, readonly number[]>> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowDown: [1, -1],
  ArrowUp: [1, 1],
};

/** A drag on a clip's point edits it. Any other moves the parameters, and shows the weights there. */
export function BlendPad({ graphs, blend, placeOf }: BlendPadProps): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const graph = graphs.graph.value;
  const [axes, points] = [axesOf(blend), pointsOf(blend)];
  // The scale stands still while a point is dragged.
  const [held, setHeld] = useState<readonly Range[]>();
  const ranges = held ?? axes.map((_, axis) => rangeOf(points.map(([, place]) => place[axis])));
  const values = axes.map((name) => Number(graphs.inputs.get(graph, name)) || 0);
  const weights = weightsAt(graphs.editor.data, blend, values);

  const rounded = (value: number, axis: number): number => {
    const step = stepFor(ranges[axis].span);
    return tidy(Math.round(value / step) * step);
  };
  const styleOf = (place: readonly number[], beyond = 0): Record<string, string> => {
    const [x, y = 0.5] = ranges.map(({ min, span }, axis) =>
      clamp((place[axis] - min) / span, -beyond, 1 + beyond),
    );
    return { left: `${100 * x}%`, top: `${100 * (1 - y)}%` };
  };
  const setValues = (place: readonly number[]): void => {
    for (const [axis, name] of axes.entries()) {
      const isSwitch = typeof memberOf(graph.params, name) === "boolean";
      graphs.inputs.set(name, isSwitch ? place[axis] >= 0.5 : place[axis]);
    }
  };
  const sharesOf = ({ clientX, clientY }: MouseEvent): number[] => {
    const { left, bottom, width, height } = (element.current as Element).getBoundingClientRect();
    return [(clientX - left) / width, (bottom - clientY) / height];
  };
  const onPointerDown = (press: PointerEvent): void => {
    const follow = (event: PointerEvent): void =>
      setValues(
        ranges.map(({ min, span }, axis) => rounded(min + span * clamp(sharesOf(event)[axis], 0, 1), axis)),
      );
    follow(press);
    drag(press, { move: (_across, _down, event) => follow(event), cancel: () => setValues(values) });
  };
  const pressPoint = (press: PointerEvent, index: number): void => {
    press.stopPropagation();
    const [, place] = points[index];
    const [scrub, from] = [placeOf(index).onScrub(), sharesOf(press)];
    setHeld(ranges);
    drag(press, {
      move(_across, _down, event) {
        const wanted = ranges.map(({ span }, axis) =>
          rounded(place[axis] + span * (sharesOf(event)[axis] - from[axis]), axis),
        );
        if (!points.some(([, other], at) => at !== index && String(other) === String(wanted))) {
          graphs.studio.attempt(() => scrub.update(wanted));
        }
      },
      end(hasMoved) {
        scrub.finish();
        setHeld(undefined);
        if (!hasMoved) {
          setValues(place);
        }
      },
      cancel() {
        scrub.cancel();
        setHeld(undefined);
      },
    });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const [axis = axes.length, way] = memberOf(KEYS, event.key) ?? [];
    if (axis < axes.length) {
      event.preventDefault();
      setValues(
        values.with(axis, tidy(values[axis] + way * stepFor(ranges[axis].span) * (event.shiftKey ? 10 : 1))),
      );
    }
  };
  const reading = axes.map((name, axis) => `${name} ${formatNumber(values[axis])}`).join(", ");
  const order = points.toSorted((first, second) => first[1][0] - second[1][0]);
  return (
    <>
      <div
        ref={element}
        class="blend-pad"
        role="slider"
        tabIndex={0}
        aria-label="Blend pad"
        aria-valuenow={values[0]}
        aria-valuetext={reading}
        data-axes={axes.length}
        onPointerDown={onPointerDown}
        onKeyDown={onKeyDown}
      >
        {axes.length === 2 && <span class="origin" style={styleOf([0, 0], 0.1)} />}
        <span class="cursor" title="Drag to try the blend" style={styleOf(values, -RING_ROOM)} />
        {points.map(([clip, place], index) => {
          const weight = memberOf(weights, clip) ?? 0;
          const isAbove = axes.length === 1 && order.indexOf(points[index]) % 2 === 0;
          return (
            <span
              key={clip}
              class="point"
              data-clip={clip}
              data-above={isAbove || undefined}
              style={{ ...styleOf(place), "--weight": weight }}
            >
              <span
                class="dot"
                title={`Drag to move ${clip}, or click to go there`}
                onPointerDown={(event) => pressPoint(event, index)}
              />
              <span class="caption">
                <span class="clipped">{clip}</span> <b>{Math.round(100 * weight)}%</b>
              </span>
            </span>
          );
        })}
      </div>
      <p class="note reading">{reading}</p>
    </>
  );
}

function rangeOf(values: readonly number[]): Range {
  const [min, max] = [Math.min(...values), Math.max(...values)];
  const margin = (max - min) * MARGIN || 1.5;
  return { min: min - margin, span: max - min + 2 * margin };
}

/** A machine of just this state knows them, also while the preview is in another. One that cannot run has none. */
function weightsAt(
  data: AnimationData,
  blend: BlendSpaceSpec,
  values: readonly number[],
): Record<string, number> {
  const player = new Player(data);
  const params = Object.fromEntries(axesOf(blend).map((name, axis) => [name, values[axis]]));
  const spec: MachineSpec = { params, start: "blend", states: { blend: { blend } } };
  try {
    return new StateMachine(player, spec).weights();
  } catch {
    return {};
  } finally {
    player.dispose();
  }
}
