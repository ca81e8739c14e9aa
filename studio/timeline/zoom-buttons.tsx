import { ZoomIn, ZoomOut } from "lucide-preact";
import type { JSX } from "preact";
import { IconButton } from "../ui/icon-button.js";
import type { Sheet } from "./sheet.js";

const STEP = 1.6;

/** They zoom about the playhead. */
export function ZoomButtons({ sheet: { axis, editor } }: { readonly sheet: Sheet }): JSX.Element {
  const zoom = (factor: number) => (): void => axis.zoom(factor, editor.clock.time.peek());
  return (
    <>
      <IconButton icon={ZoomOut} label="Zoom the timeline out" keys="Ctrl+wheel" onClick={zoom(1 / STEP)} />
      <IconButton icon={ZoomIn} label="Zoom the timeline in" keys="Ctrl+wheel" onClick={zoom(STEP)} />
    </>
  );
}
