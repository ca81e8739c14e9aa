import type { AnimationData, FrameSpec } from "celwork";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../ui/dialog.js";
import { pictureOf } from "./picture.js";
import { Thumbnail } from "./thumbnail.js";

const MOST_SHOWN = 120;

interface PictureDialogProps {
  readonly title: string;
  readonly data: AnimationData;
  onClose(picture?: FrameSpec): void;
}

/** Asks for one of the data's sprites or images. */
export function PictureDialog({ title, data, onClose }: PictureDialogProps): JSX.Element {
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
  return (
    <Dialog title={title} onClose={() => onClose()}>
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
          {all.length === 0 && "There are no images yet. Select File, above the clips, and add one."}
          {all.length > 0 && found.length === 0 && "Nothing has such a name."}
          {found.length > MOST_SHOWN && `${found.length - MOST_SHOWN} more. Type part of a name to find one.`}
        </p>
      </div>
    </Dialog>
  );
}
