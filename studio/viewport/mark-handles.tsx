import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { NameField } from "../timeline/name-field.js";
import { px } from "../ui/px.js";
import { focusQuietly, type Point } from "./camera.js";
import { dragEdit, type Modifiers } from "./edit-drag.js";
import {
  add,
  angleOf,
  boundsOf,
  COARSE_TURN,
  cornersOf,
  mapPoint,
  nearestTurn,
  pointWithin,
  rounded,
  roundTo,
  subtract,
  turned,
} from "./geometry.js";
import { type Draggable, dragPoint, Handle } from "./handle.js";
import type { MarkField, Marks } from "./marks.js";
import type { ViewProps } from "./view-props.js";

interface MarkProps {
  readonly view: ViewProps;
  readonly marks: Marks;
  readonly name: string;
  readonly numbers: readonly number[];
}

/** Where each of a box's handles lies, as shares of its width and its height. */
const GRIPS: Readonly<Record<string, Point>> = {
  top: [0.5, 0],
  right: [1, 0.5],
  bottom: [0.5, 1],
  left: [0, 0.5],
  "top left": [0, 0],
  "top right": [1, 0],
  "bottom right": [1, 1],
  "bottom left": [0, 1],
};
const RESIZE_CURSORS = ["ew", "nwse", "ns", "nesw"];
/** CSS pixels from a socket to the handle that aims it. */
const AIM_ARM = 34;
const RENAME_HINT = "A double click renames it";

/** A box's name and its outline move it. Its eight handles show while it is pointed at or in use. */
export function BoxHandles({ view, marks, name, numbers }: MarkProps): JSX.Element {
  const [x, y, width, height] = numbers;
  const { space } = marks;
  const toScreen = (point: Point): Point => view.camera.toScreen(mapPoint(space, point));
  const corners = cornersOf(numbers).map(toScreen);
  const whole = movable(marks, "boxes", name, [x, y]);
  const removal = { name: whole.name, edits: marks.removing("boxes", name) };
  const [field, rename] = useRenaming({ view, marks, name, numbers }, "boxes", boundsOf(corners)[0]);
  const sizer = ([side, share]: [string, Point]): JSX.Element => {
    const value: Point = [x + share[0] * width, y + share[1] * height];
    const sized = (box: readonly number[], to: Point): number[] => resized(box, share, subtract(to, value));
    const set = (to: Point) => ({
      edits: marks.changing("boxes", name, (box) => sized(box, to)),
      readout: sized(numbers, to).slice(2).join(" × "),
    });
    const outward = subtract(toScreen([share[0] - 0.5, share[1] - 0.5]), toScreen([0, 0]));
    return (
      <Handle
        key={side}
        view={view}
        kind="size"
        label={`Size box ${name}, ${side}`}
        cursor={`${RESIZE_CURSORS[Math.round(angleOf(outward) / 45) & 3]}-resize`}
        target={{ ...whole, name: `edge of box ${name}`, value, set }}
        removal={removal}
      />
    );
  };
  return (
    <div class="mark">
      <svg class="overlay" aria-hidden="true">
        <polygon
          class="box-grip"
          points={corners.join(" ")}
          onPointerDown={(event) => {
            if (event.button === 0) {
              event.preventDefault();
              focusQuietly(event.currentTarget.closest(".mark")?.querySelector("button"));
              dragPoint(view, event, whole);
            }
          }}
        />
        <polygon class="box" points={corners.join(" ")} />
      </svg>
      <Handle
        view={view}
        kind="tag"
        target={whole}
        place={boundsOf(corners)[0]}
        hint={RENAME_HINT}
        removal={removal}
        onDblClick={rename}
      >
        {name}
      </Handle>
      {Object.entries(GRIPS).map(sizer)}
      {field}
    </div>
  );
}

