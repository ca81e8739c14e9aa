import "./shell.css";
import { Fragment, type JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { AddinPanels } from "../addins/addin-panels.js";
import { Inspector } from "../inspector/inspector.js";
import { DropZone } from "../opening/drop-zone.js";
import { Gallery } from "../opening/gallery.js";
import { RigWorkspace } from "../rig/rig-workspace.js";
import { useStudio } from "../state/context.js";
import { Editor } from "../state/editor.js";
import { ClipList } from "../timeline/clip-list.js";
import { Timeline } from "../timeline/timeline.js";
import { NoticeList } from "../ui/notice-list.js";
import { Shortcuts, ShortcutsContext } from "../ui/shortcuts.js";
import { Viewport } from "../viewport/viewport.js";
import { Splitter } from "./splitter.js";
import { TopBar } from "./top-bar.js";

export function App(): JSX.Element {
  const studio = useStudio();
  const [shortcuts] = useState(() => new Shortcuts());
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => void studio.attempt(() => shortcuts.handle(event));
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, [studio, shortcuts]);
  const work = studio.work.value;
  const dialogs = studio.dialogs.value;
  return (
    <ShortcutsContext.Provider value={shortcuts}>
      <div class="app">
        <TopBar />
        {work === undefined && <Gallery />}
        {work instanceof Editor && <Workspace key={work} editor={work} />}
        {work !== undefined && "rig" in work && <RigWorkspace key={work} model={work} />}
      </div>
      <DropZone />
      {dialogs.map((dialog) => (
        <Fragment key={dialog}>{dialog.content}</Fragment>
      ))}
      {dialogs.length === 0 && <NoticeList />}
    </ShortcutsContext.Provider>
  );
}

function Workspace({ editor }: { readonly editor: Editor }): JSX.Element {
  return (
    <main class="workspace">
      <nav class="pane left" aria-label="Clips">
        <ClipList editor={editor} />
      </nav>
      <section class="pane middle" aria-label="Viewport">
        <Viewport editor={editor} />
      </section>
      <aside class="pane right" aria-label="Inspector">
        <Inspector editor={editor} />
        <AddinPanels />
      </aside>
      <section class="pane bottom" aria-label="Timeline">
        <Splitter />
        <Timeline editor={editor} />
      </section>
    </main>
  );
}
