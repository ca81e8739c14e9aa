import { Eye, EyeOff } from "lucide-preact";
import type { JSX } from "preact";
import { IconButton } from "../ui/icon-button.js";
import { meshGroups, setHidden } from "./meshes.js";
import type { RigSession } from "./rig-session.js";

export function MeshList({ session }: { readonly session: RigSession }): JSX.Element {
  const rig = session.fitted.bare.value;
  const groups = [...meshGroups(rig)];
  const row = ([name, meshes]: [string, number[]]): JSX.Element => {
    const isHidden = meshes.every((index) => session.hidden.value.includes(index));
    const toggle = (): void =>
      session.document.edit(`${isHidden ? "show" : "hide"} mesh`, (settings) =>
        setHidden(rig, settings, meshes, !isHidden),
      );
    return (
      <div key={name} class={isHidden ? "muted" : undefined}>
        <IconButton
          icon={isHidden ? EyeOff : Eye}
          label={`${isHidden ? "Show" : "Hide"} ${name}`}
          onClick={toggle}
        />
        <span class="clipped">{name}</span>
      </div>
    );
  };
  return (
    <section aria-label="Meshes">
      <div class="bar">
        <h2>Meshes</h2>
      </div>
      <div class="rig-meshes">{groups.map(row)}</div>
      {groups.length === 0 && <p class="rig-empty">This model has no meshes.</p>}
    </section>
  );
}
