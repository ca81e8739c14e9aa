// Finds which frame of a clip became which, much as a diff does for lines.
import { groupBy } from "../../base/group-by.js";
import { similarity, withoutDuration } from "./fingerprint.js";

/** The most pairs of frames that are compared in one step. Past it, only equal frames and even stretches are matched. */
const MOST_PAIRS = 250_000;
/** Similarities: that of frames which have nothing in common but by chance, and that of a frame and its retouched self. */
const [UNRELATED, RETOUCHED] = [0.25, 0.6];
/** By how much a match must beat its rivals to be believed anywhere in the clip, and to be more than a guess in its own stretch. */
const [CLEAR_LEAD, SMALL_LEAD] = [0.25, 0.08];

/** What became of a clip's frames. */
export interface Alignment {
  /** For each earlier frame, its number now, or -1 if it is gone. */
  readonly now: readonly number[];
  /** For each present frame, the number that it had, or -1 if it is new. */
  readonly was: readonly number[];
  /** The earlier frames for which another match would do about as well. */
  readonly guesses: ReadonlySet<number>;
}

type Pair = readonly [earlier: number, present: number];

/** Unmatched frames that lie between the same matched ones. `isEnclosed` is false if those two have parted. */
interface Stretch {
  readonly earlier: readonly number[];
  readonly present: readonly number[];
  readonly isEnclosed: boolean;
}

/** Both lists hold fingerprints. */
export function alignFrames(earlier: readonly string[], present: readonly string[]): Alignment {
  const aligner = new Aligner(earlier, present);
  if (earlier.length === present.length && earlier.every((frame, index) => frame === present[index])) {
    for (const index of earlier.keys()) aligner.join([index, index]);
    return aligner;
  }
  aligner.matchEqual(true);
  aligner.matchRepeatedInPlace();
  aligner.matchEqual(false);
  aligner.matchRetouched();
  aligner.matchRepainted();
  aligner.doubtContested();
  return aligner;
}

class Aligner implements Alignment {
  readonly now: number[];
  readonly was: number[];
  readonly guesses = new Set<number>();

  constructor(
    private readonly earlier: readonly string[],
    private readonly present: readonly string[],
  ) {
    this.now = earlier.map(() => -1);
    this.was = present.map(() => -1);
  }

  join([from, to]: Pair): void {
    this.now[from] = to;
    this.was[to] = from;
  }

  /** Pairs equal pictures in turn, wherever they are. At first, only those that each side has once. */
  matchEqual(onlyUnique: boolean): void {
    const candidates = groupBy(unmatched(this.was), (to) => withoutDuration(this.present[to]));
    for (const [picture, frames] of groupBy(unmatched(this.now), (from) =>
      withoutDuration(this.earlier[from]),
    )) {
      const found = candidates.get(picture) ?? [];
      if (!onlyUnique || (frames.length === 1 && found.length === 1)) {
        for (const [index, to] of found.slice(0, frames.length).entries()) this.join([frames[index], to]);
      }
    }
  }

  /** Tells equal frames apart by their neighbours, and then by their durations. */
  matchRepeatedInPlace(): void {
    const [before, after] = [this.earlier.map(withoutDuration), this.present.map(withoutDuration)];
    const score = (from: number, to: number): number =>
      before[from] === after[to]
        ? 4 + Number(this.earlier[from] === this.present[to])
        : 0.5 + this.alike(from, to);
    for (const stretch of this.stretches()) {
      for (const pair of bestPairs(stretch, score)) {
        if (before[pair[0]] === after[pair[1]]) this.join(pair);
      }
    }
  }

  /** Pairs frames that are much more like each other than like any other, wherever they are. */
  matchRetouched(): void {
    const [earlier, present] = [unmatched(this.now), unmatched(this.was)];
    for (const from of earlier.length * present.length > MOST_PAIRS ? [] : earlier) {
      const scores = present.map((to) => this.alike(from, to));
      const best = scores.reduce((most, score) => Math.max(most, score), 0);
      const pair: Pair = [from, present[scores.indexOf(best)]];
      if (best >= RETOUCHED && this.leads(pair, earlier, present, CLEAR_LEAD)) this.join(pair);
    }
  }

  /** What is left stands where an earlier frame stood. */
  matchRepainted(): void {
    const hasMatches = this.now.some((to) => to >= 0);
    const total = (pairs: readonly Pair[]): number =>
      pairs.reduce((sum, pair) => sum + this.alike(...pair), 0);
    for (const stretch of this.stretches()) {
      const { earlier, present, isEnclosed } = stretch;
      const best = bestPairs(stretch, (from, to) => 0.5 + this.alike(from, to));
      const even = earlier.map((from, index): Pair => [from, present[index]]);
      const isEven =
        isEnclosed &&
        earlier.length === present.length &&
        total(best) - total(even) < CLEAR_LEAD * even.length;
      // A clip of which nothing is recognised may be another animation, or lie elsewhere on its canvas.
      const isStrange = isEven && !hasMatches && total(even) < UNRELATED * even.length;
      const pairs = isEven ? even : best.filter((pair) => isEnclosed || this.alike(...pair) >= UNRELATED);
      for (const pair of pairs) this.join(pair);
      const [gone, added] = isEven
        ? [[], []]
        : [earlier.filter((from) => this.now[from] < 0), present.filter((to) => this.was[to] < 0)];
      for (const pair of pairs) {
        const isWeak =
          !isEven && (this.alike(...pair) < UNRELATED || !this.leads(pair, gone, added, SMALL_LEAD));
        if (isStrange || isWeak) this.guesses.add(pair[0]);
      }
    }
  }

