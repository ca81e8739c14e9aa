import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Binding } from "./settings.js";

interface ClipPickerProps extends Binding<readonly string[] | undefined> {
  readonly names: readonly string[];
}

/** Some of the clips, in their own order. Undefined stands for all. */
export function ClipPicker({ names, value = names, onChange }: ClipPickerProps): JSX.Element {
  const [filter, setFilter] = useState("");
  const wanted = filter.trim().toLowerCase();
  const shown = names.filter((name) => name.toLowerCase().includes(wanted));
  const picked = new Set(value);
  const pickedHere = shown.filter((name) => picked.has(name)).length;
  const isAll = pickedHere > 0 && pickedHere === shown.length;
  const set = (some: readonly string[], isPicked: boolean): void => {
    const changed = new Set(some);
    const next = names.filter((name) => (changed.has(name) ? isPicked : picked.has(name)));
    onChange(next.length === names.length ? undefined : next);
  };
  return (
    <fieldset class="clip-picker" aria-label="Clips">
      <input
        type="search"
        aria-label="Filter clips"
        placeholder="Filter clips"
        value={filter}
        onInput={({ currentTarget }) => setFilter(currentTarget.value)}
      />
      <label>
        <input
          type="checkbox"
          checked={isAll}
          indeterminate={!isAll && pickedHere > 0}
          disabled={shown.length === 0}
          onChange={() => set(shown, !isAll)}
        />
        {wanted === "" ? "All clips" : `All ${shown.length} shown`}
        <span class="muted">
          {picked.size} of {names.length}
        </span>
      </label>
      <div>
        {shown.map((name) => (
          <label key={name} title={name}>
            <input
              type="checkbox"
              checked={picked.has(name)}
              onChange={() => set([name], !picked.has(name))}
            />
            <span class="clipped">{name}</span>
          </label>
        ))}
        {shown.length === 0 && <p class="muted">No clip has that in its name.</p>}
      </div>
    </fieldset>
  );
}
