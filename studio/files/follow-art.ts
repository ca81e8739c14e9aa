import { batch } from "@preact/signals";
import type { Addins } from "celwork/addin";
import type { StudioState } from "../state/studio-state.js";
import { listed } from "../state/words.js";
import { choose } from "../ui/questions.js";
import { explain, type Server } from "./server.js";
import { hasSidecar, loadSource, sourceFilesOf, withSidecar } from "./source-files.js";
import type { SourceLink } from "./source-link.js";

/** "later" if the user was busy by the time that the art had loaded, and "declined" if they keep the earlier art. */
type Outcome = "followed" | "later" | "declined";

/** Loads the art and its sidecar from disk again, and shows the user's work on them. */
export async function followArt(
  studio: StudioState,
  { server, addins }: { readonly server: Server; readonly addins: Addins },
  link: SourceLink,
  isAtRest = (): boolean => true,
): Promise<Outcome> {
  const { editor } = link;
  const { path = "" } = editor.origin.peek();
  const read = await server.read(path);
  const onDisk = await sourceFilesOf(read.files, read.options);
  // The work in a sidecar that was deleted stays, as unsaved.
  const isDeleted = hasSidecar(link.art.files) && !hasSidecar(onDisk);
  const files = isDeleted ? withSidecar(onDisk, link.art.saved.text) : onDisk;
  const fresh = await loadSource(files, addins).catch((error) => {
    throw explain(error, read);
  });
  if (!isAtRest() || editor.isEditing) {
    return "later";
  }
  const { unheld } = link.record();
  const text = `${path} has changed on disk. Your changes to ${listed(unheld)} cannot be put on the new art. If you keep the earlier art, Save makes a copy of it with all your edits.`;
  const answers = ["Reload without those", "Keep my edits"] as const;
  if (unheld.length > 0 && (await choose(studio, "Changed on disk", text, answers)) !== answers[0]) {
    return "declined";
  }
  const hadHistory = editor.history.done.peek().length > 0;
  const { renames, keepsHistory } = batch(() => {
    const moved = link.moveTo(fresh, files);
    editor.origin.value = { ...editor.origin.peek(), stamp: read.stamp };
    if (isDeleted) editor.savedVersion.value = undefined;
    return moved;
  });
  const count = link.basis.peek().source.misfits.length;
  const sentences = [
    `Reloaded ${path}, which changed on disk.`,
    count === 0
      ? "Your work is on the new art."
      : `${count} of your additions no longer ${count === 1 ? "fits" : "fit"}.`,
    ...[...renames].map(([from, to]) => `“${from}” is now called “${to}”.`),
    ...(isDeleted ? ["Its sidecar is gone, and Save writes that again."] : []),
    ...(hadHistory && !keepsHistory ? ["Earlier steps can no longer be undone."] : []),
  ];
  studio.notices.tell(sentences.join(" "));
  studio.notices.warn(fresh.toData().warnings);
  return "followed";
}
