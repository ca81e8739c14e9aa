import { useComputed } from "@preact/signals";
import { LocateFixed, MapPinPlus, SquarePlus } from "lucide-preact";
import type { JSX } from "preact";
import type { Editor } from "../state/editor.js";
import { drag } from "../ui/drag.js";
import { IconButton } from "../ui/icon-button.js";
import { px } from "../ui/px.js";
import { useShortcuts } from "../ui/shortcuts.js";
import type { Point } from "./camera.js";
import { beginEdit, type Follow, type Modifiers } from "./edit-drag.js";
import { distance, pointWithin, subtract } from "./geometry.js";
import { focusHandle } from "./handle.js";
import { layerTransformables, pivotSetter } from "./layer-transform.js";
import { aimOf, resized } from "./mark-handles.js";
import { Marks } from "./marks.js";
import { type PlacedLayer, placedLayerOf } from "./placed-layers.js";
import { Snap } from "./snap.js";
import type { ViewProps } from "./view-props.js";

const TOOLS = {
  pivot: {
    icon: LocateFixed,
    keys: "P",
    label: "Set the pivot",
    hint: "Click where the layer is to turn and scale about.",
  },
  box: {
    icon: SquarePlus,
    keys: "X",
    label: "Draw a box",
    hint: "Drag a box, for the selected frames or the one that shows.",
  },
  socket: {
    icon: MapPinPlus,
    keys: "T",
    label: "Place a socket",
    hint: "Click to place a socket, or drag to aim it too.",
  },
} as const;
type LayerTool = keyof typeof TOOLS;

/** CSS pixels that a drag must go to aim a new socket. */
const LEAST_AIM = 8;

/** The view bar's tools for layers, in a clip that has some. */
export function LayerTools({ editor }: { readonly editor: Editor }): JSX.Element | null {
  return useComputed(() => editor.shownLayers.value.length > 0).value ? (
    <ToolButtons editor={editor} />
  ) : null;
}

function ToolButtons({ editor: { tool } }: { readonly editor: Editor }): JSX.Element {
  const buttons = (Object.keys(TOOLS) as LayerTool[]).map((name) => ({
    ...TOOLS[name],
    pressed: tool.value === name,
    run(): void {
      tool.value = tool.peek() === name ? "select" : name;
    },
  }));
  useShortcuts(buttons);
  return (
    <>
      {buttons.map(({ run, hint: _hint, ...button }) => (
        <IconButton key={button.keys} {...button} onClick={run} />
      ))}
    </>
  );
}

/** Takes the pointer while one of those tools is armed. It works once, on the selected layer or else the one pressed. */
export function LayerToolOverlay(view: ViewProps): JSX.Element | null {
  const tool = view.editor.tool.value;
  return Object.hasOwn(TOOLS, tool) ? <ArmedTool view={view} tool={tool as LayerTool} /> : null;
}

function ArmedTool({ view, tool }: { readonly view: ViewProps; readonly tool: LayerTool }): JSX.Element {
  const { editor, camera, picture, handling } = view;
  const disarm = (): void => {
    editor.tool.value = "select";
  };
  useShortcuts([{ keys: "Escape", label: "Put the tool down", run: disarm }]);
  const press = (event: PointerEvent): void => {
    if (event.button !== 0) {
      return;
    }
    event.preventDefault();
    camera.focus();
    editor.clock.pause();
    const hit = editor.layer.peek() ? undefined : picture.partAt(camera.placeOf(event));
    if (hit?.layer !== undefined) {
      editor.pick([hit]);
    }
    const layer = editor.layer.peek();
    const placed = layer && placedLayerOf(editor, layer);
    if (placed === undefined) {
      handling.notices.tell(
        layer ? "The selected layer does not show at the playhead." : "Select a layer first.",
      );
      return;
    }
    const { label, name, follow } = workOf(view, tool, placed, camera.toClip(camera.placeOf(event)), event);
    const edit = beginEdit(view, label, follow);
    if (tool !== "box") {
      edit.move(event);
    }
    drag(event, {
      move: (_across, _down, moved) => edit.move(moved),
      end(hasMoved) {
        edit.end();
        if (hasMoved || tool !== "box") {
          disarm();
          focusHandle(view, `Move ${tool} ${name}`);
        }
      },
      cancel: edit.cancel,
    });
  };
  const pivot = tool === "pivot" ? layerTransformables(editor).at(-1)?.matrix : undefined;
  const [left, top] = camera.toScreen([pivot?.e ?? 0, pivot?.f ?? 0]);
  return (
    <div class="armed" onPointerDown={press}>
      {pivot && <span class="pivot" style={px({ left, top })} />}
      <p class="view-note">{TOOLS[tool].hint} Escape cancels.</p>
    </div>
  );
}

function workOf(
  view: ViewProps,
  tool: LayerTool,
  placed: PlacedLayer,
  start: Point,
  startKeys: Modifiers,
): { label: string; name?: string; follow: Follow } {
  const marks = new Marks(view.editor, placed);
  const snap = new Snap(view, false);
  const space = tool === "pivot" ? placed.space : marks.space;
  const snapped = (at: Point, { altKey }: Modifiers): Point =>
    snap.point(space, at, [0, 0], { altKey, shiftKey: false });
  if (tool === "pivot") {
    const setPivot = pivotSetter(view.editor, placed);
    const follow: Follow = (at, keys) => {
      const center = snapped(at, keys);
      return { edits: () => setPivot(center), readout: center.join(", ") };
    };
    return { label: "move pivot", follow };
  }
  const field = tool === "box" ? "boxes" : "sockets";
  const [name, from] = [marks.freeName(field, tool), snapped(start, startKeys)];
  const follow: Follow = (at, keys) => {
    if (tool === "box") {
      const box = resized([...from, 0, 0], [1, 1], subtract(snapped(at, keys), from));
      return { edits: marks.adding(field, name, box), readout: box.slice(2).join(" × ") };
    }
    const isAimed = distance(at, start) * view.camera.view.peek().zoom > LEAST_AIM;
    const angle = isAimed ? [aimOf(from, pointWithin(space, at), keys)] : [];
    return {
      edits: marks.adding(field, name, [...from, ...angle]),
      readout: isAimed ? `${angle}°` : from.join(", "),
    };
  };
  return { label: `add ${tool}`, name, follow };
}
