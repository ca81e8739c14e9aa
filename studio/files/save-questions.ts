// What Save asks when it cannot write the sidecar or the disk.

import { CelworkError } from "celwork";
import type { LinkedSource } from "celwork/formats";
import { nameIn } from "../state/origin.js";
import type { StudioState } from "../state/studio-state.js";
import { listed } from "../state/words.js";
import { choose } from "../ui/questions.js";
import { ServerGone } from "./server.js";
import type { SourceLink } from "./source-link.js";

/** The sidecar to write. "copy" if it cannot hold the edits, and undefined if the user then cancels. */
export async function sidecarOrCopy(
  studio: StudioState,
  link: SourceLink,
): Promise<LinkedSource | "copy" | undefined> {
  if (link.hasOtherBones.peek()) {
    return "copy";
  }
  const { source, unheld } = link.record();
  if (unheld.length === 0) {
    return source;
  }
  const { name } = link.editor.origin.peek();
  const text = `The sidecar of ${name} cannot hold your changes to ${listed(unheld)}. A copy holds all that you see, but will not follow ${name} when that changes.`;
  const answer = await choose(studio, "Save a copy?", text, ["Cancel", "Save a copy"]);
  return answer === "Save a copy" ? "copy" : undefined;
}

/** Whether the user wants a download of what the disk or the server would not take. Any other failure is thrown. */
export async function wantsDownload(
  studio: StudioState,
  error: unknown,
  what: "work" | "export",
): Promise<boolean> {
  const fault = error instanceof CelworkError && error.code === "io-failed" ? error.faults[0] : undefined;
  if (fault === undefined && !(error instanceof ServerGone)) {
    throw error;
  }
  const name = nameIn((fault?.file ?? "The file").replaceAll("\\", "/"));
  const why = fault ? `${name} ${fault.reason}. No file was changed.` : (error as ServerGone).message;
  const [title, offer] =
    what === "work"
      ? [
          "It cannot be saved to disk",
          "Your work stays open and unsaved. You can download it now, and save again later.",
        ]
      : ["It cannot be exported to disk", "You can download the export instead."];
  return (await choose(studio, title, `${why} ${offer}`, ["Cancel", "Download"])) === "Download";
}
