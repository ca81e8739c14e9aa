import "./files.css";
import type { Misfit, MisfitPlace } from "celwork/formats";
import { ChevronDown, ChevronRight, Locate, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useStudio } from "../state/context.js";
import type { Editor } from "../state/editor.js";
import { IconButton } from "../ui/icon-button.js";
import { linkOf, type SourceLink } from "./source-link.js";

/** Milliseconds after the last edit at which the list is worked out again, since an edit may mend a misfit. */
const DELAY = 400;
const MOST_SHOWN = 50;

/** What the user has added that does not fit the art as it is now. It stays until each is dealt with. */
export function MisfitList({ editor }: { readonly editor: Editor }): JSX.Element | null {
  const link = linkOf(editor);
  return link?.basis.value.source.misfits.length ? <Misfits link={link} /> : null;
}

function Misfits({ link }: { readonly link: SourceLink }): JSX.Element | null {
  const [basis, version] = [link.basis.value, link.editor.settledVersion.value];
  const [isOpen, setOpen] = useState(true);
  const [latest, setLatest] = useState({ basis, misfits: basis.source.misfits });
  useEffect(() => {
    const timer = setTimeout(() => setLatest({ basis, misfits: link.record().source.misfits }), DELAY);
    return () => clearTimeout(timer);
  }, [link, basis, version]);
  const { misfits } = latest.basis === basis ? latest : basis.source;
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  return misfits.length === 0 ? null : (
    <section class="misfits" aria-label="No longer fits">
      <button type="button" class="quiet" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <Chevron size={14} aria-hidden />
        <TriangleAlert size={14} aria-hidden /> No longer fits the art ({misfits.length})
      </button>
      {isOpen && (
        <ul>
          {misfits.slice(0, MOST_SHOWN).map((misfit, index) => (
            <MisfitRow key={`${index} ${misfit.text}`} link={link} misfit={misfit} />
          ))}
        </ul>
      )}
    </section>
  );
}

function MisfitRow({ link, misfit }: { readonly link: SourceLink; readonly misfit: Misfit }): JSX.Element {
  const studio = useStudio();
  const { editor } = link;
  const settle = (choice: MisfitPlace | "keep" | "drop") => () =>
    studio.attempt(() => link.settle(misfit, choice));
  const target = misfit.needs && targetOf(editor, misfit.needs);
  const clip = editor.watch().clips.find({ name: misfit.clip ?? "" });
  const show = (): void => {
    const layer =
      clip && [...clip.layers].findIndex(({ frames }) => frames.count > (misfit.frame ?? Infinity));
    editor.setMode("animate");
    editor.select({ clip: clip?.index ?? 0, ...(layer !== -1 && { layer, frame: misfit.frame }) });
  };
  return (
    <li>
      <p>{misfit.text}</p>
      <div class="bar">
        {misfit.needs && (
          <button
            type="button"
            class="place"
            disabled={!target}
            title={
              target
                ? `Put it on ${target.words}, which is selected`
                : `Select a ${misfit.needs} to put it on`
            }
            onClick={target && settle(target.place)}
          >
            <span class="clipped">{target ? `Put on ${target.words}` : `Select a ${misfit.needs}…`}</span>
          </button>
        )}
        {misfit.canKeep && (
          <button type="button" onClick={settle("keep")}>
            Keep
          </button>
        )}
        <button type="button" title="Remove it. Undo brings it back." onClick={settle("drop")}>
          Drop
        </button>
        {clip && <IconButton icon={Locate} label={`Go to ${clip.name}`} onClick={show} />}
      </div>
    </li>
  );
}

/** What is selected, if it is of the kind that a misfit needs. */
function targetOf(editor: Editor, needs: Misfit["needs"]): { words: string; place: MisfitPlace } | undefined {
  const [{ layer, frame, bone }, clip] = [editor.selection.value, editor.clip.value?.name];
  const words = { bone, clip, frame: frame === undefined ? undefined : `frame ${frame}` }[needs ?? "clip"];
  return words === undefined ? undefined : { words, place: { clip, layer, frame, bone } };
}
