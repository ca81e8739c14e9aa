import type { JSX } from "preact";
import { AddinPanels } from "../addins/addin-panels.js";
import { MisfitList } from "../files/misfit-list.js";
import { Inspector } from "../inspector/inspector.js";
import { SkeletonPane } from "../pose/skeleton-pane.js";
import { Outline } from "../setup/outline.js";
import type { Editor } from "../state/editor.js";
import { StatesWorkspace } from "../states/states-workspace.js";
import { ClipList } from "../timeline/clip-list.js";
import { Timeline } from "../timeline/timeline.js";
import { Viewport } from "../viewport/viewport.js";
import { Splitter } from "./splitter.js";

/** The panes of an animation that is open. */
export function Workspace({ editor }: { readonly editor: Editor }): JSX.Element {
  const mode = editor.mode.value;
  if (mode === "states") {
    return <StatesWorkspace editor={editor} />;
  }
  return (
    <main class="workspace" data-mode={mode}>
      <nav class="pane left" aria-label={mode === "animate" ? "Clips" : "Skeleton"}>
        {mode === "animate" ? <ClipList editor={editor} /> : <Outline editor={editor} />}
        {mode === "animate" && <SkeletonPane editor={editor} />}
      </nav>
      <section class="pane middle" aria-label="Viewport">
        <Viewport editor={editor} />
      </section>
      {mode === "animate" && (
        <section class="pane bottom" aria-label="Timeline">
          <Splitter />
          <Timeline editor={editor} />
        </section>
      )}
      <aside class="pane right" aria-label="Inspector">
        <MisfitList editor={editor} />
        <Inspector editor={editor} />
        <AddinPanels />
      </aside>
    </main>
  );
}
