import "./setup.css";
import { ImagePlus } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { useBoneDrag } from "../pose/bone-overlay.js";
import { boneOutline, boneShapes, circle, gripAt, hasBody } from "../pose/bone-shapes.js";
import { useStudio } from "../state/context.js";
import type { Point } from "../viewport/camera.js";
import { clickOrDrag } from "../viewport/edit-drag.js";
import { useGizmo } from "../viewport/gizmo.js";
import { dragTransform } from "../viewport/transform.js";
import type { ViewProps } from "../viewport/view-props.js";
import { dragTip, drawBone, tipNear } from "./bone-drags.js";
import { SetupCommands } from "./commands.js";
import { quoted } from "./parts.js";
import { type BoneRequest, SetupState } from "./setup-state.js";
import { ShapeOverlay } from "./shape-overlay.js";
import { selectedTransformables } from "./transformables.js";

/** All that the pointer does to a skeleton in set-up mode. */
export function SetupOverlay(view: ViewProps): JSX.Element {
  const { editor, camera, settings } = view;
  const state = SetupState.of(editor);
  state.camera = camera;
  useGizmo(view, () => selectedTransformables(editor));
  useBoneDrag(editor, (press, { bone, part }) =>
    part === "tip"
      ? dragTip(view, press, bone)
      : dragTransform(view, press, part === "joint" ? "move" : "turn"),
  );
  const [request, tool] = [state.request.value, editor.tool.value];
  const { bones = [], slots = [] } = editor.version.value.spec.skeleton ?? {};
  return (
    <>
      {settings.handles.value && <ShapeOverlay {...view} />}
      {settings.handles.value && tool === "select" && !request && <TipHandle {...view} />}
      {request ? <BonePicker view={view} request={request} /> : tool === "bone" && <BoneTool {...view} />}
      {tool === "select" && bones.length < 2 && slots.length === 0 && <EmptyHint {...view} />}
      {tool === "select" && bones.length === 1 && slots.length > 0 && !request && (
        <p class="setup-hint">
          Drag the pictures into place, and stack them with <kbd>[</kbd> and <kbd>]</kbd>. Then draw bones
          with <kbd>B</kbd>.
        </p>
      )}
    </>
  );
}

/** The selected bone's tip, above any handle of the gizmo that falls on it. */
function TipHandle(view: ViewProps): JSX.Element | null {
  const { editor, camera } = view;
  const { bone } = editor.selection.value;
  const shape = bone === undefined ? undefined : boneShapes(editor, camera).find(({ name }) => name === bone);
  if (shape === undefined || !hasBody(shape)) {
    return null;
  }
  const onPress = (press: PointerEvent): void => {
    if (press.button === 0) {
      press.preventDefault();
      camera.focus();
      // A click goes to a bone that starts here.
      const pick = (): void =>
        editor.pick(
          [{ bone: gripAt(boneShapes(editor, camera), camera.placeOf(press))?.bone ?? bone }],
          press,
        );
      clickOrDrag(press, pick, () => dragTip(view, press, shape.name));
    }
  };
  return (
    <svg class="overlay setup-tip" aria-hidden="true">
      <path d={circle(shape.tip, 4)} onPointerDown={onPress}>
        <title>Length and angle. Shift keeps to steps of 15°</title>
      </path>
    </svg>
  );
}

function EmptyHint({ editor }: ViewProps): JSX.Element {
  const commands = new SetupCommands(useStudio(), editor);
  return (
    <div class="setup-empty">
      <h2>Build a skeleton</h2>
      <p class="muted">
        Drop a character's parts here, as loose pictures or as a Photoshop file. Then press <kbd>B</kbd> and
        draw a bone over each part.
      </p>
      <button type="button" class="primary" onClick={() => commands.choosePictures()}>
        <ImagePlus size={16} aria-hidden /> Add pictures…
      </button>
    </div>
  );
}

function BoneTool(view: ViewProps): JSX.Element {
  const { editor, camera, handling } = view;
  const studio = useStudio();
  const pointer = handling.pointer.value;
  const isDrawing = handling.readout.value !== undefined;
  const snapped = pointer && !isDrawing ? tipNear(view, pointer) : undefined;
  const parent = snapped?.name ?? editor.selection.value.bone ?? editor.watch().skeleton?.bones.get(0).name;
  const onPress = (press: PointerEvent): void => {
    if (press.button === 0) {
      press.preventDefault();
      camera.focus();
      studio.attempt(() => drawBone(view, press));
    }
  };
  return (
    <>
      <svg class="overlay setup-tool" aria-hidden="true" onPointerDown={onPress}>
        {snapped && <path class="snap" d={circle(snapped.tip, 7)} />}
      </svg>
      <p class="setup-hint" hidden={isDrawing}>
        Drag from joint to tip for a child of <b>{parent ?? "root"}</b>. Click a bone to go on from it.{" "}
        <kbd>Esc</kbd> ends.
      </p>
    </>
  );
}

/** A click on a picture stands for its bone. */
function BonePicker({
  view,
  request,
}: {
  readonly view: ViewProps;
  readonly request: BoneRequest;
}): JSX.Element {
  const { editor, camera, picture, handling } = view;
  const state = SetupState.of(editor);
  const shapes = boneShapes(editor, camera);
  const boneAt = (at: Point): string | undefined => {
    const bone = gripAt(shapes, at)?.bone;
    const slot = bone === undefined ? picture.partAt(at)?.slot : undefined;
    return slot === undefined ? bone : editor.data.skeleton?.slots.get(slot).get("bone");
  };
  const pointer = handling.pointer.value;
  const name = pointer && boneAt(pointer);
  const hovered = shapes.find((shape) => shape.name === name);
  // It was made for what was selected then.
  useEffect(() => {
    const selection = editor.selection.peek();
    const stop = editor.selection.subscribe((now) => {
      if (now !== selection) state.request.value = undefined;
    });
    return () => {
      stop();
      if (state.request.peek() === request) state.request.value = undefined;
    };
  }, [request]);
  const onPress = (press: PointerEvent): void => {
    const bone = press.button === 0 ? boneAt(camera.placeOf(press)) : undefined;
    if (bone !== undefined) {
      state.request.value = undefined;
      request.take(bone);
    }
  };
  return (
    <>
      <svg class="overlay setup-tool" aria-hidden="true" onPointerDown={onPress}>
        {hovered && <path class="snap" d={boneOutline(hovered)} />}
      </svg>
      <p class="setup-hint">
        {request.prompt}
        {hovered ? `: ${quoted(hovered.name)}` : ""}. <kbd>Esc</kbd> cancels.
      </p>
    </>
  );
}
