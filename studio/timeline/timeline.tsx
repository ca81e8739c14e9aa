import "./timeline.css";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { CurveGraph } from "../keys/graph.js";
import { useKeyClipboard } from "../keys/key-clipboard.js";
import { KeySheet } from "../keys/key-sheet.js";
import { KeyTools } from "../keys/key-tools.js";
import { KeysView } from "../keys/keys-view.js";
import { useStudio } from "../state/context.js";
import type { Editor } from "../state/editor.js";
import { px } from "../ui/px.js";
import { Tabs } from "../ui/tabs.js";
import { Transport } from "../ui/transport.js";
import { stepPlayhead } from "./navigation.js";
import { Sheet } from "./sheet.js";
import { SheetView } from "./sheet-view.js";
import { Tools } from "./tools.js";
import { useSheetKeys } from "./use-sheet-keys.js";

const VIEWS = { layers: "Layers", keys: "Keys", curves: "Curves" };

export function Timeline({ editor }: { readonly editor: Editor }): JSX.Element {
  const studio = useStudio();
  const sheet = useMemo(() => new Sheet(editor, studio), [editor, studio]);
  const keys = useMemo(() => new KeySheet(sheet), [sheet]);
  const graph = useMemo(() => new CurveGraph(keys), [keys]);
  useSheetKeys(sheet);
  useKeyClipboard(keys);
  const view = sheet.view.value;
  return (
    <div class="timeline">
      <div class="bar">
        <Transport clock={editor.clock} onStep={(way) => stepPlayhead(sheet, way)} />
        <Tabs label="Timeline view" titles={VIEWS} value={view} onChange={(chosen) => keys.show(chosen)} />
        <span class="spacer" />
        {view === "layers" ? <Tools sheet={sheet} /> : <KeyTools graph={graph} />}
      </div>
      {view === "layers" ? <SheetView sheet={sheet} /> : <KeysView graph={graph} />}
      <DragHint sheet={sheet} />
    </div>
  );
}

function DragHint({ sheet }: { readonly sheet: Sheet }): JSX.Element | null {
  const hint = sheet.hint.value;
  return hint === undefined ? null : (
    <span class="drag-hint" style={px({ left: hint.x, top: hint.y })}>
      {hint.text}
    </span>
  );
}
