import "./files.css";
import { Download, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { useStudio } from "../state/context.js";
import type { Editor } from "../state/editor.js";
import { ownPathFor } from "./disk.js";
import { downloadWork } from "./downloads.js";
import { sidecarNameOf } from "./source-files.js";
import { linkOf } from "./source-link.js";

/** Says where Save will write. */
export function SaveTarget({ editor }: { readonly editor: Editor }): JSX.Element {
  const { server } = useStudio().files;
  const [{ name, path }, link] = [editor.origin.value, linkOf(editor)];
  const isOnDisk = server !== undefined && path !== undefined;
  const [text, hint] =
    link && !link.hasOtherBones.value
      ? [
          isOnDisk ? `Saves to ${sidecarNameOf(path)}` : `Save downloads ${sidecarNameOf(name)}`,
          `Your additions go into this sidecar, which is loaded with ${name} and follows its changes. ${name} is never written.`,
        ]
      : [
          isOnDisk
            ? `Saves to ${ownPathFor(path)}`
            : server
              ? "Save asks for a name"
              : "Save downloads a copy",
          link &&
            `A sidecar cannot hold changes to bones or keys, so this is a copy that does not follow ${name}.`,
        ];
  return (
    <p class="save-target muted clipped" title={hint ? `${text}. ${hint}` : text}>
      {text}
    </p>
  );
}

/** Buttons for what must not be overlooked: work that no draft holds, and misfits while their list is out of sight. */
export function SafetyButtons({ editor }: { readonly editor: Editor }): JSX.Element {
  const studio = useStudio();
  const count = editor.mode.value === "states" ? (linkOf(editor)?.basis.value.source.misfits.length ?? 0) : 0;
  return (
    <>
      {studio.files.recovery.keeper?.hasFailed.value && (
        <button
          type="button"
          class="quiet warnings"
          title="No draft can be kept, so a crash would lose your edits"
          onClick={() => studio.attempt(async () => studio.notices.tell(await downloadWork(editor)))}
        >
          <Download size={16} aria-hidden /> Download my work
        </button>
      )}
      {count > 0 && (
        <button type="button" class="quiet warnings" onClick={() => editor.setMode("animate")}>
          <TriangleAlert size={16} aria-hidden /> {count} no longer {count === 1 ? "fits" : "fit"}
        </button>
      )}
    </>
  );
}
