import {
  ChevronRight,
  Copy,
  type LucideIcon,
  Maximize,
  MoveRight,
  Network,
  SquarePlus,
  Trash2,
  ZoomIn,
  ZoomOut,
} from "lucide-preact";
import { Fragment, type JSX } from "preact";
import { IconButton } from "../../ui/icon-button.js";
import type { GraphEditor } from "../graph-editor.js";
import { BASE } from "../model/words.js";
import type { Command, DiagramCommands } from "./use-diagram-commands.js";

interface DiagramBarProps {
  readonly graphs: GraphEditor;
  readonly commands: DiagramCommands;
}

export function DiagramBar({ graphs, commands }: DiagramBarProps): JSX.Element {
  const { layer = BASE, path } = graphs.selection.value;
  const button = (icon: LucideIcon, { label, keys, disabled, run }: Command): JSX.Element => (
    <IconButton icon={icon} label={label} keys={keys.split(" or ")[0]} disabled={disabled} onClick={run} />
  );
  return (
    <div class="bar">
      <nav class="levels" aria-label="Level">
        {[layer, ...path].map((name, depth) => (
          <Fragment key={depth}>
            {depth > 0 && <ChevronRight size={14} aria-hidden />}
            <button
              type="button"
              class="quiet"
              aria-current={depth === path.length || undefined}
              onClick={() => graphs.select({ path: path.slice(0, depth) })}
            >
              <span class="clipped">{name}</span>
            </button>
          </Fragment>
        ))}
      </nav>
      {button(SquarePlus, commands.add)}
      {button(MoveRight, commands.link)}
      {button(Copy, commands.duplicate)}
      {button(Trash2, commands.remove)}
      <span class="divider" />
      {button(Network, commands.tidy)}
      <span class="divider" />
      {button(ZoomOut, commands.zoomOut)}
      <button
        type="button"
        class="quiet zoom"
        title="Actual size (1)"
        onClick={() => graphs.camera.zoomTo(1)}
      >
        {Math.round(graphs.camera.view.value.zoom * 100)}%
      </button>
      {button(ZoomIn, commands.zoomIn)}
      {button(Maximize, commands.fit)}
    </div>
  );
}
