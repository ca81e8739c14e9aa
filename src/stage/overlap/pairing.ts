import type { BoxSet } from "./box-set.js";
import * as Box from "./box-table.js";
import { Candidates } from "./candidates.js";
import { CONFIRMED, Contacts, MET, UNTIL } from "./contacts.js";
import { CurveSearch, Side } from "./curve-search.js";
import { crossingTime, type Instant } from "./instant.js";
import { DEPTH, MEETING_DEPTH, Separation, Shape } from "./shape.js";

/** Two boxes that are going to meet, unless a later search finds otherwise. */
export class Meeting {
  /** When they part again; `Infinity` if that is past their horizon. */
  until = Infinity;

  constructor(
    readonly pairing: Pairing,
    readonly first: number,
    readonly second: number,
    readonly time: number,
    readonly search: number,
  ) {}
}

const CURVES = Box.CURVED | Box.SMOOTH | Box.SWUNG | Box.POLYGON;
const NOT_PLAIN = CURVES | Box.MOVING | Box.TURNED | Box.NEXT_TURNED;

/** Finds the meetings between the boxes of two sets, which may be one, and remembers which pairs overlap. */
export class Pairing {
  /** Only there so that reading ahead is not optimised away. */
  touched = 0;
  private readonly candidates: Candidates;
  private contacts = this.newContacts();
  private readonly sides: readonly [Side, Side];
  private readonly curves: CurveSearch;
  private readonly shapes = [new Shape(), new Shape()] as const;
  private readonly separation = new Separation();
  // Of the pair that is being tested: its contact or -1, its latest meeting, and whether it overlaps so far.
  private contact = -1;
  private meeting: Meeting | undefined = undefined;
  private overlaps = false;
  private partedAt = -Infinity;

  constructor(
    readonly first: BoxSet,
    readonly second: BoxSet,
    /** Of two meetings at one time, that with the lower comes first. */
    readonly order: number,
    private readonly instant: Instant,
    private readonly found: (meeting: Meeting) => void,
  ) {
    this.candidates = new Candidates(first, second, (pairs, count) => this.testAll(pairs, count));
    this.sides = [new Side(first.tracer), new Side(second.tracer)];
    this.curves = new CurveSearch(...this.sides);
  }

  /** Tests each pair of which a box is due, and whose bounds overlap. */
  search(): void {
    this.candidates.find();
  }

  /** False once either box has been searched for again, or no longer overlaps after a listener's command. */
  holds({ first, second, search }: Meeting): boolean {
    const one = this.first.table;
    const other = this.second.table;
    if (
      search < one.places[first * Box.PLACE + Box.SEARCHED] ||
      search < other.places[second * Box.PLACE + Box.SEARCHED]
    ) {
      return false;
    }
    if (this.first.marks[first] === 0 && this.second.marks[second] === 0) {
      return true;
    }
    if (!one.sprites[first] || !other.sprites[second] || one.carriers[first] === other.carriers[second]) {
      return false;
    }
    const { shapes, separation } = this;
    const { now, slack } = this.instant;
    this.first.tracer.sample(
      first,
      +(one.state[first * Box.STATE + Box.CHANGE] <= now + slack),
      now,
      shapes[0],
    );
    this.second.tracer.sample(
      second,
      +(other.state[second * Box.STATE + Box.CHANGE] <= now + slack),
      now,
      shapes[1],
    );
    separation.measure(shapes[0], shapes[1]);
    return separation.gap < -DEPTH / 2;
  }

  forget(): void {
    this.contacts = this.newContacts();
  }

  /** Notes that a meeting has happened. */
  record({ first, second, until }: Meeting): void {
    const at = this.contacts.obtain(first, second);
    const { numbers } = this.contacts;
    numbers[at + CONFIRMED] = this.instant.search;
    numbers[at + MET] = this.instant.search;
    numbers[at + UNTIL] = until;
  }

  private testAll(pairs: Int32Array, count: number): void {
    const { contacts } = this;
    const { state, places } = this.second.table;
    // Scattered reads in a short loop overlap. Later, among the real work, each would wait for memory in turn.
    let touched = 0;
    for (let at = 0; at < 2 * count; at += 2) {
      const second = pairs[at + 1];
      touched += contacts.touch(pairs[at], second) + places[second * Box.PLACE];
      touched += state[second * Box.STATE] + state[(second + 1) * Box.STATE - 1];
    }
    this.touched = touched;
    for (let at = 0; at < 2 * count; at += 2) {
      this.test(pairs[at], pairs[at + 1]);
    }
  }

