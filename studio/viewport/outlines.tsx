import type { JSX } from "preact";
import type { Editor } from "../state/editor.js";
import type { Camera, Point } from "./camera.js";
import { hullOf } from "./geometry.js";
import { placedLayerOf } from "./placed-layers.js";
import type { ViewProps } from "./view-props.js";

interface OutlinesProps {
  readonly camera: Camera;
  readonly kind: "selected" | "hovered-part";
  /** In clip space. */
  readonly outlines: readonly (readonly Point[])[];
}

export function Outlines({ camera, kind, outlines }: OutlinesProps): JSX.Element {
  const closed = (outline: readonly Point[]): string =>
    outline.length > 0 ? `M${outline.map((point) => camera.toScreen(point)).join("L")}Z` : "";
  return (
    <svg class="overlay" aria-hidden="true">
      <path class={kind} d={outlines.map(closed).join("")} />
    </svg>
  );
}

/** What a click would select. */
export function HoverOutline({ editor, camera, picture, handling, settings }: ViewProps): JSX.Element | null {
  const isIdle = editor.tool.value === "select" && !editor.clock.isPlaying.value && !handling.readout.value;
  const at =
    isIdle && settings.handles.value && handling.isHovering.value ? handling.pointer.value : undefined;
  if (at === undefined) {
    return null;
  }
  // The picture may change under a pointer that stands still.
  void editor.showing.value;
  const { layer, slot } = picture.partAt(at) ?? {};
  const placed = layer === undefined ? undefined : placedLayerOf(editor, editor.shownLayers.value[layer]);
  return (
    <Outlines
      camera={camera}
      kind="hovered-part"
      outlines={placed ? [placed.outline] : slotOutlines(editor, [slot])}
    />
  );
}

export function SlotOutlines({ editor, camera, settings }: ViewProps): JSX.Element | null {
  const slots = editor.parts.value.flatMap(({ slot }) => slot ?? []);
  return slots.length > 0 && settings.handles.value && !editor.clock.isPlaying.value ? (
    <Outlines camera={camera} kind="selected" outlines={slotOutlines(editor, slots)} />
  ) : null;
}

function slotOutlines(editor: Editor, names: readonly (string | undefined)[]): Point[][] {
  return (editor.showing.value.slots ?? [])
    .filter(({ name }) => names.includes(name))
    .map(({ vertices }) => hullOf(vertices));
}
