import "./picture-dialog.css";
import type { FrameSpec } from "celwork";
import { FolderOpen } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { addImages } from "../state/add-images.js";
import { useStudio } from "../state/context.js";
import type { Editor } from "../state/editor.js";
import { pictureOf } from "../state/pictures.js";
import { Dialog } from "../ui/dialog.js";
import { Thumbnail } from "../ui/thumbnail.js";

const MOST_SHOWN = 120;

interface PictureDialogProps {
  readonly title: string;
  readonly editor: Editor;
  onClose(picture?: FrameSpec): void;
}

/** Asks for one of the data's sprites or images. */
export function PictureDialog({ title, editor, onClose }: PictureDialogProps): JSX.Element {
  const studio = useStudio();
  const data = editor.watch();
  const [filter, setFilter] = useState("");
  const all = [
    ...data.images.names.map((name) => ({ name, kind: "image", frame: { image: name } })),
    ...data.sprites.names.map((name) => ({ name, kind: "sprite", frame: { sprite: name } })),
  ];
  const found = all.filter(({ name }) => name.toLowerCase().includes(filter.trim().toLowerCase()));
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Enter" && found.length > 0) {
      event.preventDefault();
      onClose(found[0].frame);
    }
  };
  const fromDisk = async (): Promise<void> => {
    const names = await addImages(editor);
    // Several stay in the grid, to be chosen from.
    if (names.length === 1) {
      onClose({ image: names[0] });
    }
  };
  const footer = (
    <button
      type="button"
      class={all.length === 0 ? "primary" : undefined}
      autofocus={all.length === 0}
      onClick={() => studio.attempt(fromDisk)}
    >
      <FolderOpen size={16} aria-hidden /> From a file…
    </button>
  );
  if (all.length === 0) {
    return (
      <Dialog title={title} footer={footer} onClose={() => onClose()}>
        <p class="muted">There are no images yet. Choose one from your files.</p>
      </Dialog>
    );
  }
  return (
    <Dialog title={title} footer={footer} onClose={() => onClose()}>
      <div class="picture-choice">
        <input
          type="search"
          aria-label="Filter images and sprites"
          placeholder="Filter images and sprites"
          autofocus
          value={filter}
          onInput={(event) => setFilter(event.currentTarget.value)}
          onKeyDown={onKeyDown}
        />
        <div class="picture-grid">
          {found.slice(0, MOST_SHOWN).map(({ name, kind, frame }) => (
            <button
              key={kind + name}
              type="button"
              title={`The ${kind} ${name}`}
              onClick={() => onClose(frame)}
            >
              <Thumbnail picture={pictureOf(data, frame)} side={64} />
              <span class="clipped">{name}</span>
            </button>
          ))}
        </div>
        <p class="muted">
          {found.length === 0 && "Nothing has such a name."}
          {found.length > MOST_SHOWN && `${found.length - MOST_SHOWN} more. Type part of a name to find one.`}
        </p>
      </div>
    </Dialog>
  );
}
