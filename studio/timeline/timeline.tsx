import "./timeline.css";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { useStudio } from "../state/context.js";
import type { Editor } from "../state/editor.js";
import { px } from "../ui/px.js";
import { Transport } from "../ui/transport.js";
import { stepPlayhead } from "./navigation.js";
import { Sheet } from "./sheet.js";
import { SheetView } from "./sheet-view.js";
import { Tools } from "./tools.js";
import { useSheetKeys } from "./use-sheet-keys.js";

export function Timeline({ editor }: { readonly editor: Editor }): JSX.Element {
  const studio = useStudio();
  const sheet = useMemo(() => new Sheet(editor, studio), [editor, studio]);
  useSheetKeys(sheet);
  return (
    <div class="timeline">
      <div class="bar">
        <Transport clock={editor.clock} onStep={(way) => stepPlayhead(sheet, way)} />
        <span class="spacer" />
        <Tools sheet={sheet} />
      </div>
      <SheetView sheet={sheet} />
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
