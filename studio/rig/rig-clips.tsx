import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { RigSession } from "./rig-session.js";

export function RigClips({ session }: { readonly session: RigSession }): JSX.Element {
  const [filter, setFilter] = useState("");
  const { clips } = session.rig;
  const matching = clips.filter(({ name }) => name.toLowerCase().includes(filter.trim().toLowerCase()));
  const row = (name: string | undefined, note?: string): JSX.Element => (
    <label key={name} class="pick-row" title={name}>
      <input
        type="radio"
        name="clip"
        aria-label={name ?? "Rest pose"}
        checked={session.clip.value === name}
        onChange={() => session.show(name)}
      />
      {name === undefined ? <span class="muted">Rest pose</span> : <span class="clipped">{name}</span>}
      <small class="muted">{note}</small>
    </label>
  );
  return (
    <>
      <div class="bar">
        <h2>Clips</h2>
        <span class="spacer" />
        <span class="muted">{clips.length}</span>
      </div>
      <input
        type="search"
        class="rig-filter"
        aria-label="Filter clips"
        placeholder="Filter"
        value={filter}
        onInput={({ currentTarget }) => setFilter(currentTarget.value)}
      />
      <div class="rig-clips" role="radiogroup" aria-label="Clip">
        {filter === "" && row(undefined)}
        {matching.map(({ name, duration }) => row(name, `${(duration / 1000).toFixed(2)} s`))}
        {matching.length === 0 && (
          <p class="rig-empty">
            {clips.length > 0 ? "No clip has that in its name." : "This model has no clips."}
          </p>
        )}
      </div>
    </>
  );
}
