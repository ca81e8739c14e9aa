import "./shell.css";
import { Fragment, type JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { DropZone } from "../opening/drop-zone.js";
import { Gallery } from "../opening/gallery.js";
import { Model } from "../rig/model.js";
import { RigWorkspace } from "../rig/rig-workspace.js";
import { useStudio } from "../state/context.js";
import { Editor } from "../state/editor.js";
import { NoticeList } from "../ui/notice-list.js";
import { moveInBar } from "../ui/pane-keys.js";
import { Shortcuts, ShortcutsContext } from "../ui/shortcuts.js";
import { TopBar } from "./top-bar.js";
import { Workspace } from "./workspace.js";

export function App(): JSX.Element {
  const studio = useStudio();
  const [shortcuts] = useState(() => new Shortcuts());
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      moveInBar(event);
      studio.attempt(() => shortcuts.handle(event));
    };
    const listening = new AbortController();
    const { signal } = listening;
    window.addEventListener("keydown", onKey, { signal });
    for (const type of ["focusin", "pointerdown"]) {
      window.addEventListener(type, (event) => shortcuts.noteFocus(event), { signal, capture: true });
    }
    return () => listening.abort();
  }, [studio, shortcuts]);
  const work = studio.work.value;
  const dialogs = studio.dialogs.value;
  return (
    <ShortcutsContext.Provider value={shortcuts}>
      <div class="app">
        <TopBar />
        {work === undefined && <Gallery />}
        {work instanceof Editor && <Workspace key={work} editor={work} />}
        {work instanceof Model && <RigWorkspace key={work} model={work} />}
      </div>
      <DropZone />
      {dialogs.map((dialog) => (
        <Fragment key={dialog}>{dialog.content}</Fragment>
      ))}
      {dialogs.length === 0 && <NoticeList />}
    </ShortcutsContext.Provider>
  );
}
