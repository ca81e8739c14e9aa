// Gives clips such as "walk_left" and "run-NE" a heading, and the alias "walk" or "run".
import { groupBy } from "../base/group-by.js";
import type { ClipSpec } from "../model/spec.js";

/** Degrees, by the word in lower case without separators. */
const HEADINGS = new Map(
  [
    "right east e r",
    "downright rightdown frontright southeast se dr",
    "down front south s d",
    "downleft leftdown frontleft southwest sw dl",
    "left west w l",
    "upleft leftup backleft northwest nw ul",
    "up back north n u",
    "upright rightup backright northeast ne ur",
  ].flatMap((words, index) => words.split(" ").map((word) => [word, index * 45] as const)),
);
/** These mean a direction even where no other clip has the same stem. "pick_up", "fall_back" and "sit_upright" have none. */
const PLAIN = /^(left|right|(north|south)?(east|west)|north|south|[ns][ew]|down(left|right)|upleft)$/;
const OPPOSITES = ["up down", "front back", "left right"].map((pair) => pair.split(" "));
/** A word is cut at a separator, or where a capital follows a small letter. */
const WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?[^\p{Lu}\s_./|:()-]+/gu;

export interface Facing {
  readonly heading: number;
  /** Undefined where the name is taken. */
  readonly alias: string | undefined;
}

interface Reading {
  readonly name: string;
  readonly stem: string;
  readonly word: string;
  readonly isAtEnd: boolean;
}

const fold = (name: string): string => name.toLowerCase().replace(/[\s_./|:\\-]+/g, " ");

/** What the names of a file's clips say of their headings. */
export function facingsOf(names: readonly string[]): Map<string, Facing> {
  const taken = new Set(["default", ...names.map(fold)]);
  const facings = new Map<string, Facing>();
  const readings = names.flatMap((name) => readingOf(name) ?? []);
  for (const [stem, group] of groupBy(readings, ({ stem }) => fold(stem))) {
    // Among "hit_a" to "hit_e", the letters only count.
    const isLettered = group.some(({ word }) => !HEADINGS.has(word));
    const directed = group.filter(({ word }) => HEADINGS.has(word) && !(isLettered && word.length === 1));
    const byHeading = groupBy(directed, ({ word }) => HEADINGS.get(word) as number);
    for (const [heading, [{ name }]] of areDirections(directed) ? byHeading : []) {
      facings.set(name, { heading, alias: taken.has(stem) ? undefined : directed[0].stem });
    }
  }
  return facings;
}

/** Whether the clips of one stem differ in direction. "fall_down" and "fall_back" do not. */
function areDirections(readings: readonly Reading[]): boolean {
  const words = new Set(readings.map(({ word }) => word));
  return (
    readings.some(({ word, isAtEnd }) => isAtEnd && PLAIN.test(word)) ||
    OPPOSITES.some((pair) => pair.every((word) => words.has(word))) ||
    words.size > ([...words].every((word) => word.length <= 2 && word !== "up") ? 1 : 2)
  );
}

/** The direction, of one word or two, is looked for at the end and then at the start. Any last letter counts too. */
function readingOf(name: string): Reading | undefined {
  const words = name.length > 200 ? [] : [...name.matchAll(WORD)];
  const endOf = ({ index, 0: word }: RegExpExecArray): number => index + word.length;
  for (const [isAtEnd, count] of [
    [true, 2],
    [true, 1],
    [false, 2],
    [false, 1],
  ] as const) {
    const chosen = isAtEnd ? words.slice(-count) : words.slice(0, count);
    const word = chosen.map(([each]) => each.toLowerCase()).join("");
    const isKnown =
      count === 1
        ? HEADINGS.has(word) || (isAtEnd && /^[a-z]$/.test(word))
        : word.length > 2 && HEADINGS.has(word);
    if (words.length > count && isKnown) {
      const stem = isAtEnd
        ? name.slice(0, endOf(words[words.length - count - 1]))
        : name.slice(words[count].index);
      return { name, stem, word, isAtEnd };
    }
  }
  return undefined;
}

/** The clips keep their own names, by which each still plays as it is, whatever the player's heading. */
export function withHeadings(clips: readonly ClipSpec[]): ClipSpec[] {
  const facings = facingsOf(clips.map(({ name }) => name));
  return clips.map((clip) => {
    const { heading, alias } = facings.get(clip.name) ?? {};
    const aliases = alias === undefined ? clip.aliases : [...(clip.aliases ?? []), alias];
    return heading === undefined ? clip : { ...clip, heading, aliases };
  });
}
