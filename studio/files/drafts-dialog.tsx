import "./files.css";
import type { AnimationData } from "celwork";
import type { Addins } from "celwork/addin";
import { unzipSync } from "fflate";
import { Box, FileQuestion } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Preview } from "../opening/preview.js";
import type { StudioState } from "../state/studio-state.js";
import { capitalised, listed } from "../state/words.js";
import { Dialog } from "../ui/dialog.js";
import { choose } from "../ui/questions.js";
import type { Draft } from "./draft-record.js";
import type { DraftStore } from "./draft-store.js";
import { loadWithImages } from "./editor-draft.js";

interface Context {
  readonly studio: StudioState;
  readonly store: DraftStore;
  readonly addins: Addins;
}

interface DraftsDialogProps extends Context {
  readonly drafts: readonly Draft[];
  onClose(chosen?: Draft): void;
}

const THUMBNAIL = 64;

/** Gives the draft to restore, if any. Those that are not discarded are offered again next time. */
export function offerDrafts(context: Context, drafts: readonly Draft[]): Promise<Draft | undefined> {
  return context.studio.ask<Draft>((close) => <DraftsDialog {...context} drafts={drafts} onClose={close} />);
}

function formatMoment(time: number): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });
}

function describeChanges({ record }: Draft): string | undefined {
  if (record === undefined || !("spec" in record)) {
    return record && "Bake settings";
  }
  return capitalised(listed(record.changes ?? []));
}

function DraftsDialog({ drafts, onClose, ...context }: DraftsDialogProps): JSX.Element {
  const { studio, store } = context;
  const [left, setLeft] = useState(drafts);
  const discard = async (draft: Draft): Promise<void> => {
    const when = draft.record ? ` of ${formatMoment(draft.record.time)}` : "";
    const text = `The unsaved edits to ${draft.title}${when} will be lost for good.`;
    if ((await choose(studio, "Discard this work?", text, ["Discard", "Cancel"])) === "Discard") {
      await store.remove(draft.id);
      setLeft((earlier) => earlier.filter((other) => other !== draft));
    }
  };
  useEffect(() => {
    if (left.length === 0) onClose();
  }, [left]);
  const later = (
    <button type="button" onClick={() => onClose()}>
      Not now
    </button>
  );
  return (
    <Dialog title="Unsaved work" footer={later} onClose={() => onClose()}>
      <p class="question muted">The studio was closed before these edits were saved.</p>
      <ul class="item-list drafts">
        {left.map((draft) => (
          <li key={draft.id} aria-label={draft.title}>
            <DraftPicture {...context} draft={draft} />
            <div>
              <h3 class="clipped">{draft.title}</h3>
              <p>{describeChanges(draft)}</p>
              <p class="muted">{draft.record ? formatMoment(draft.record.time) : draft.problem}</p>
            </div>
            <button type="button" onClick={() => studio.attempt(() => discard(draft))}>
              Discard
            </button>
            <button
              type="button"
              class="primary"
              autofocus
              disabled={draft.record === undefined}
              onClick={() => onClose(draft)}
            >
              Restore
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

/** The clip that was selected, playing. It is made from the draft itself, so keeping one costs nothing more. */
function DraftPicture({
  store,
  addins,
  draft: { id, record },
}: Context & { readonly draft: Draft }): JSX.Element {
  const edits = record && "spec" in record ? record : undefined;
  const [data, setData] = useState<AnimationData>();
  useEffect(() => {
    const read = async (): Promise<void> => {
      if (edits !== undefined) {
        const entries = unzipSync(new Uint8Array(await (await store.bundle(id)).arrayBuffer()));
        setData(await loadWithImages(edits.spec, entries, addins));
      }
    };
    // Restoring says what is wrong with it.
    read().catch(() => undefined);
  }, [id]);
  const clip = edits?.spec.clips[edits.selection.clip]?.name;
  const Icon = record ? Box : FileQuestion;
  return (
    <span class="draft-picture">
      {edits ? (
        <Preview
          data={data}
          width={THUMBNAIL}
          height={THUMBNAIL}
          label={clip ?? "No clip"}
          start={(player) => player.play(clip)}
        />
      ) : (
        <Icon size={24} aria-hidden />
      )}
    </span>
  );
}
