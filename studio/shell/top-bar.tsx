import { Download, FilePlus, FolderOpen, Keyboard, Redo2, Save, TriangleAlert, Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { AddinButtons } from "../addins/addin-buttons.js";
import { ExportDialog } from "../export/export-dialog.js";
import { ExportForm } from "../export/export-form.js";
import { SafetyButtons, SaveTarget } from "../files/save-target.js";
import logo from "../logo.svg";
import { openNew } from "../opening/new-animation.js";
import { BakeButtons } from "../rig/bake-buttons.js";
import { useStudio } from "../state/context.js";
import { Editor } from "../state/editor.js";
import { BrokenGraphButton } from "../states/broken-graph-button.js";
import { IconButton } from "../ui/icon-button.js";
import { focusPane } from "../ui/pane-keys.js";
import { useShortcuts } from "../ui/shortcuts.js";
import { Tabs } from "../ui/tabs.js";
import { HelpDialog } from "./help-dialog.js";

const MODES = { setup: "Set up", animate: "Animate", states: "States" };
/** The bake dialog edits the open model, unless a bake is running. */
const BAKE_FORM = ".job-form.bake:enabled";

export function TopBar(): JSX.Element {
  const studio = useStudio();
  const work = studio.work.value;
  const editor = studio.editor.value;
  const name = work?.origin.value.name;
  const isDirty = work?.isDirty.value === true;
  // Finding the warnings takes a pass over the data, which a drag has no time for.
  void editor?.settledVersion.value;
  const warnings = (work instanceof Editor ? work.data : work)?.warnings ?? [];
  const [toUndo, toRedo] = [work?.history.done.value.at(-1), work?.history.undone.value.at(-1)];

  const open = (): void => void studio.attempt(() => studio.files.chooseAndOpen());
  const save = (asksForName = false): void => {
    commitTyping();
    studio.attempt(() => work && studio.files.save(work, asksForName));
  };
  const exportForm = useMemo(() => editor && new ExportForm(editor, studio.addins.set), [editor, studio]);
  const exportWork = (): void => {
    if (exportForm !== undefined) {
      exportForm.editor.clock.pause();
      exportForm.follow();
      studio.ask((close) => <ExportDialog form={exportForm} onClose={close} />);
    }
  };
  const help = (): void => void studio.ask((close) => <HelpDialog onClose={close} />);
  useShortcuts([
    { keys: "Ctrl+O", label: "Open", whileTyping: true, run: open },
    { keys: "Ctrl+S", label: "Save", whileTyping: true, alsoOver: BAKE_FORM, run: () => save() },
    { keys: "Ctrl+Shift+S", label: "Save as", whileTyping: true, run: () => save(true) },
    { keys: "Ctrl+E", label: "Export", whileTyping: true, run: exportWork },
    { keys: "Ctrl+Z", label: "Undo", alsoOver: BAKE_FORM, run: () => work?.undo() },
    { keys: "Ctrl+Shift+Z or Ctrl+Y", label: "Redo", alsoOver: BAKE_FORM, run: () => work?.redo() },
    { keys: "F6", label: "Go to the next pane", whileTyping: true, run: () => focusPane(1) },
    { keys: "Shift+F6", label: "Go to the pane before", whileTyping: true, run: () => focusPane(-1) },
    { keys: "?", label: "Show this list", run: help },
  ]);
  useEffect(() => {
    document.title = `${name === undefined ? "" : `${isDirty ? "• " : ""}${name} – `}Celwork Studio`;
  }, [name, isDirty]);

  return (
    <header class="top-bar">
      <button
        type="button"
        class="quiet brand"
        title="Back to the gallery"
        onClick={() => studio.attempt(() => studio.files.show(undefined))}
      >
        <img src={logo} alt="" width={20} height={20} />
        Celwork Studio
      </button>
      <span class="divider" />
      <button
        type="button"
        class="quiet"
        title="Start an empty animation"
        onClick={() => studio.attempt(() => openNew(studio))}
      >
        <FilePlus size={16} aria-hidden /> New
      </button>
      <button type="button" class="quiet" title="Open (Ctrl+O)" onClick={open}>
        <FolderOpen size={16} aria-hidden /> Open
      </button>
      <button
        type="button"
        class="quiet"
        title="Save (Ctrl+S), or with Shift, save as"
        disabled={!work}
        onClick={(event) => save(event.shiftKey)}
      >
        <Save size={16} aria-hidden /> Save
      </button>
      <button type="button" class="quiet" title="Export (Ctrl+E)" disabled={!editor} onClick={exportWork}>
        <Download size={16} aria-hidden /> Export
      </button>
      <span class="divider" />
      <IconButton
        icon={Undo2}
        label={`Undo ${toUndo?.label ?? ""}`.trim()}
        keys="Ctrl+Z"
        disabled={!toUndo}
        onClick={() => work?.undo()}
      />
      <IconButton
        icon={Redo2}
        label={`Redo ${toRedo?.label ?? ""}`.trim()}
        keys="Ctrl+Shift+Z"
        disabled={!toRedo}
        onClick={() => work?.redo()}
      />
      {editor && (
        <>
          <span class="divider" />
          <Tabs
            label="Mode"
            titles={MODES}
            value={editor.mode.value}
            onChange={(mode) => editor.setMode(mode)}
          />
        </>
      )}
      <BakeButtons />
      <div class="file-title">
        <h1 class="file-name clipped">
          {name}
          {isDirty && <span class="muted"> · unsaved</span>}
        </h1>
        {editor && <SaveTarget editor={editor} />}
      </div>
      {editor && <SafetyButtons editor={editor} />}
      {editor && <BrokenGraphButton editor={editor} />}
      {warnings.length > 0 && (
        <button type="button" class="quiet warnings" onClick={() => studio.notices.warn(warnings)}>
          <TriangleAlert size={16} aria-hidden /> {warnings.length}{" "}
          {warnings.length === 1 ? "warning" : "warnings"}
        </button>
      )}
      <AddinButtons />
      <IconButton icon={Keyboard} label="Keyboard shortcuts" keys="?" onClick={help} />
    </header>
  );
}

/** A field commits what was typed when it loses the focus. It gets that back, so the keyboard keeps its place. */
function commitTyping(): void {
  const focused = document.activeElement;
  if (focused instanceof HTMLInputElement || focused instanceof HTMLTextAreaElement) {
    focused.blur();
    focused.focus({ preventScroll: true });
  }
}
