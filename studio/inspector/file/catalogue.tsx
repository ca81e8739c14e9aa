import type { AnimationData, FrameSpec } from "celwork";
import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { pictureOf, sizeOf } from "../../state/pictures.js";
import { Thumbnail } from "../../ui/thumbnail.js";
import { Rows } from "../parts/rows.js";

interface CatalogueProps {
  readonly data: AnimationData;
  /** In the plural. */
  readonly noun: string;
  readonly names: readonly string[];
  readonly chosen: string;
  frameOf(name: string): FrameSpec;
  onChoose(name: string): void;
}

const MOST_WITHOUT_SEARCH = 6;

/** Pictures to choose one from. It holds a page of them, however many there are. */
export function Catalogue({ data, noun, names, chosen, frameOf, onChoose }: CatalogueProps): JSX.Element {
  const group = useId();
  const element = useRef<HTMLDivElement>(null);
  const [search, setSearch] = useState("");
  const wanted = search.trim().toLowerCase();
  const found = wanted === "" ? names : names.filter((name) => name.toLowerCase().includes(wanted));
  useLayoutEffect(() => {
    if (chosen !== names[0]) {
      element.current?.querySelector("label:has(:checked)")?.scrollIntoView({ block: "nearest" });
    }
  }, [chosen]);
  const row = (index: number): JSX.Element => {
    const name = found[index];
    const picture = pictureOf(data, frameOf(name));
    return (
      <label title={name} class="pick-row">
        <input
          type="radio"
          name={group}
          aria-label={name}
          checked={name === chosen}
          onChange={() => onChoose(name)}
        />
        <Thumbnail picture={picture} side={26} />
        <span class="clipped">{name}</span>
        <span class="spacer" />
        <span class="note">{sizeOf(data, picture.sprite).join(" × ")}</span>
      </label>
    );
  };
  return (
    <div ref={element} class="catalogue" data-field={noun}>
      {(names.length > MOST_WITHOUT_SEARCH || search !== "") && (
        <input
          type="search"
          aria-label={`Find ${noun}`}
          placeholder={`Find ${noun}`}
          value={search}
          onInput={({ currentTarget }) => setSearch(currentTarget.value)}
        />
      )}
      <Rows
        key={wanted}
        count={found.length}
        noun={noun}
        wanted={Math.max(found.indexOf(chosen), 0)}
        row={row}
      />
      {found.length === 0 && <p class="note">No name holds that.</p>}
    </div>
  );
}
