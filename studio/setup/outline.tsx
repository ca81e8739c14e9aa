import { Copy, Pencil, Trash2, WandSparkles } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { useStudio } from "../state/context.js";
import type { Editor } from "../state/editor.js";
import { idOf, type Part } from "../state/selection.js";
import { NameField } from "../timeline/name-field.js";
import { IconButton } from "../ui/icon-button.js";
import { useShortcuts } from "../ui/shortcuts.js";
import { Tabs } from "../ui/tabs.js";
import { AddMenu } from "./add-menu.js";
import { SetupCommands } from "./commands.js";
import {
  DEFAULT_SKIN,
  isSamePlace,
  type Kind,
  kindOf,
  nameOf,
  placesIn,
  shownAttachments,
  skeletonOf,
  wornSkins,
} from "./parts.js";
import { Tree } from "./tree.js";
import { dropInOrder, dropInTree } from "./tree-drops.js";
import { boneRows, constraintRows, orderRows, skinRows } from "./tree-rows.js";

const LISTS = {
  bones: {
    title: "Bones",
    kinds: ["bone", "slot", "attachment"],
    note: "No skeleton yet. Add pictures, or draw a bone.",
  },
  order: {
    title: "Order",
    kinds: ["slot", "attachment"],
    note: "The top of the list is drawn in front. Drag to reorder.",
  },
  constraints: {
    title: "Constraints",
    kinds: ["constraint"],
    note: "They apply from the top down. Select bones, and then Add.",
  },
  skins: {
    title: "Skins",
    kinds: ["skin", "attachment"],
    note: "The eye wears a skin. Drop pictures on one, named as those they replace.",
  },
} satisfies Record<string, { title: string; kinds: Kind[]; note: string }>;
type List = keyof typeof LISTS;
const NAMES = Object.keys(LISTS) as List[];
const TITLES = Object.fromEntries(NAMES.map((name) => [name, LISTS[name].title]));

/** The skeleton's parts, in four lists. */
export function Outline({ editor }: { readonly editor: Editor }): JSX.Element {
  const studio = useStudio();
  const commands = new SetupCommands(studio, editor);
  const [list, setList] = useState<List>("bones");
  const [filter, setFilter] = useState("");
  const [isRenaming, setRenaming] = useState(false);
  const spec = editor.settledVersion.value.spec.skeleton ?? { bones: [] };
  const worn = wornSkins(editor);
  const latest = commands.parts.at(-1);
  const kind = latest && kindOf(latest);
  const holds = (name: List): boolean => LISTS[name].kinds.some((each) => each === kind);

  const show = (name: List): void => {
    setList(name);
    setFilter("");
  };
  useLayoutEffect(() => {
    if (!holds(list)) show(NAMES.find(holds) ?? list);
  }, [latest && idOf(latest)]);
  const rename = (): void => {
    show(holds(list) && (list !== "skins" || kind === "skin") ? list : (NAMES.find(holds) ?? list));
    setRenaming(true);
  };
  const onNew = (): void => {
    const { skin = DEFAULT_SKIN } = editor.selection.peek();
    commands.wear(skin);
    // A shape is known to a game by its slot's name.
    editor.pick(commands.parts.map((part) => (part.slot === undefined ? part : { slot: part.slot })));
    setFilter("");
    setRenaming(true);
  };
  const toggle = (part: Part): void => {
    const [place] = placesIn([part]);
    if (place === undefined) {
      commands.wear(nameOf(part), !worn.includes(nameOf(part)));
      return;
    }
    const isShown = isSamePlace(shownAttachments(spec, worn).get(place.slot), place);
    const slot = skeletonOf(editor.data).slots.get(place.slot);
    const wanted = isShown ? undefined : place.attachment;
    if (slot.get("attachment") !== wanted) {
      commands.run(isShown ? "hide attachment" : "show attachment", () => slot.set("attachment", wanted));
    }
    if (!isShown) {
      const hides = (name: string): boolean =>
        skeletonOf(editor.data).skins.get(name).attachments(place.slot).has(place.attachment);
      editor.skins.value = worn.filter((name) => !hides(name));
      commands.wear(place.skin);
    }
  };
  const isOwnTool = editor.tool.value === "select" || editor.tool.value === "bone";
  useShortcuts([
    { keys: "F2", label: "Rename", run: () => latest && rename() },
    { keys: "Ctrl+D", label: "Duplicate", run: () => commands.duplicate() },
    ...(isOwnTool ? [{ keys: "Delete or Backspace", label: "Remove", run: () => commands.remove() }] : []),
  ]);

  const rows = {
    bones: () => boneRows(spec, worn, true),
    order: () => orderRows(spec, worn),
    constraints: () => constraintRows(spec),
    skins: () => skinRows(spec, worn),
  }[list]();
  const field = (part: Part): JSX.Element | false =>
    isRenaming && (
      <NameField
        label={`Name of the ${kindOf(part)}`}
        name={nameOf(part)}
        onRename={(name) => studio.attempt(() => commands.rename(part, name))}
        onClose={() => setRenaming(false)}
      />
    );
  const dropOn = { bones: dropInTree, order: dropInOrder, constraints: dropInOrder, skins: undefined }[list];
  return (
    <div class="outline">
      <div class="bar" role="toolbar" aria-label="Skeleton">
        <AddMenu commands={commands} onNew={onNew} />
        <span class="spacer" />
        <IconButton
          icon={WandSparkles}
          label="Bind each picture to the bone that lies on it"
          disabled={spec.bones.length < 2 || !spec.slots}
          onClick={() => commands.bindAll()}
        />
        <IconButton
          icon={Copy}
          label="Duplicate"
          keys="Ctrl+D"
          disabled={!latest}
          onClick={() => commands.duplicate()}
        />
        <IconButton icon={Pencil} label="Rename" keys="F2" disabled={!latest} onClick={rename} />
        <IconButton
          icon={Trash2}
          label="Remove"
          keys="Delete"
          disabled={!latest}
          onClick={() => commands.remove()}
        />
      </div>
      <Tabs<List> label="List" titles={TITLES} value={list} onChange={show} />
      <input
        type="search"
        aria-label="Filter the skeleton"
        placeholder="Filter"
        value={filter}
        onInput={({ currentTarget }) => setFilter(currentTarget.value)}
      />
      <Tree
        key={list}
        {...{ editor, rows, filter, field }}
        label={LISTS[list].title}
        onRename={rename}
        onShow={toggle}
        dropOn={dropOn && ((parts, target, half) => dropOn(commands, parts, target, half))}
      />
      {(list !== "bones" || rows.length === 0) && <p class="muted">{LISTS[list].note}</p>}
    </div>
  );
}
