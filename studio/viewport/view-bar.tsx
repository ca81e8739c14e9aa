import { type Signal, useComputed } from "@preact/signals";
import {
  Crosshair,
  Layers2,
  ListVideo,
  type LucideIcon,
  Magnet,
  Maximize,
  ZoomIn,
  ZoomOut,
} from "lucide-preact";
import type { JSX } from "preact";
import { MeshTools } from "../mesh/mesh-tools.js";
import { PoseTools } from "../pose/pose-tools.js";
import { SetupTools } from "../setup/setup-tools.js";
import type { Editor } from "../state/editor.js";
import { flip } from "../state/flip.js";
import { IconButton } from "../ui/icon-button.js";
import { useShortcuts } from "../ui/shortcuts.js";
import type { Camera } from "./camera.js";
import { LayerTools } from "./layer-tools.js";
import { ViewMenu } from "./view-menu.js";
import type { ViewSettings } from "./view-settings.js";

interface ViewBarProps {
  readonly editor: Editor;
  readonly camera: Camera;
  readonly settings: ViewSettings;
  onFit(): void;
}

export function ViewBar({ editor, camera, settings, onFit }: ViewBarProps): JSX.Element {
  const toggle = (icon: LucideIcon, label: string, setting: Signal<boolean>, keys?: string): JSX.Element => (
    <IconButton icon={icon} label={label} keys={keys} pressed={setting.value} onClick={flip(setting)} />
  );
  useShortcuts([
    { keys: "+ or =", label: "Zoom in", run: () => camera.zoomStep(1) },
    { keys: "-", label: "Zoom out", run: () => camera.zoomStep(-1) },
    { keys: "0", label: "Fit the clip in view", run: onFit },
    { keys: "1", label: "Actual size", run: () => camera.zoomTo(1) },
    { keys: "O", label: "Onion skin", run: flip(settings.onionSkin) },
    { keys: "Shift+S", label: "Snap", run: flip(settings.snap) },
  ]);
  const zoom = useComputed(() => `${Math.round(camera.view.value.zoom * 100)}%`);
  const isAnimating = editor.mode.value === "animate";
  return (
    <div class="bar view-bar">
      {editor.mode.value === "setup" ? <SetupTools editor={editor} /> : <PoseTools editor={editor} />}
      <MeshTools editor={editor} />
      <LayerTools editor={editor} />
      <span class="spacer" />
      {toggle(Magnet, "Snap", settings.snap, "Shift+S; Alt suspends it")}
      {toggle(Crosshair, "Handles", settings.handles)}
      {isAnimating && toggle(Layers2, "Onion skin", settings.onionSkin, "O")}
      {isAnimating && toggle(ListVideo, "Play on into the next clips", settings.playsNext)}
      <span class="divider" />
      <IconButton icon={ZoomOut} label="Zoom out" keys="-" onClick={() => camera.zoomStep(-1)} />
      <button type="button" class="quiet zoom" title="Actual size (1)" onClick={() => camera.zoomTo(1)}>
        {zoom}
      </button>
      <IconButton icon={ZoomIn} label="Zoom in" keys="+" onClick={() => camera.zoomStep(1)} />
      <IconButton icon={Maximize} label="Fit in view" keys="0" onClick={onFit} />
      <ViewMenu settings={settings} />
    </div>
  );
}
