import "./clip-list.css";
import { Copy, FileCog, Pencil, Plus, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { clamp } from "../state/clamp.js";
import { useStudio } from "../state/context.js";
import type { Editor, Edits } from "../state/editor.js";
import { lossToGraphs } from "../states/model/clip-uses.js";
import { IconButton } from "../ui/icon-button.js";
import { unlessDeclined } from "../ui/questions.js";
import { addClip, clipsLeadingTo, duplicateClip, moveClip, removeClip } from "./clip-edits.js";
import { ClipRows } from "./clip-rows.js";
import { NameField } from "./name-field.js";
import { useClipClipboard } from "./use-clip-clipboard.js";

/** How many rows each key moves the selection by. */
const KEY_STEPS: Readonly<Record<string, number>> = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10 };

export function ClipList({ editor }: { readonly editor: Editor }): JSX.Element {
  const studio = useStudio();
  const [filter, setFilter] = useState("");
  const [isRenaming, setRenaming] = useState(false);
  const { clips } = editor.version.value.spec;
  const { clip, isFile = false } = editor.selection.value;
  const wanted = filter.trim().toLowerCase();
  const found = [...clips.keys()].filter((index) =>
    [clips[index].name, ...(clips[index].aliases ?? [])].some((name) => name.toLowerCase().includes(wanted)),
  );
  const hasClip = !isFile && found.includes(clip);

  const edit = (label: string, edits: Edits): void => void studio.attempt(() => editor.edit(label, edits));
  useClipClipboard(editor);
  const add = (): void => {
    setFilter("");
    edit("add clip", addClip(clip));
    setRenaming(true);
  };
  const duplicate = (): void => edit("duplicate clip", duplicateClip(clip));
  const remove = (): void => {
    const [first, ...others] = clipsLeadingTo(editor.data, clip);
    const who = `“${first?.name}”${others.length > 0 ? ` and ${others.length} more` : ""}`;
    const asNext =
      first && `“${clips[clip].name}” is the next clip of ${who}, which would have none afterwards.`;
    const loss = [asNext, lossToGraphs(editor.data, clip)].filter(Boolean).join(" ") || undefined;
    unlessDeclined(studio, { title: "Remove the clip?", loss, verb: "Remove" }, () =>
      edit("remove clip", removeClip(clip)),
    );
  };
  const rename = (): void => setRenaming(true);
  const step = (event: KeyboardEvent): void => {
    if (event.key in KEY_STEPS && found.length > 0) {
      event.preventDefault();
      const place = hasClip ? found.indexOf(clip) + KEY_STEPS[event.key] : 0;
      const other = found[clamp(place, 0, found.length - 1)];
      if (event.altKey && hasClip) {
        edit("move clip", moveClip(clip, other));
      } else {
        editor.select({ clip: other });
      }
    }
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const isCopy = (event.ctrlKey || event.metaKey) && event.key === "d";
    const command = isCopy ? duplicate : { Delete: remove, Backspace: remove, F2: rename }[event.key];
    if (command !== undefined && hasClip) {
      event.preventDefault();
      command();
    }
    step(event);
  };
  const field = hasClip && isRenaming && (
    <NameField
      label="Name of the clip"
      name={clips[clip].name}
      onRename={(name) => edit("rename clip", (data) => data.clips.get(clip).set("name", name))}
      onClose={() => setRenaming(false)}
    />
  );
  return (
    <div class="clip-list">
      <div class="bar">
        <h2 class="spacer">Clips</h2>
        <IconButton icon={Plus} label="Add clip" onClick={add} />
        <IconButton
          icon={Copy}
          label="Duplicate clip"
          keys="Ctrl+D"
          disabled={!hasClip}
          onClick={duplicate}
        />
        <IconButton icon={Pencil} label="Rename clip" keys="F2" disabled={!hasClip} onClick={rename} />
        <IconButton icon={Trash2} label="Remove clip" keys="Delete" disabled={!hasClip} onClick={remove} />
      </div>
      <button
        type="button"
        class="quiet file-entry"
        title="The file's size, images and sprites"
        aria-pressed={isFile}
        onClick={() => editor.select({ clip, isFile: true })}
      >
        <FileCog size={15} aria-hidden /> File
      </button>
      <input
        type="search"
        aria-label="Filter clips"
        placeholder={clips.length > 1 ? `Filter ${clips.length} clips` : "Filter clips"}
        value={filter}
        onInput={(event) => setFilter(event.currentTarget.value)}
        onKeyDown={step}
      />
      {found.length === 0 && (
        <p class="muted">
          {clips.length === 0 ? "No clips yet. Add one with +." : "No clip has such a name."}
        </p>
      )}
      <ClipRows
        {...{ editor, found, field, onKeyDown }}
        selected={hasClip ? clip : undefined}
        onRename={rename}
      />
    </div>
  );
}
