import "./pose.css";
import { useComputed, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Editor } from "../state/editor.js";
import { drag } from "../ui/drag.js";
import type { Point } from "../viewport/camera.js";
import type { ViewProps } from "../viewport/view-props.js";
import {
  type BoneGrip,
  type BoneShape,
  boneOutline,
  boneShapes,
  circle,
  gripAt,
  hasBody,
  labelPlace,
} from "./bone-shapes.js";

/** Called on a press on a bone, which is selected by then. It may start a `drag`. */
export type BoneDrag = (event: PointerEvent, grip: BoneGrip) => void;

const drags = new WeakMap<Editor, BoneDrag>();
const ROLES = ["plain", "driven", "target"] as const;
/** With more selected, names would hide the picture. */
const MOST_NAMES = 2;

/** Says what a drag on a bone does, for as long as the component shows. */
export function useBoneDrag(editor: Editor, handler: BoneDrag): void {
  useLayoutEffect(() => {
    drags.set(editor, handler);
    return () => void (drags.get(editor) === handler && drags.delete(editor));
  });
}

/** The skeleton's bones over the picture. They are hidden while it plays, and faint while a mesh tool is on. */
export function BoneOverlay(props: ViewProps): JSX.Element | null {
  const { editor, settings } = props;
  const hasBones = useComputed(() => editor.watch().skeleton !== undefined).value;
  return hasBones && settings.handles.value && !editor.clock.isPlaying.value ? <Bones {...props} /> : null;
}

/** All bones of a kind are one path, and the pointer finds them by arithmetic, so hundreds cost little. */
function Bones({ editor, camera }: ViewProps): JSX.Element {
  const hovered = useSignal<BoneGrip | undefined>(undefined);
  const shapes = boneShapes(editor, camera);
  const selected = new Set(editor.parts.value.map(({ bone }) => bone));
  const chosen = shapes.filter(({ name }) => selected.has(name));
  const outlines = ROLES.map((role) => pathOf(shapes.filter((shape) => shape.role === role)));
  const parents = new Set(chosen.map(({ parent }) => parent));
  // These lie over the gizmo, whose handles may be in the same place.
  const chainEnds = chosen.filter(
    (shape) =>
      editor.mode.value === "animate" &&
      shape.role === "plain" &&
      shape.parent !== undefined &&
      selected.has(shape.parent) &&
      !parents.has(shape.name) &&
      hasBody(shape),
  );
  const tool = editor.tool.value;
  // Finding the pointer among the bones anew on each move would slow a drag down.
  const takesPointer = tool === "select" && editor.version.value === editor.settledVersion.value;
  const grip = takesPointer ? hovered.value : undefined;
  const under = shapes.filter(({ name }) => name === grip?.bone);

  const gripOf = (event: PointerEvent): BoneGrip | undefined =>
    gripAt(shapes, camera.placeOf(event), selected);
  const hover = (event: PointerEvent): void => {
    const now = event.type === "pointerleave" ? undefined : gripOf(event);
    if (now?.bone !== grip?.bone || now?.part !== grip?.part) {
      hovered.value = now;
    }
  };
  const press = (event: PointerEvent, pressed = gripOf(event)): void => {
    if (pressed !== undefined && event.button === 0) {
      event.preventDefault();
      camera.focus();
      hovered.value = undefined;
      pressBone(editor, event, pressed);
    }
  };
  return (
    <>
      <svg class="overlay bones" data-tool={tool} aria-hidden="true">
        {ROLES.map((role, index) => (
          <path key={role} class={`bone ${role}`} d={outlines[index]} />
        ))}
        <path class="bone-link" d={linksOf(chosen, shapes)} />
        <path class="bone hovered" d={pathOf(under)} />
        <path class="bone chosen" d={pathOf(chosen)} />
        <path
          class="bone-tip"
          d={chosen.map((shape) => (hasBody(shape) ? circle(shape.tip, 2.5) : "")).join("")}
        />
        {[...new Set([...(chosen.length > MOST_NAMES ? [] : chosen), ...under])].map((shape) => (
          <text key={shape.name} {...labelPlace(shape)}>
            {shape.name}
          </text>
        ))}
        {takesPointer && (
          <path
            class="bone-grips"
            data-bone={grip?.bone}
            data-part={grip?.part}
            d={shapes.map(({ joint, tip }) => `M${joint}L${tip}`).join("")}
            onPointerDown={press}
            onPointerMove={hover}
            onPointerLeave={hover}
          />
        )}
      </svg>
      {tool === "select" && chainEnds.length > 0 && (
        <svg class="overlay chain-tips" aria-hidden="true">
          {chainEnds.map(({ name, tip: [x, y] }) => (
            <circle
              key={name}
              cx={x}
              cy={y}
              r={5}
              onPointerDown={(event) => press(event, { bone: name, part: "tip" })}
            >
              <title>Drag to pose the selected chain</title>
            </circle>
          ))}
        </svg>
      )}
    </>
  );
}

/** Selects a bone and starts its drag. One that is selected already keeps the others, unless it is only clicked. */
function pressBone(editor: Editor, event: PointerEvent, grip: BoneGrip): void {
  const part = { bone: grip.bone };
  if (editor.parts.peek().some(({ bone }) => bone === grip.bone)) {
    drag(event, { move() {}, end: (hasMoved) => hasMoved || editor.pick([part], event), cancel() {} });
  } else {
    editor.pick([part], event);
  }
  drags.get(editor)?.(event, grip);
}

function pathOf(shapes: readonly BoneShape[]): string {
  return shapes.map(boneOutline).join("");
}

/** A line from each bone to its parent's tip. */
function linksOf(chosen: readonly BoneShape[], shapes: readonly BoneShape[]): string {
  const tips = new Map<string | undefined, Point>(shapes.map(({ name, tip }) => [name, tip]));
  return chosen.map(({ parent, joint }) => `M${tips.get(parent) ?? joint}L${joint}`).join("");
}
