import { useComputed } from "@preact/signals";
import type { Layer } from "celwork";
import type { JSX } from "preact";
import type { Point } from "./camera.js";
import { useGizmo } from "./gizmo.js";
import { Handle } from "./handle.js";
import { centersOf, layerTransformables, valueNow } from "./layer-transform.js";
import { BoxHandles, SocketHandles } from "./mark-handles.js";
import { Marks } from "./marks.js";
import { Outlines } from "./outlines.js";
import { PathHandles } from "./path-handles.js";
import { type PlacedLayer, parentSpaceOf, placedLayerOf, selectedLayers } from "./placed-layers.js";
import type { ViewProps } from "./view-props.js";

/** More of one kind would hide the picture, and make each frame slow. */
const MOST_MARKS = 50;

/** The outlines of the selected layers. One alone, or with frames selected, also has its path, boxes and sockets. */
export function LayerOverlay(view: ViewProps): JSX.Element | null {
  const { editor, camera, settings } = view;
  useGizmo(view, () => layerTransformables(editor));
  const isOtherClip = useComputed(() => editor.clock.overrun.value > 0).value;
  const layers = selectedLayers(editor);
  if (layers.length === 0 || isOtherClip || !settings.handles.value) {
    return null;
  }
  const outlines = layers.flatMap((each) => placedLayerOf(editor, each) ?? []).map(({ outline }) => outline);
  const layer = layers.length === 1 || editor.frame.value ? editor.layer.value : undefined;
  return (
    <>
      <Outlines camera={camera} kind="selected" outlines={outlines} />
      {layer && <LayerHandles key={layer} view={view} layer={layer} />}
    </>
  );
}

function LayerHandles({ view, layer }: { readonly view: ViewProps; readonly layer: Layer }): JSX.Element {
  const { editor } = view;
  const [route, placed] = [layer.get("path"), placedLayerOf(editor, layer)];
  const marks = placed && new Marks(editor, placed);
  const { channel } = editor.selection.value;
  return (
    <>
      {marks
        ?.entries("boxes")
        .slice(0, MOST_MARKS)
        .map(([name, numbers]) => (
          <BoxHandles key={name} view={view} marks={marks} name={name} numbers={numbers} />
        ))}
      {route && <PathHandles view={view} layer={layer} route={route} />}
      {marks
        ?.entries("sockets")
        .slice(0, MOST_MARKS)
        .map(([name, numbers]) => (
          <SocketHandles key={name} view={view} marks={marks} name={name} numbers={numbers} />
        ))}
      {placed && (channel === "rotate" || channel === "scale") && layer.channel(channel).enabled && (
        <CenterHandle view={view} placed={placed} channel={channel} />
      )}
    </>
  );
}

interface CenterProps {
  readonly view: ViewProps;
  readonly placed: PlacedLayer;
  readonly channel: "rotate" | "scale";
}

/** The selected channel's centre: the one point that it leaves where it is. */
function CenterHandle({ view, placed, channel }: CenterProps): JSX.Element | null {
  const { editor } = view;
  const { layer } = placed;
  const value = centersOf(editor.data, placed)[channel];
  const [scaleX, scaleY] = valueNow<Point>(editor, layer, "scale");
  const space =
    channel === "rotate"
      ? parentSpaceOf(editor, layer)?.translate(...valueNow<Point>(editor, layer, "path"))
      : placed.space.scale(1 / (scaleX || 1), 1 / (scaleY || 1), 1, ...value);
  const name = channel === "rotate" ? "rotation centre" : "scale centre";
  const set = (center: Point) => ({
    edits: () => layer.channel(channel).update({ center: [...center] }),
    readout: center.join(", "),
  });
  return space ? <Handle view={view} kind={channel} target={{ name, value, space, set }} /> : null;
}