  /** Marks as a guess each match for which a new frame, beside it or in its earlier place, has as good a claim. */
  doubtContested(): void {
    const { earlier, present, now, was } = this;
    for (const [from, to] of now.entries()) {
      if (to < 0) continue;
      const isEqual = withoutDuration(earlier[from]) === withoutDuration(present[to]);
      const [left, right] = [from === 0 ? -1 : now[from - 1], now[from + 1] ?? was.length];
      const hasMoved = to < left || (right >= 0 && to > right);
      // Editors put a copy after its original, so a changed copy there says nothing against an unchanged frame.
      const rivals = [
        to - 1,
        ...(isEqual ? [] : [to + 1]),
        ...(hasMoved ? [left + 1, right - 1] : []),
      ].filter((other) => was[other] === -1);
      const isNearest = (frame: number): boolean =>
        [from - 1, from + 1].every(
          (other) => earlier[other] === undefined || this.alike(other, frame) < this.alike(from, frame),
        );
      const isRetouch = (frame: number): boolean =>
        withoutDuration(earlier[from]) !== withoutDuration(present[frame]) &&
        this.alike(from, frame) >= RETOUCHED &&
        isNearest(frame);
      if (rivals.some(isRetouch) || (rivals.length > 0 && !isEqual && !isRetouch(to))) this.guesses.add(from);
    }
  }

  private alike(from: number, to: number): number {
    return similarity(this.earlier[from], this.present[to]);
  }

  /** Whether a pair is more alike than either frame is with any rival: by `least`, and by more the more the two differ. */
  private leads(
    [from, to]: Pair,
    earlier: readonly number[],
    present: readonly number[],
    least: number,
  ): boolean {
    const rivals = [
      ...earlier.map((other) => (other === from ? 0 : this.alike(other, to))),
      ...present.map((other) => (other === to ? 0 : this.alike(from, other))),
    ];
    const own = this.alike(from, to);
    const best = rivals.reduce((most, score) => Math.max(most, score), 0);
    return own - best >= Math.max(least, 0.75 * (1 - own));
  }

  private *stretches(): Generator<Stretch> {
    const { now, was } = this;
    const runFrom = (list: readonly number[], start: number, step: number): number[] => {
      const run: number[] = [];
      for (let at = start; list[at] === -1; at += step) run.push(at);
      return step > 0 ? run : run.reverse();
    };
    for (let start = 0; start < now.length; start++) {
      const earlier = runFrom(now, start, 1);
      if (earlier.length > 0) {
        const [left, right] = [now[start - 1] ?? -1, now[start + earlier.length] ?? was.length];
        const after = runFrom(was, left + 1, 1);
        const isEnclosed = left + 1 + after.length === right;
        const present = isEnclosed ? after : [...new Set([...after, ...runFrom(was, right - 1, -1)])];
        yield { earlier, present, isEnclosed };
        start += earlier.length;
      }
    }
  }
}

function unmatched(partners: readonly number[]): number[] {
  return [...partners.keys()].filter((index) => partners[index] < 0);
}

/** The pairs, in order on both sides, whose scores add up to most. Ties go to early frames, as editors add a copy after its original. */
function bestPairs({ earlier, present }: Stretch, score: (from: number, to: number) => number): Pair[] {
  if (earlier.length * present.length > MOST_PAIRS) {
    return [];
  }
  const width = present.length + 1;
  // The best total for the frames from each pair of places on.
  const totals = new Float64Array((earlier.length + 1) * width);
  const paired = (row: number, column: number): number =>
    score(earlier[row], present[column]) + totals[(row + 1) * width + column + 1];
  for (let row = earlier.length - 1; row >= 0; row--) {
    for (let column = present.length - 1; column >= 0; column--) {
      const at = row * width + column;
      totals[at] = Math.max(paired(row, column), totals[at + 1], totals[at + width]);
    }
  }
  const pairs: Pair[] = [];
  for (let [row, column] = [0, 0]; row < earlier.length && column < present.length; ) {
    const at = row * width + column;
    if (paired(row, column) >= totals[at] - 1e-9) pairs.push([earlier[row++], present[column++]]);
    else if (totals[at + 1] >= totals[at + width]) column++;
    else row++;
  }
  return pairs;
}
