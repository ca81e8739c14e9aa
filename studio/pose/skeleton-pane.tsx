import "./pose.css";
import { useComputed } from "@preact/signals";
import { Bone, Link2, Shirt } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { wornSkins } from "../setup/parts.js";
import { Tree } from "../setup/tree.js";
import { boneRows, constraintRows, skinRows } from "../setup/tree-rows.js";
import type { Editor } from "../state/editor.js";
import type { Part } from "../state/selection.js";
import { IconButton } from "../ui/icon-button.js";

const LISTS = { Bones: Bone, Constraints: Link2, Skins: Shirt };

/** Under the clips: the parts that can be posed, and the skins that the viewport shows. */
export function SkeletonPane({ editor }: { readonly editor: Editor }): JSX.Element | null {
  const [list, setList] = useState("Bones");
  const skeleton = useComputed(() => editor.version.value.spec.skeleton).value;
  const wornText = useComputed(() => JSON.stringify(wornSkins(editor))).value;
  if (skeleton === undefined) {
    return null;
  }
  const worn: string[] = JSON.parse(wornText);
  const rows =
    list === "Bones"
      ? boneRows(skeleton, worn, false)
      : list === "Skins"
        ? skinRows(skeleton, worn)
        : constraintRows(skeleton);
  const wear = ({ skin = "" }: Part): void => {
    editor.skins.value = worn.includes(skin) ? worn.filter((name) => name !== skin) : [...worn, skin];
  };
  return (
    <div class="skeleton-pane">
      <div class="bar">
        <h2 class="spacer clipped">{list}</h2>
        {Object.entries(LISTS).map(([name, icon]) => (
          <IconButton
            key={name}
            icon={icon}
            label={name}
            pressed={name === list}
            onClick={() => setList(name)}
          />
        ))}
      </div>
      {rows.length > 0 ? (
        <Tree key={list} editor={editor} label={list} rows={rows} onShow={wear} />
      ) : (
        <p class="muted pose-hint">There are none. Add them in Set up.</p>
      )}
    </div>
  );
}
