import "./pose.css";
import { useComputed } from "@preact/signals";
import { DiamondPlus, IterationCw, PersonStanding } from "lucide-preact";
import type { JSX } from "preact";
import { useStudio } from "../state/context.js";
import type { Editor } from "../state/editor.js";
import { flip } from "../state/flip.js";
import { useClipboard } from "../ui/clipboard.js";
import { IconButton } from "../ui/icon-button.js";
import { useShortcuts } from "../ui/shortcuts.js";
import { copyablePose } from "./pose-clipboard.js";
import { closeLoop, keySelection, resetPose } from "./pose-commands.js";

/** The view bar's buttons for setting keys. */
export function PoseTools({ editor }: { readonly editor: Editor }): JSX.Element {
  const studio = useStudio();
  const hasSkeleton = useComputed(() => editor.watch().skeleton !== undefined).value;
  const hasKeys = useComputed(() => {
    editor.watch();
    const { duration, repeat, events, ...keys } = editor.clip.value?.get("timeline") ?? {};
    return Object.keys(keys).length > 0;
  }).value;
  const isOn = editor.autoKey.value;
  const key = (): void => void studio.attempt(() => keySelection(editor));
  const loop = (): void =>
    studio.notices.tell(
      closeLoop(editor) ? "The clip now ends in its first pose." : "The clip ends in its first pose already.",
    );
  useClipboard(copyablePose(editor, studio.notices));
  useShortcuts([
    { keys: "A", label: "Auto-key", run: flip(editor.autoKey) },
    { keys: "K", label: "Key the selection at the playhead", run: key },
  ]);
  return (
    <>
      <button
        type="button"
        class="quiet auto-key"
        aria-pressed={isOn}
        title={`Auto-key (A) is ${isOn ? "on: a change sets a key at the playhead" : "off: a change applies to the whole clip"}`}
        onClick={flip(editor.autoKey)}
      >
        Auto-key
      </button>
      <IconButton icon={DiamondPlus} label="Key the selection" keys="K" onClick={key} />
      {hasSkeleton && (
        <>
          <IconButton
            icon={PersonStanding}
            label="Reset the selection, or all, to the set-up pose"
            disabled={!hasKeys}
            onClick={() => studio.attempt(() => resetPose(editor))}
          />
          <IconButton
            icon={IterationCw}
            label="Close the loop: end in the first pose"
            disabled={!hasKeys}
            onClick={() => studio.attempt(loop)}
          />
        </>
      )}
      <span class="divider" />
    </>
  );
}
