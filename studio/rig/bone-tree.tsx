import { Anchor, Box, ChevronDown, ChevronRight } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import { clamp } from "../state/clamp.js";
import { boneRows } from "./bone-rows.js";
import { boneIndex, boneName } from "./bones.js";
import type { RigSession } from "./rig-session.js";

/** Deeper bones are set in no further, so that their names stay in sight. */
const DEEPEST = 14;

export function BoneTree({ session }: { readonly session: RigSession }): JSX.Element {
  const { rig } = session;
  const [filter, setFilter] = useState("");
  const [folded, setFolded] = useState<ReadonlySet<number>>(new Set());
  const id = useId();
  const rows = boneRows(rig, folded, filter.trim());
  const selected = session.bone.value;
  const at = rows.findIndex(({ bone }) => bone === selected);
  const withMesh = new Set(rig.meshes.map(({ bone }) => bone));
  const withSocket = new Set(
    session.fitted.settings.value.sockets?.map((each) =>
      boneIndex(rig, typeof each === "string" ? each : each.bone),
    ),
  );
  useEffect(
    () => document.getElementById(`${id}-${selected}`)?.scrollIntoView({ block: "nearest" }),
    [id, selected],
  );

  const select = (bone: number | undefined): void => session.select(bone);
  const fold = (bone: number): void =>
    setFolded(new Set(folded.has(bone) ? [...folded].filter((other) => other !== bone) : [...folded, bone]));
  const goTo = (row: number): void => select(rows[clamp(row, 0, rows.length - 1)]?.bone);
  const onKeyDown = (event: KeyboardEvent): void => {
    const { bone, hasChildren = false } = rows[at] ?? {};
    const isOpen = hasChildren && !folded.has(bone);
    const parent = rig.bones[bone]?.parent ?? -1;
    const actions: Record<string, (() => void) | undefined> = {
      ArrowUp: () => goTo(at - 1),
      ArrowDown: () => goTo(at + 1),
      Home: () => goTo(0),
      End: () => goTo(Infinity),
      ArrowLeft: () => (isOpen ? fold(bone) : select(parent < 0 ? bone : parent)),
      ArrowRight: () => (hasChildren && !isOpen ? fold(bone) : goTo(isOpen ? at + 1 : at)),
      Escape: () => select(undefined),
    };
    if (actions[event.key] !== undefined) {
      event.preventDefault();
      actions[event.key]?.();
    }
  };
  const onPress = (event: PointerEvent, bone: number): void =>
    event.target instanceof Element && event.target.closest(".fold:has(svg)") ? fold(bone) : select(bone);
  return (
    <section class="rig-bones" aria-label="Bones">
      <div class="bar">
        <h2>Bones</h2>
        <span class="spacer" />
        <input
          type="search"
          aria-label="Filter bones"
          placeholder="Filter"
          value={filter}
          onInput={({ currentTarget }) => setFilter(currentTarget.value)}
        />
      </div>
      <div
        role="tree"
        aria-label="Bones"
        tabIndex={0}
        aria-activedescendant={at < 0 ? undefined : `${id}-${selected}`}
        onKeyDown={onKeyDown}
      >
        {rows.map(({ bone, depth, hasChildren }) => (
          // biome-ignore lint/a11y/useFocusableInteractive: the tree keeps the focus, and names its active row.
          <div
            key={bone}
            id={`${id}-${bone}`}
            role="treeitem"
            aria-level={depth + 1}
            aria-selected={bone === selected}
            aria-expanded={hasChildren ? !folded.has(bone) : undefined}
            style={{ "--depth": Math.min(depth, DEEPEST) }}
            onPointerDown={(event) => onPress(event, bone)}
          >
            <span class="fold muted" aria-hidden>
              {hasChildren && (folded.has(bone) ? <ChevronRight size={14} /> : <ChevronDown size={14} />)}
            </span>
            <span class="clipped">{boneName(rig, bone)}</span>
            {withMesh.has(bone) && <Box size={12} class="muted" aria-hidden />}
            {withSocket.has(bone) && <Anchor size={12} class="muted" aria-hidden />}
          </div>
        ))}
      </div>
      {rows.length === 0 && <p class="rig-empty">No bone has that in its name.</p>}
    </section>
  );
}
