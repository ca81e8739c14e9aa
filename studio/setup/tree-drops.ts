// What dragging rows of the outline onto another row does.
import type { Part } from "../state/selection.js";
import type { SetupCommands } from "./commands.js";
import {
  kindOf,
  namesOfKind,
  placesIn,
  quoted,
  skeletonOf,
  slotsIn,
  wholeSlots,
  withDescendants,
} from "./parts.js";
import { mergeSlot, moveToSlot, reorder } from "./rearrange.js";
import type { Drop } from "./tree.js";

/** On a bone, bones and slots hang from it. On a slot, pictures join it. */
export function dropInTree(
  commands: SetupCommands,
  parts: readonly Part[],
  { bone, slot }: Part,
): Drop | undefined {
  const { data } = commands.editor;
  const bones = namesOfKind(parts, "bone");
  if (bone !== undefined) {
    const isCycle = withDescendants(skeletonOf(data).get("bones"), bones).has(bone);
    const label = `${bones.length > 0 ? "Hang from" : "Bind to"} ${quoted(bone)}`;
    return isCycle ? undefined : { label, where: "into", run: () => commands.hang(parts, bone) };
  }
  if (slot === undefined || bones.length > 0 || slotsIn(parts).includes(slot)) {
    return undefined;
  }
  const run = (): void =>
    void commands.run(`move into ${quoted(slot)}`, (edited) => {
      const moved = wholeSlots(edited, parts);
      for (const place of placesIn(moved)) moveToSlot(edited, place, slot);
      for (const each of namesOfKind(moved, "slot")) mergeSlot(edited, each, slot);
      return [{ slot }];
    });
  return { label: `Make it another picture of ${quoted(slot)}`, where: "into", run };
}

/** Slots are listed topmost first, and constraints in the order in which they apply. */
export function dropInOrder(
  commands: SetupCommands,
  parts: readonly Part[],
  target: Part,
  where: "above" | "below",
): Drop | undefined {
  const isSlot = kindOf(target) === "slot";
  const names = isSlot ? slotsIn(parts) : namesOfKind(parts, "constraint");
  const name = target.slot ?? target.constraint ?? "";
  if (names.length === 0 || names.includes(name)) {
    return undefined;
  }
  const isLater = (where === "above") === isSlot;
  const words = isSlot ? ["Behind", "In front of"] : ["Before", "After"];
  const run = (): void =>
    void commands.run(isSlot ? "change the draw order" : "reorder constraints", (data) => {
      const list = skeletonOf(data)[isSlot ? "slots" : "constraints"];
      reorder(list, names, list.get(name).index + Number(isLater));
    });
  return { label: `${words[Number(isLater)]} ${quoted(name)}`, where, run };
}
