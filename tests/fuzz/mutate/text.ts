import type { Dice, Mutation } from "../dice.js";
import { mutateBytes, mutateList } from "./bytes.js";
import { AWKWARD_TEXTS, numberLike } from "./values.js";

const NUMBER = /-?\d+(\.\d+)?/g;
const WORD = /[a-z_][\w.]*/gi;
const QUOTED = /(?<==")[^"]*|(?<=>)[^<>\n]+(?=<)|(?<=:).+/g;
const ATTRIBUTE = / \w+="[^"]*"/g;
/** An XML element without children, perhaps with its plist key; or else a line. */
const PART = /(<key>[^<]*<\/key>\s*)?(<\w+[^<>]*\/>|<(\w+)[^<>]*>[^<]*<\/\3>)|^[^<\n]*\n/gm;

function replaceOne(text: string, pattern: RegExp, dice: Dice, replace: (found: string) => string): string {
  const match = dice.pick([...text.matchAll(pattern)]);
  return match
    ? text.slice(0, match.index) + replace(match[0]) + text.slice(match.index + match[0].length)
    : text;
}

/** Changes a token, an attribute, an element or a line. Most results are still well-formed. */
export function mutateString(text: string, donor: string, dice: Dice): string {
  const like = (pattern: RegExp): string[] => donor.match(pattern) ?? [];
  const swap = (pattern: RegExp) => replaceOne(text, pattern, dice, () => dice.pick(like(pattern)) ?? "");
  const rearrange = (pattern: RegExp) =>
    replaceOne(text, pattern, dice, (found) => mutateList([found], like(pattern), dice).join(""));
  const renumber = () => replaceOne(text, NUMBER, dice, (found) => String(numberLike(Number(found), dice)));
  return dice.pick([
    renumber,
    renumber,
    () => swap(WORD),
    () => swap(QUOTED),
    () => replaceOne(text, dice.pick([QUOTED, WORD]), dice, () => dice.pick(AWKWARD_TEXTS)),
    () => rearrange(ATTRIBUTE),
    () => rearrange(PART),
    () => mutateList([...text], [...donor], dice).join(""),
  ])();
}

export const mutateText: Mutation = (file, donor, dice) => {
  if (dice.chance(0.05)) {
    return mutateBytes(file, donor, dice);
  }
  const text = mutateString(file.toString(), donor.toString(), dice);
  return dice.chance(0.01) ? Buffer.from(dice.pick(["", "\ufeff"]) + text, "utf16le") : Buffer.from(text);
};