  /** Follows a pair from now to its horizon, one stretch between two changes of form at a time. */
  private test(first: number, second: number): void {
    const { now, slack, search, firstSearch } = this.instant;
    const one = this.first.table;
    const other = this.second.table;
    const { numbers } = this.contacts;
    const at = this.contacts.find(first, second);
    const isRestarted =
      at >= 0 &&
      this.first !== this.second &&
      numbers[at + CONFIRMED] < one.details[first * Box.DETAIL + Box.RESTARTED] &&
      numbers[at + MET] < firstSearch;
    this.overlaps = at >= 0 && !isRestarted && this.isCurrent(first, second, at);
    this.contact = at;
    this.meeting = undefined;
    this.partedAt = -Infinity;
    if (this.overlaps) {
      numbers[at + CONFIRMED] = search;
      numbers[at + UNTIL] = Infinity;
    }
    const traits = one.traits[first] | other.traits[second];
    const horizon = Math.min(one.horizons[first], other.horizons[second]);
    const firstChange = one.state[first * Box.STATE + Box.CHANGE];
    const secondChange = other.state[second * Box.STATE + Box.CHANGE];
    const firstSide = this.sides[0];
    const secondSide = this.sides[1];
    firstSide.slot = first;
    secondSide.slot = second;
    for (let from = now; from + slack < horizon; ) {
      firstSide.form = +(firstChange <= from + slack);
      secondSide.form = +(secondChange <= from + slack);
      const to = Math.min(
        firstSide.form ? Infinity : firstChange,
        secondSide.form ? Infinity : secondChange,
        horizon,
      );
      if (!(traits & NOT_PLAIN)) {
        const a = first * Box.PLACE;
        const b = second * Box.PLACE;
        const formA = first * Box.STATE + Box.FORMS + firstSide.form * Box.FORM;
        const formB = second * Box.STATE + Box.FORMS + secondSide.form * Box.FORM;
        const x = one.places[a] + one.state[formA] - (other.places[b] + other.state[formB]);
        const y = one.places[a + 1] + one.state[formA + 1] - (other.places[b + 1] + other.state[formB + 1]);
        const gapX = Math.abs(x) - one.state[formA + 2] - other.state[formB + 2];
        const gapY = Math.abs(y) - one.state[formA + 3] - other.state[formB + 3];
        const depth = this.overlaps ? DEPTH : MEETING_DEPTH;
        if (Math.max(gapX, gapY) < -depth !== this.overlaps) {
          this.cross(from);
        }
      } else if (traits & CURVES) {
        this.followCurve(from, to);
      } else {
        this.followLine(from, to);
      }
      from = to;
    }
  }

  private followLine(from: number, to: number): void {
    const { shapes, separation, sides } = this;
    const { slack } = this.instant;
    sides[0].tracer.sample(sides[0].slot, sides[0].form, from, shapes[0]);
    sides[1].tracer.sample(sides[1].slot, sides[1].form, from, shapes[1]);
    separation.depth = DEPTH;
    separation.measure(shapes[0], shapes[1]);
    if (this.overlaps && !(separation.enter <= slack && separation.exit > 0)) {
      this.cross(from);
    }
    if (!this.overlaps && separation.enter < separation.exit && separation.exit > 0) {
      separation.depth = MEETING_DEPTH;
      separation.measure(shapes[0], shapes[1]);
      const time = separation.enter > 0 ? crossingTime(from + separation.enter) : from;
      if (time + slack < Math.min(from + separation.exit, to)) {
        this.cross(time);
      }
    }
    if (this.overlaps && from + separation.exit < to) {
      this.cross(from + separation.exit);
    }
  }

  private followCurve(from: number, to: number): void {
    const { curves } = this;
    curves.search(from, to - this.instant.slack, this.overlaps);
    if (curves.overlapsAtFirst !== this.overlaps) {
      this.cross(from);
    }
    for (const time of curves.crossings) {
      this.cross(time);
    }
  }

  /** The pair meets at a time if it was apart, and otherwise parts. A parting of one instant is undone. */
  private cross(time: number): void {
    this.overlaps = !this.overlaps;
    const until = this.overlaps ? Infinity : time;
    if (this.overlaps && time > this.partedAt + this.instant.slack) {
      const first = this.sides[0];
      const second = this.sides[1];
      // Of two changes in one instant, the later counts: only then do both boxes show.
      const shown = Math.max(
        time,
        shownSince(this.first.table, first),
        shownSince(this.second.table, second),
      );
      this.meeting = new Meeting(this, first.slot, second.slot, shown, this.instant.search);
      this.found(this.meeting);
    } else if (this.meeting !== undefined) {
      this.meeting.until = until;
    } else {
      this.contacts.numbers[this.contact + UNTIL] = until;
    }
    this.partedAt = this.overlaps ? this.partedAt : time;
  }

  /** Whether a contact lasted into this instant. Boxes that part and meet again within one have not parted. */
  private isCurrent(first: number, second: number, at: number): boolean {
    const { now, slack, firstSearch } = this.instant;
    const { numbers } = this.contacts;
    const one = this.first.table.places;
    const other = this.second.table.places;
    const a = first * Box.PLACE + Box.SEARCHED;
    const b = second * Box.PLACE + Box.SEARCHED;
    return (
      numbers[at + UNTIL] >= now - slack &&
      numbers[at + CONFIRMED] >= one[one[a] < firstSearch ? a : a + 1] &&
      numbers[at + CONFIRMED] >= other[other[b] < firstSearch ? b : b + 1]
    );
  }

  private newContacts(): Contacts {
    return new Contacts((first, second, at) => this.isCurrent(first, second, at));
  }
}

function shownSince({ state }: Box.BoxTable, { slot, form }: Side): number {
  return state[slot * Box.STATE + (form === 0 ? Box.FORM_SINCE : Box.CHANGE)];
}
