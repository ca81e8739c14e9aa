import "./mesh.css";
import type { JSX } from "preact";
import { boneOutline, gripAt, labelPlace } from "../pose/bone-shapes.js";
import { useStudio } from "../state/context.js";
import type { Editor } from "../state/editor.js";
import type { ViewProps } from "../viewport/view-props.js";
import { editingOf } from "./editing.js";
import { HeatMap } from "./heat-map.js";
import { useMeshKeys } from "./mesh-keys.js";
import { isMeshTool } from "./mesh-tools.js";
import { addVertexAt, pickableBones, press, vertexAt } from "./pointer.js";
import { Wireframe } from "./wireframe.js";

/** The mesh and the weights tools. With another, set-up mode only outlines the shape that is selected. */
export function MeshOverlay(view: ViewProps): JSX.Element | null {
  const { editor, settings } = view;
  if (isMeshTool(editor.tool.value)) {
    return <ToolOverlay {...view} />;
  }
  const shape = editor.mode.value === "setup" && settings.handles.value && editingOf(editor).shape.value;
  return shape ? <Wireframe {...view} shape={shape} look="faint" /> : null;
}

function ToolOverlay(view: ViewProps): JSX.Element {
  const { editor, settings } = view;
  const shape = editingOf(editor).shape.value;
  const isShown = shape !== undefined && settings.handles.value;
  const takesVertices = editor.tool.value === "mesh" || editingOf(editor).mode.value === "select";
  useMeshKeys(view);
  return (
    <>
      {isShown && editor.tool.value === "weights" && <HeatMap {...view} />}
      {isShown && <Wireframe {...view} shape={shape} look={takesVertices ? "handles" : "plain"} />}
      <Surface {...view} />
      <p class="mesh-hint">{hintOf(editor)}</p>
    </>
  );
}

/** Takes the pointer, and shows what it is over. */
function Surface(view: ViewProps): JSX.Element {
  const { editor, camera, handling } = view;
  const studio = useStudio();
  const editing = editingOf(editor);
  const [shape, at] = [editing.shape.value, handling.pointer.value];
  const mode = shape && (editor.tool.value === "mesh" ? "move" : editing.mode.value);
  const takesVertices = mode === "move" || mode === "select";
  const vertex = at && takesVertices ? vertexAt(view, at) : undefined;
  const bones = mode === undefined || mode === "move" ? [] : pickableBones(view);
  const isBrush = mode !== undefined && mode !== "bind" && !takesVertices;
  const hovered = at && !isBrush && vertex === undefined ? gripAt(bones, at)?.bone : undefined;
  const [x, y] = vertex === undefined ? (at ?? []) : camera.toScreen(editing.positions.value[vertex]);
  const isOver = vertex !== undefined || hovered !== undefined;
  const onPointerDown = (event: PointerEvent): void => {
    if (event.button === 0) {
      event.preventDefault();
      camera.focus();
      studio.attempt(() => press(view, event));
    }
  };
  const onDblClick = (event: MouseEvent): void => {
    if (mode === "move" && editor.mode.peek() === "setup") {
      studio.attempt(() => addVertexAt(view, camera.placeOf(event)));
    }
  };
  return (
    <svg
      class="overlay mesh-surface"
      aria-hidden="true"
      style={{ cursor: isBrush ? "crosshair" : isOver ? (mode === "move" ? "move" : "pointer") : undefined }}
      onPointerDown={onPointerDown}
      onDblClick={onDblClick}
    >
      {bones.map((bone) => {
        const { name } = bone;
        const state = name === editing.bone.value ? "chosen" : shape?.bones.includes(name) ? "bound" : "free";
        return (
          <g key={name} class={name === hovered ? `${state} hovered` : state} data-bone={name}>
            <path d={boneOutline(bone)} />
            {(state === "chosen" || name === hovered) && <text {...labelPlace(bone)}>{name}</text>}
          </g>
        );
      })}
      {at && (isBrush || vertex !== undefined) && (
        <circle class="brush" cx={x} cy={y} r={isBrush ? editing.brushSize.value / 2 : 7} />
      )}
    </svg>
  );
}

function hintOf(editor: Editor): string {
  const { spec, shape, mode, selected } = editingOf(editor);
  if (shape.value === undefined) {
    return spec.value?.type === "picture"
      ? "Choose Trace to make this picture a mesh."
      : "Click a picture to work on it.";
  }
  if (editor.tool.value === "mesh") {
    if (editor.mode.value === "setup") {
      return "Drag vertices, or a box round them. Double-click adds one, and Delete removes it.";
    }
    return `Drag vertices to ${editor.autoKey.value ? "key their shape at the playhead" : "reshape the whole clip"}. R turns them, and S scales them.`;
  }
  if (mode.value === "bind") {
    return "Click a bone to bind it, and again to let it go.";
  }
  if (mode.value === "select") {
    return "Select vertices, and type their weights beside the bones.";
  }
  return `Drag to paint${selected.value.size > 0 ? " the selected vertices" : ""}. Ctrl+click chooses a bone. [ and ] size the brush.`;
}
