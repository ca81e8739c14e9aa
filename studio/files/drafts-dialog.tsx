import "./files.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Studio } from "../state/studio.js";
import { Dialog } from "../ui/dialog.js";
import type { Draft, DraftStore } from "./backend.js";

interface DraftsDialogProps {
  readonly drafts: readonly Draft[];
  onDiscard(draft: Draft): void;
  onClose(chosen?: Draft): void;
}

/** Gives the draft to restore, if any. Those that are not discarded are offered again next time. */
export function offerDrafts(
  studio: Studio,
  store: DraftStore,
  drafts: readonly Draft[],
): Promise<Draft | undefined> {
  const newestFirst = drafts.toSorted((one, other) => other.time - one.time);
  const discard = ({ id }: Draft): void => void studio.attempt(() => store.remove(id));
  return studio.ask<Draft>((close) => (
    <DraftsDialog drafts={newestFirst} onDiscard={discard} onClose={close} />
  ));
}

function DraftsDialog({ drafts, onDiscard, onClose }: DraftsDialogProps): JSX.Element {
  const [left, setLeft] = useState(drafts);
  const discard = (draft: Draft): void => {
    onDiscard(draft);
    setLeft(left.filter((other) => other !== draft));
    if (left.length === 1) {
      onClose();
    }
  };
  const later = (
    <button type="button" onClick={() => onClose()}>
      Not now
    </button>
  );
  return (
    <Dialog title="Unsaved work" footer={later} onClose={() => onClose()}>
      <p class="question muted">The studio was closed before these edits were saved.</p>
      <ul class="item-list">
        {left.map((draft) => (
          <li key={draft.id}>
            <div>
              <h3 class="clipped">{draft.origin.path ?? draft.origin.name}</h3>
              <p class="muted">
                {new Date(draft.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}
              </p>
            </div>
            <button type="button" onClick={() => discard(draft)}>
              Discard
            </button>
            <button type="button" class="primary" autofocus onClick={() => onClose(draft)}>
              Restore
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
