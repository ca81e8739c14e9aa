import "./viewport.css";
import "./handles.css";
import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { MeshOverlay } from "../mesh/mesh-overlay.js";
import { BoneOverlay } from "../pose/bone-overlay.js";
import { PoseOverlay } from "../pose/pose-overlay.js";
import { SetupOverlay } from "../setup/setup-overlay.js";
import { useStudio } from "../state/context.js";
import type { Editor } from "../state/editor.js";
import { drag } from "../ui/drag.js";
import { Camera } from "./camera.js";
import { fitView, framingOf, keepInView } from "./framing.js";
import { Gizmo } from "./gizmo.js";
import { Handling } from "./handling.js";
import { LayerOverlay } from "./layer-overlay.js";
import { LayerToolOverlay } from "./layer-tools.js";
import { NextClips } from "./next-clips.js";
import { HoverOutline, SlotOutlines } from "./outlines.js";
import { extendPath } from "./path-handles.js";
import { pressPicture } from "./picking.js";
import { ViewportPicture } from "./picture.js";
import { SelectKeys } from "./select-keys.js";
import { DragOverlay, PointerReadout, StageOverlay } from "./stage-overlay.js";
import { ViewBar } from "./view-bar.js";
import type { ViewProps } from "./view-props.js";
import { ViewSettings } from "./view-settings.js";

interface KeptView {
  readonly camera: Camera;
  readonly settings: ViewSettings;
  /** What the camera was last fitted to. */
  framing?: readonly unknown[];
}

/** A view outlasts the modes that have no viewport. */
const keptViews = new WeakMap<Editor, KeptView>();

export function Viewport({ editor }: { readonly editor: Editor }): JSX.Element {
  const studio = useStudio();
  const canvas = useRef<HTMLCanvasElement>(null);
  const kept = keptViews.get(editor) ?? { camera: new Camera(), settings: new ViewSettings() };
  keptViews.set(editor, kept);
  const { camera, settings } = kept;
  const handling = useMemo(() => new Handling(studio.notices), [studio]);
  const [view, setView] = useState<ViewProps>();
  const [mode, tool] = [editor.mode.value, editor.tool.value];

  useLayoutEffect(() => {
    const element = canvas.current;
    if (element === null) {
      return undefined;
    }
    const measure = (): void => camera.resize(element.clientWidth, element.clientHeight);
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    camera.element = element;
    measure();
    const picture = new ViewportPicture(element, editor, camera, settings, handling.fail);
    setView({ editor, camera, picture, settings, handling });
    return () => {
      observer.disconnect();
      picture.dispose();
    };
  }, [editor]);
  const framing = useComputed(() => {
    const now = framingOf(editor);
    const isSame =
      now.length === kept.framing?.length && now.every((part, at) => part === kept.framing?.[at]);
    return isSame ? kept.framing : now;
  }).value;
  useEffect(() => {
    if (framing !== kept.framing) {
      kept.framing = framing;
      studio.attempt(() => fitView(editor, camera));
    }
  }, [framing]);

  // Another mode lays the panes out anew, which has not happened yet while this renders.
  const earlier = useMemo(() => ({ view: camera.view.peek(), size: camera.size.peek() }), [mode]);
  useLayoutEffect(() => {
    camera.resize(canvas.current?.clientWidth ?? 0, canvas.current?.clientHeight ?? 0);
    if (camera.size.peek()[1] < earlier.size[1]) {
      studio.attempt(() => keepInView(editor, camera, earlier));
    }
  }, [earlier]);

  const pan = (press: PointerEvent): void => {
    const from = camera.view.peek();
    const area = camera.element?.parentElement;
    press.preventDefault();
    drag(press, {
      move(across, down) {
        area?.classList.add("panning");
        camera.panBy(across, down, from);
      },
      end: () => area?.classList.remove("panning"),
    });
  };
  const onPress = (event: PointerEvent): void => {
    if (view !== undefined && event.button === 0 && tool === "select") {
      studio.attempt(() => pressPicture(view, event));
    }
  };
  const track = (event: PointerEvent): void => {
    handling.pointer.value = event.type === "pointerleave" ? undefined : camera.placeOf(event);
    handling.isHovering.value = event.target === canvas.current && event.buttons === 0;
  };

  return (
    <>
      <ViewBar editor={editor} camera={camera} settings={settings} onFit={() => fitView(editor, camera)} />
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it pans for the canvas and all the handles over that. */}
      <div
        class="view"
        onWheel={(event) => camera.followWheel(event)}
        onPointerDown={(event) => event.button !== 0 && pan(event)}
        onContextMenu={(event) => event.preventDefault()}
        onPointerMove={track}
        onPointerLeave={track}
      >
        <canvas
          ref={canvas}
          tabIndex={0}
          aria-label="The clip at the playhead. The arrow keys move the selection, or else pan."
          onPointerDown={onPress}
          onDblClick={(event) => view && extendPath(view, camera.toClip(camera.placeOf(event)))}
        />
        {view && (
          <>
            <StageOverlay {...view} />
            <HoverOutline {...view} />
            {mode === "animate" && <SlotOutlines {...view} />}
            <Gizmo {...view} />
            <BoneOverlay {...view} />
            {mode === "setup" ? <SetupOverlay {...view} /> : <PoseOverlay {...view} />}
            <MeshOverlay {...view} />
            {mode === "animate" && <LayerOverlay {...view} />}
            <LayerToolOverlay {...view} />
            {mode === "animate" && settings.playsNext.value && <NextClips {...view} />}
            <DragOverlay {...view} />
            <PointerReadout {...view} />
            {tool === "select" && <SelectKeys {...view} />}
          </>
        )}
      </div>
    </>
  );
}
