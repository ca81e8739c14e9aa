import "./files.css";
import type { JSX } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { stemOf, withoutEnding } from "../state/origin.js";
import type { StudioState } from "../state/studio-state.js";
import { Dialog } from "../ui/dialog.js";

export const OWN_EXTENSION = /\.(cel\.json|celz)$/i;

interface NameRequest {
  /** A name or a path, whose extension is dropped. */
  readonly suggestion: string;
  /** What each extension gives. The first is the default. */
  readonly formats: Readonly<Record<string, string>>;
  /** Says where the file goes. */
  readonly hint: string;
}

/** Gives a name with one of our extensions. */
export function askForName(studio: StudioState, request: NameRequest): Promise<string | undefined> {
  return studio.ask<string>((close) => <NameDialog {...request} onClose={close} />);
}

function NameDialog({
  suggestion,
  formats,
  hint,
  onClose,
}: NameRequest & { onClose(name?: string): void }): JSX.Element {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [stem, setStem] = useState(stemOf(suggestion));
  const [extension, setExtension] = useState(Object.keys(formats)[0]);
  useEffect(() => input.current?.select(), []);
  // Windows writes its paths with backslashes.
  const typed = stem.trim().replaceAll("\\", "/");
  const submit = (event: Event): void => {
    event.preventDefault();
    const isWhole = Object.keys(formats).some((each) => typed.toLowerCase().endsWith(each));
    onClose(isWhole ? typed : withoutEnding(typed, extension) + extension);
  };
  const footer = (
    <>
      <button type="button" onClick={() => onClose()}>
        Cancel
      </button>
      <button type="submit" form={id} class="primary" disabled={typed === ""}>
        Save
      </button>
    </>
  );
  return (
    <Dialog title="Save as" footer={footer} onClose={() => onClose()}>
      <form id={id} class="name-form" onSubmit={submit}>
        <label for={`${id}-name`}>Name</label>
        <input
          ref={input}
          id={`${id}-name`}
          type="text"
          autofocus
          spellcheck={false}
          value={stem}
          onInput={(event) => setStem(event.currentTarget.value)}
        />
        <label for={`${id}-format`}>Format</label>
        <select
          id={`${id}-format`}
          value={extension}
          onChange={(event) => setExtension(event.currentTarget.value)}
        >
          {Object.entries(formats).map(([each, description]) => (
            <option key={each} value={each}>
              {each}, {description}
            </option>
          ))}
        </select>
        <p class="muted">{hint}</p>
      </form>
    </Dialog>
  );
}
