import type { JSX } from "preact";
import type { Binding } from "./settings.js";

interface ClipPickerProps extends Binding<readonly string[] | undefined> {
  readonly names: readonly string[];
}

/** Some of the clips, in their own order. Undefined stands for all. */
export function ClipPicker({ names, value = names, onChange }: ClipPickerProps): JSX.Element {
  const picked = new Set(value);
  const isAll = picked.size === names.length;
  const toggle = (toggled: string): void => {
    const next = names.filter((name) => picked.has(name) !== (name === toggled));
    onChange(next.length === names.length ? undefined : next);
  };
  return (
    <fieldset class="clip-picker" aria-label="Clips">
      <label>
        <input
          type="checkbox"
          checked={isAll}
          indeterminate={!isAll && picked.size > 0}
          onChange={() => onChange(isAll ? [] : undefined)}
        />
        All clips
        <span class="muted">
          {picked.size} of {names.length}
        </span>
      </label>
      <div>
        {names.map((name) => (
          <label key={name} title={name}>
            <input type="checkbox" checked={picked.has(name)} onChange={() => toggle(name)} />
            <span class="clipped">{name}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
