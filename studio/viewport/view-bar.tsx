import type { Signal } from "@preact/signals";
import {
  Crosshair,
  Layers2,
  type LucideIcon,
  Maximize,
  MousePointerClick,
  PaintRoller,
  SquareDashed,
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
import { BACKGROUNDS, type ViewSettings } from "./view-settings.js";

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
  ]);
  return (
    <div class="bar">
      {editor.mode.value === "setup" ? <SetupTools editor={editor} /> : <PoseTools editor={editor} />}
      <MeshTools editor={editor} />
      <IconButton icon={ZoomOut} label="Zoom out" keys="-" onClick={() => camera.zoomStep(-1)} />
      <button type="button" class="quiet zoom" title="Actual size (1)" onClick={() => camera.zoomTo(1)}>
        {Math.round(camera.view.value.zoom * 100)}%
      </button>
      <IconButton icon={ZoomIn} label="Zoom in" keys="+" onClick={() => camera.zoomStep(1)} />
      <IconButton icon={Maximize} label="Fit in view" keys="0" onClick={onFit} />
      <span class="divider" />
      {toggle(Layers2, "Onion skin", settings.onionSkin, "O")}
      {toggle(Crosshair, "Handles", settings.handles)}
      <span class="divider" />
      {toggle(PaintRoller, "Dirty rectangles", settings.damage)}
      {toggle(SquareDashed, "Bounds", settings.bounds)}
      {toggle(MousePointerClick, "Hit test", settings.hitTest)}
      <span class="spacer" />
      <select
        aria-label="Background"
        title="Background"
        value={settings.background.value}
        onChange={({ currentTarget }) => {
          settings.background.value = currentTarget.value;
        }}
      >
        {Object.keys(BACKGROUNDS).map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    </div>
  );
}
