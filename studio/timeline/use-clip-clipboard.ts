import type { ClipSpec } from "celwork";
import { artOf, type CarriedArt, takeArt } from "../state/carried-art.js";
import type { Editor } from "../state/editor.js";
import { useClipboard } from "../ui/clipboard.js";
import { insertClip } from "./clip-edits.js";

/** Copy and paste of the selected clip, while its list has the focus. */
export function useClipClipboard(editor: Editor): void {
  useClipboard<{ clip: ClipSpec; art: CarriedArt }>({
    kind: "clip",
    copy() {
      const clip = document.activeElement?.closest(".clip-list") ? editor.clip.peek()?.toJSON() : undefined;
      const frames = clip?.layers.flatMap((layer) => layer.frames) ?? [];
      return clip && { clip, art: artOf(editor.data, frames) };
    },
    paste: ({ clip, art }) =>
      editor.edit("paste clip", (data) => {
        const rename = takeArt(data, art);
        const layers = clip.layers.map((layer) => ({ ...layer, frames: layer.frames.map(rename) }));
        return insertClip(data, { ...clip, layers }, editor.selection.peek().clip);
      }),
  });
}