/** A socket, and the handle that aims it. */
export function SocketHandles({ view, marks, name, numbers }: MarkProps): JSX.Element {
  const [x, y, angle = 0] = numbers;
  const { space } = marks;
  const toScreen = (point: Point): Point => view.camera.toScreen(mapPoint(space, point));
  const [place, ahead] = [toScreen([x, y]), add([x, y], turned([AIM_ARM, 0], angle))];
  const tip = add(place, turned([AIM_ARM, 0], angleOf(subtract(toScreen(ahead), place))));
  const whole = movable(marks, "sockets", name, [x, y]);
  const removal = { name: whole.name, edits: marks.removing("sockets", name) };
  const [field, rename] = useRenaming({ view, marks, name, numbers }, "sockets", place);
  const aimAt = (point: Point, keys: Modifiers) => {
    const wanted = aimOf([x, y], point, keys);
    const turn = ([left, top, old = 0]: readonly number[]): number[] => [
      left,
      top,
      roundTo(nearestTurn(old + wanted - angle, 0), 0.01),
    ];
    return { edits: marks.changing("sockets", name, turn), readout: `${wanted}°` };
  };
  const aim = (press: PointerEvent): void => {
    marks.reveal();
    dragEdit(view, press, `aim ${whole.name}`, (at, keys) => aimAt(pointWithin(space, at), keys));
  };
  return (
    <div class="mark">
      <svg class="overlay" aria-hidden="true">
        <path class="aim" d={`M${place}L${tip}`} />
        <text x={place[0] + 8} y={place[1] - 9}>
          {name}
        </text>
      </svg>
      <Handle
        view={view}
        kind="aim"
        label={`Aim ${whole.name}`}
        hint="Shift keeps to steps of 15°"
        place={tip}
        target={{ ...whole, name: `aim of ${whole.name}`, value: ahead, set: aimAt }}
        removal={removal}
        onDrag={aim}
      />
      <Handle
        view={view}
        kind="socket"
        target={whole}
        hint={RENAME_HINT}
        removal={removal}
        onDblClick={rename}
      />
      {field}
    </div>
  );
}

/** The degrees from one point to another: whole ones, or with Shift in steps of 15, or with Alt in tenths. */
export function aimOf(from: Point, to: Point, { shiftKey, altKey }: Modifiers): number {
  return roundTo(angleOf(subtract(to, from)), shiftKey ? COARSE_TURN : altKey ? 0.1 : 1);
}

/** A box whose sides at a grip have moved. One that is pulled through itself turns over, and none is empty. */
export function resized(box: readonly number[], grip: Point, move: Point): number[] {
  const [across, down] = [0, 1].map((axis) => {
    const ends = [0, 1].map((end) => box[axis] + end * box[axis + 2] + (grip[axis] === end ? move[axis] : 0));
    return rounded([Math.min(...ends), Math.abs(ends[1] - ends[0])]);
  });
  return [across[0], down[0], across[1] || 1, down[1] || 1];
}

function movable(marks: Marks, field: MarkField, name: string, value: Point): Draggable {
  return {
    name: `${field === "boxes" ? "box" : "socket"} ${name}`,
    value,
    space: marks.space,
    prepare: marks.reveal,
    set: (to) => ({
      edits: marks.changing(field, name, ([x, y, ...rest]) => [
        ...rounded(add([x, y], subtract(to, value))),
        ...rest,
      ]),
      readout: to.join(", "),
    }),
  };
}

/** The field in which a mark is being renamed, if it is, and what opens that. */
function useRenaming(
  { view, marks, name }: MarkProps,
  field: MarkField,
  [left, top]: Point,
): [JSX.Element | false, () => void] {
  const [isOpen, setOpen] = useState(false);
  const noun = field === "boxes" ? "box" : "socket";
  return [
    isOpen && (
      <div class="mark-name" style={px({ left, top })}>
        <NameField
          name={name}
          label={`Name of the ${noun}`}
          onRename={(given) =>
            given && view.handling.edit(view.editor, `rename ${noun}`, marks.renaming(field, name, given))
          }
          onClose={() => setOpen(false)}
        />
      </div>
    ),
    () => setOpen(true),
  ];
}
