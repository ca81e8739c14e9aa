import "./viewport.css";
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { MeshOverlay } from "../mesh/mesh-overlay.js";
import { BoneOverlay } from "../pose/bone-overlay.js";
import { SetupOverlay } from "../setup/setup-overlay.js";
import { useStudio } from "../state/context.js";
import type { Editor } from "../state/editor.js";
import { drag } from "../ui/drag.js";
import { Camera, type Point } from "./camera.js";
import { extendPath, handlesOf } from "./layer-geometry.js";
import { LayerOverlay } from "./layer-overlay.js";
import { dragHandle } from "./move-handle.js";
import { Picture } from "./picture.js";
import { PointerReadout, StageOverlay } from "./stage-overlay.js";
import { ViewBar } from "./view-bar.js";
import { ViewSettings } from "./view-settings.js";

/** A mouse wheel's notch is at least this long; a trackpad sends many shorter ones. */
const NOTCH = 50;
/** A smooth picture blurs when it is magnified. */
const MOST_FIT_ZOOM = { pixelArt: 12, smooth: 3 };
const KEY_PANS: Readonly<Record<string, Point>> = {
  ArrowLeft: [40, 0],
  ArrowRight: [-40, 0],
  ArrowUp: [0, 40],
  ArrowDown: [0, -40],
};

export function Viewport({ editor }: { readonly editor: Editor }): JSX.Element {
  const studio = useStudio();
  const canvas = useRef<HTMLCanvasElement>(null);
  const [camera] = useState(() => new Camera());
  const [settings] = useState(() => new ViewSettings());
  const [picture, setPicture] = useState<Picture>();
  const pointer = useSignal<Point | undefined>(undefined);
  const [clip, layer] = [editor.clip.value, editor.layer.value];
  const fail = (error: unknown): void => studio.notices.fail(error);
  const fit = (): void => {
    const { images } = editor.data;
    const isPixelArt = images.names.some((name) => images.get(name).filter === "nearest");
    if (picture !== undefined) {
      camera.fit(picture.measure(), isPixelArt ? MOST_FIT_ZOOM.pixelArt : MOST_FIT_ZOOM.smooth);
    }
  };

  useLayoutEffect(() => {
    const element = canvas.current;
    if (element === null) {
      return undefined;
    }
    const measure = (): void => camera.resize(element.clientWidth, element.clientHeight);
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    const made = new Picture(element, editor, camera, settings, fail);
    setPicture(made);
    return () => {
      observer.disconnect();
      made.dispose();
    };
  }, [editor]);
  // Clips on one canvas are compared in one view; without a canvas, each may lie anywhere.
  const isUnframed = editor.watch().size === undefined;
  useEffect(fit, [picture, isUnframed && clip, isUnframed && clip?.layers.count === 0]);

  const placeOf = ({ clientX, clientY }: MouseEvent): Point => {
    const box = canvas.current?.getBoundingClientRect();
    return [clientX - (box?.left ?? 0), clientY - (box?.top ?? 0)];
  };
  const onPointerDown = (event: PointerEvent): void => {
    const hit = event.button === 0 ? picture?.layerAt(placeOf(event)) : undefined;
    const selection = editor.selection.peek();
    // A drag on the selected layer moves it. Any other pans, since a backdrop may fill the view.
    if (layer !== undefined && hit === selection.layer) {
      dragHandle(event, handlesOf(editor.data, layer, undefined, undefined)[0], editor, camera, fail);
      return;
    }
    const from = camera.view.peek();
    const isDrawingPath = selection.channel === "path" && hit === undefined;
    drag(event, {
      move: (across, down) => camera.panBy(across, down, from),
      end(hasMoved) {
        if (!hasMoved && event.button === 0 && !isDrawingPath) {
          editor.select({ clip: selection.clip, layer: hit });
        }
      },
    });
  };
  const onDblClick = (event: MouseEvent): void => {
    if (layer !== undefined && editor.selection.peek().channel === "path") {
      studio.attempt(() =>
        editor.edit("add path point", () => extendPath(layer, camera.toClip(placeOf(event)))),
      );
    }
  };
  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    if (Math.abs(event.deltaY) >= NOTCH || event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL) {
      camera.zoomStep(-event.deltaY, placeOf(event));
    } else if (event.ctrlKey) {
      camera.zoomTo(camera.view.peek().zoom * Math.exp(-event.deltaY / 100), placeOf(event));
    } else {
      camera.panBy(-Math.round(event.deltaX), -Math.round(event.deltaY));
    }
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (Object.hasOwn(KEY_PANS, event.key)) {
      event.preventDefault();
      camera.panBy(...KEY_PANS[event.key]);
    }
  };
  const track = (event: PointerEvent): void => {
    pointer.value = event.type === "pointerleave" ? undefined : placeOf(event);
  };

  const overlay = picture && { editor, camera, picture, settings, pointer };
  return (
    <>
      <ViewBar editor={editor} camera={camera} settings={settings} onFit={fit} />
      <div class="view" onWheel={onWheel}>
        <canvas
          ref={canvas}
          tabIndex={0}
          aria-label="The clip at the playhead. The arrow keys pan."
          onPointerDown={onPointerDown}
          onDblClick={onDblClick}
          onKeyDown={onKeyDown}
          onPointerMove={track}
          onPointerLeave={track}
        />
        {overlay && <StageOverlay {...overlay} />}
        {overlay && <BoneOverlay {...overlay} />}
        {overlay && editor.mode.value === "setup" && <SetupOverlay {...overlay} />}
        {overlay && <MeshOverlay {...overlay} />}
        {layer && editor.mode.value === "animate" && settings.handles.value && (
          <LayerOverlay editor={editor} camera={camera} layer={layer} />
        )}
        {overlay && <PointerReadout {...overlay} />}
      </div>
    </>
  );
}
