import type { GraphEditor } from "./graph-editor.js";
import type { LivePreview } from "./live/live.js";

/** What the panes of this mode are given. */
export interface PaneProps {
  readonly graphs: GraphEditor;
  readonly live: LivePreview;
}
