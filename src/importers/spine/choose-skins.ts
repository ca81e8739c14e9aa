import type { Setup } from "./setup.js";
import { DEFAULT_SKIN } from "./skins.js";

/**
 * The skins that make a whole character, if most of it is not in the default skin. The file does not say which one the
 * editor showed, so this takes the fullest. If that is only a part, it adds others that fit, one from each folder.
 */
export function chooseSkins({ attachments, slots }: Setup): string[] | undefined {
  const skins = [...attachments].map(([name, bySlot]) => ({
    name,
    folder: name.slice(0, name.lastIndexOf("/") + 1) || name,
    shown: [...bySlot].flatMap(([slot, named]) =>
      named.get(slots.get(slot)?.attachment ?? "")?.regions.length ? [slot] : [],
    ),
  }));
  const always = new Set(skins.find(({ name }) => name === DEFAULT_SKIN)?.shown);
  const others = skins
    .map((skin) => ({ ...skin, shown: skin.shown.filter((slot) => !always.has(slot)) }))
    .filter(({ shown }) => shown.length > 0)
    .sort((a, b) => b.shown.length - a.shown.length);
  const bare = new Set(others.flatMap(({ shown }) => shown));
  const isWhole = 2 * others[0]?.shown.length > bare.size;

  const filled = new Set<string>();
  const worn = new Map<string, string>();
  for (const { name, folder, shown } of isWhole ? others.slice(0, 1) : others) {
    if (!worn.has(folder) && !shown.some((slot) => filled.has(slot))) {
      worn.set(folder, name);
      for (const slot of shown) filled.add(slot);
    }
  }
  return filled.size > always.size ? [...worn.values()] : undefined;
}
