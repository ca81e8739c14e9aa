import type { Dice, Mutation } from "../dice.js";
import { mutateList } from "./bytes.js";
import { mutateString, mutateText } from "./text.js";
import { AWKWARD_TEXTS, numberLike } from "./values.js";

const MISFITS = [undefined, null, true, 0, "1", [], [null], [[]], {}, { toString: 1 }];

/** Each member of each object and array. `kind` is its key, or for an item the key of its array. */
function placesIn(parent, kind = "", places = []) {
  for (const [key, value] of Object.entries(parent)) {
    const place = { parent, key, value, kind: Array.isArray(parent) ? `${kind}[]` : key };
    places.push(place);
    if (typeof value === "object" && value !== null) {
      placesIn(value, place.kind, places);
    }
  }
  return places;
}

/** Also for "__proto__", which an assignment would not make a member. */
function put(parent, key: string, value): void {
  Object.defineProperty(parent, key, { value, enumerable: true, writable: true, configurable: true });
}

/** Another value of the same type. `relative` held the same place in the donor. */
function variantOf(value, relative, dice: Dice) {
  if (typeof value === "number") return numberLike(value, dice);
  if (typeof value === "boolean") return !value;
  if (typeof value === "string") {
    return dice.chance(0.5)
      ? dice.pick(AWKWARD_TEXTS)
      : mutateString(value, JSON.stringify(relative) ?? "", dice);
  }
  if (Array.isArray(value)) return mutateList(value, Array.isArray(relative) ? relative : [], dice);
  const entries = mutateList(Object.entries(value ?? {}), Object.entries(relative ?? {}), dice);
  if (entries.length > 0 && dice.chance(0.2)) {
    dice.pick(entries)[0] = dice.pick(AWKWARD_TEXTS);
  }
  return Object.fromEntries(entries);
}

function parse(file: Buffer) {
  try {
    return { root: JSON.parse(file.toString()) };
  } catch {
    return undefined;
  }
}

/** Changes one value, mostly for one that a schema would let pass. */
export const mutateJson: Mutation = (file, donor, dice) => {
  const holder = parse(file);
  if (holder === undefined || dice.chance(0.03)) {
    return mutateText(file, donor, dice);
  }
  const places = placesIn(holder);
  // By kind first, or else the longest list would get all the changes.
  const kind = dice.pick([...new Set(places.map((place) => place.kind))]);
  const { parent, key, value } = dice.pick(places.filter((place) => place.kind === kind));
  const relative = dice.pick(placesIn(parse(donor) ?? {}).filter((place) => place.kind === kind))?.value;
  const other = dice.pick([dice.pick(MISFITS), relative, relative, undefined]);
  put(parent, key, dice.chance(0.7) ? variantOf(value, relative, dice) : other);
  return Buffer.from(JSON.stringify(holder.root) ?? "");
};
