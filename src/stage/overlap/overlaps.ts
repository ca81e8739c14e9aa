import TinyQueue from "tinyqueue";

import { EVENTS_PER_UPDATE } from "../../base/limits.js";
import { Subscriptions } from "../../base/subscriptions.js";
import type { Alarm } from "../../playback/alarms.js";
import { nowOf, type Playhead, positionAt } from "../../playback/playhead.js";
import { EPSILON } from "../../time/cursor.js";
import type { Scene, SceneObserver } from "../scene.js";
import type { Sprite } from "../sprite.js";
import { BoxSet } from "./box-set.js";
import { MOVED, TOUCHED } from "./box-tracer.js";
import { Instant } from "./instant.js";
import { Journal } from "./journal.js";
import { type Meeting, Pairing } from "./pairing.js";

/** An `OverlapEvent`. */
export interface Overlap<Member> {
  readonly a: Member;
  readonly b: Member;
  readonly time: number;
}

/** A meeting of the present instant. */
interface Due {
  readonly meeting: Meeting;
  readonly order: number;
  readonly a: Sprite;
  readonly b: Sprite;
}

/** Milliseconds. Of a longer gap between two updates, this much is lived through, and a few scans more. */
const LONGEST_GAP = 60_000;
const LATE_SCANS = 100;
/** Milliseconds. Few frames are shorter, so one change ahead is mostly all that there is in this time. */
const LOOK_AHEAD = 40;

/**
 * Tells listeners when boxes meet. Each box is known up to a horizon, and each pair is tested up to the earlier of its
 * two. The clock stops at each meeting and each horizon, and after each command, so updates have no part in the result.
 */
export class Overlaps implements SceneObserver, Alarm {
  private readonly instant = new Instant();
  private readonly journal: Journal;
  private sets: readonly BoxSet[] = [];
  private pairings: readonly Pairing[] = [];
  private readonly listeners = new Map<Pairing, Subscriptions<"overlap">>();
  private subscriptions = 0;
  private agenda = newAgenda();
  private readonly due: Due[] = [];
  /** Whether it is ringing, or about to. */
  private isAwake = false;
  private isNewUpdate = false;
  /** It had work in an update that was given the same time as the one before. */
  private hasRungInPlace = false;
  /** The clock has gone back, which delivers nothing. */
  private isSilent = false;
  /** Nothing is done before this time. */
  private resumeAt = -Infinity;
  private updateStart = NaN;
  private lateScans = 0;
  /** The meetings that listeners have brought about since a time. */
  private effort = 0;
  private effortSince = -Infinity;
  private deliveredIn = 0;

  private constructor(private readonly scene: Scene<Sprite>) {
    this.journal = new Journal(scene.rows);
  }

  /** Returns the function that unsubscribes. */
  static listen<Member extends Sprite>(
    scene: Scene<Member>,
    first: string,
    second: string,
    listener: (event: Overlap<Member>) => void,
  ): () => void {
    const overlaps =
      scene.observer instanceof Overlaps ? scene.observer : new Overlaps(scene as Scene<Sprite>);
    scene.observer = overlaps;
    return overlaps.add(first, second, listener);
  }

  noteRow(row: number, isMove: boolean): void {
    if (this.journal.note(row, isMove ? MOVED : TOUCHED) && !this.isAwake) {
      this.wake();
    }
  }

  notePlay(sprite: Playhead, { mixes }: Playhead["schedule"]): void {
    const { schedule } = sprite;
    const position = positionAt(sprite, nowOf(sprite));
    // A clip that has ended in this very instant counts too.
    const shown = [position, Math.max(position - 2 * EPSILON, schedule.start)];
    if (shown.some((at) => schedule.spanAt(at).mix.name === mixes[0].name)) {
      this.journal.noteRestart(sprite);
    }
  }

  beginUpdate(): void {
    // Otherwise boxes that are moved while the clock stands still could never part.
    if (this.hasRungInPlace) {
      this.instant.end();
    }
    this.hasRungInPlace = false;
    this.isNewUpdate = true;
    this.updateStart = this.scene.now;
    this.lateScans = 0;
    this.effort = 0;
    // A game may have moved the target of an aim, and nothing tells of that.
    for (const { tracer, table } of this.sets) {
      for (const slot of tracer.aimed) {
        const sprite = table.sprites[slot];
        if (sprite?.clock === this.scene) this.noteRow(sprite.row, true);
      }
    }
    if (this.resumeAt > -Infinity) {
      this.resumeAt = -Infinity;
      this.wake();
    }
  }

  jump(): void {
    this.isSilent = !Number.isNaN(this.updateStart);
    this.updateStart = this.scene.now;
    this.effortSince = -Infinity;
    this.instant.end();
    this.instant.lookAhead = -Infinity;
    for (const pairing of this.pairings) {
      pairing.forget();
    }
    this.skipTo(this.scene.now);
  }

  ring(failures: unknown[]): void {
    const { scene, instant } = this;
    this.isAwake = true;
    // It goes last in an instant. Which alarm was set first would depend on the frame rate.
    if ((scene.alarms?.time ?? Infinity) <= scene.now) {
      this.wake();
      return;
    }
    instant.moveTo(scene.now);
    this.scan();
    this.refresh();
    this.search();
    this.deliver(failures);
    this.hasRungInPlace = this.updateStart === scene.target && this.resumeAt === -Infinity;
    if (this.effort > EVENTS_PER_UPDATE || this.lateScans > LATE_SCANS) {
      this.effort = this.lateScans = 0;
      this.skipTo(scene.now < scene.target ? scene.target : Infinity);
    } else if (!this.journal.isEmpty || this.sets.some((set) => set.dueCount > 0)) {
      this.wake();
    } else if (scene.observer === this) {
      this.isAwake = false;
      scene.setAlarm(this, Math.min(this.horizon, this.agenda.peek()?.time ?? Infinity));
    }
  }

  private get horizon(): number {
    let horizon = Infinity;
    for (const set of this.sets) {
      horizon = Math.min(horizon, set.horizon);
    }
    return horizon;
  }

  private add(first: string, second: string, listener: (event: never) => void): () => void {
    const { scene, instant } = this;
    // Listeners of the same names share their meetings, so what one does cannot keep a meeting from the next.
    const pairing =
      this.pairings.find((each) => each.first.name === first && each.second.name === second) ??
      new Pairing(this.setFor(first), this.setFor(second), this.subscriptions++, instant, (meeting) =>
        this.schedule(meeting),
      );
    const listeners = this.listeners.get(pairing) ?? new Subscriptions();
    const unsubscribe = listeners.add("overlap", listener);
    this.listeners.set(pairing, listeners);
    this.pairings = [...this.listeners.keys()];
    this.journal.isWhole = true;
    this.wake();
    return () => {
      unsubscribe();
      if (!listeners.has("overlap") && this.listeners.delete(pairing)) {
        this.pairings = [...this.listeners.keys()];
        this.sets = [...new Set(this.pairings.flatMap((each) => [each.first, each.second]))];
        scene.observer = this.listeners.size > 0 ? this : undefined;
        this.wake();
      }
    };
  }

  private setFor(name: string): BoxSet {
    const set = this.sets.find((each) => each.name === name) ?? new BoxSet(name, this.scene, this.instant);
    this.sets = [...new Set([...this.sets, set])];
    return set;
  }

  private wake(): void {
    this.isAwake = true;
    this.scene.setAlarm(this, this.listeners.size > 0 ? Math.max(this.scene.now, this.resumeAt) : Infinity);
  }

  /** Takes all up afresh at a time, or with `Infinity` in the next update. */
  private skipTo(time: number): void {
    this.journal.isWhole = true;
    this.agenda = newAgenda();
    this.resumeAt = time;
    this.wake();
  }

  /** Finds the boxes that change soon. A game moves most of them in each frame, so they are worked out in one go. */
  private scan(): void {
    const { instant, scene, sets } = this;
    const soon = instant.now + instant.slack;
    const until = Math.max(Math.min(scene.target, instant.now + LOOK_AHEAD) + instant.slack, soon);
    if (this.isNewUpdate || sets.some((set) => set.unlisted <= soon)) {
      this.isNewUpdate = false;
      this.lateScans += Number(instant.now > this.updateStart + LONGEST_GAP);
      instant.lookAhead = until;
      for (const set of sets) {
        if (set.unlisted <= until) {
          set.scan();
        }
      }
    }
  }

  /** Works out every box that has changed. Bringing a follower up to date can turn it, which is one more change. */
  private refresh(): void {
    const { journal, sets } = this;
    do {
      if (!journal.isEmpty) {
        journal.complete();
        for (const set of sets) {
          set.read(journal);
        }
        journal.clear();
      }
      for (const set of sets) {
        set.refresh();
      }
    } while (!journal.isEmpty);
  }

  private search(): void {
    if (this.sets.some((set) => set.dueCount > 0)) {
      this.instant.search++;
      for (const pairing of this.pairings) {
        pairing.search();
      }
      for (const set of this.sets) {
        set.endSearch();
      }
    }
  }

  private schedule(meeting: Meeting): void {
    if (meeting.time > this.instant.now) {
      this.agenda.push(meeting);
    } else {
      this.lineUp(meeting);
    }
  }

  private lineUp(meeting: Meeting): void {
    const { first, second, order } = meeting.pairing;
    const a = first.table.sprites[meeting.first] as Sprite;
    const b = second.table.sprites[meeting.second] as Sprite;
    const swaps = first === second && b.row < a.row;
    this.due.push({ meeting, order, a: swaps ? b : a, b: swaps ? a : b });
  }

  /** What a listener does can make the rest of these moot. What it brings about comes after them. */
  private deliver(failures: unknown[]): void {
    const { agenda, due, scene, instant, journal, isSilent } = this;
    while ((agenda.peek()?.time ?? Infinity) <= instant.now) {
      const meeting = agenda.pop() as Meeting;
      if (meeting.pairing.holds(meeting)) {
        this.lineUp(meeting);
      }
    }
    this.isSilent = false;
    if (due.length === 0) {
      return;
    }
    due.sort((one, other) => one.order - other.order || one.a.row - other.a.row || one.b.row - other.b.row);
    let hasCommands = false;
    for (const { meeting, a, b } of due) {
      if (!journal.isEmpty) {
        hasCommands = true;
        this.refresh();
      }
      const listeners = this.listeners.get(meeting.pairing);
      if (listeners === undefined || !meeting.pairing.holds(meeting)) {
        continue;
      }
      meeting.pairing.record(meeting);
      if (!isSilent) {
        listeners.emit("overlap", { a, b, time: instant.now }, failures);
      }
      scene.takeUpEdits();
      scene.alarms?.ringRanked(scene.now, failures);
    }
    if (instant.now >= this.effortSince + 1) {
      this.effortSince = instant.now;
      this.effort = 0;
    }
    this.effort +=
      this.deliveredIn === instant.firstSearch ? due.length : Number(hasCommands || !journal.isEmpty);
    this.deliveredIn = instant.firstSearch;
    due.length = 0;
  }
}

function newAgenda(): TinyQueue<Meeting> {
  return new TinyQueue<Meeting>([], (first, second) => first.time - second.time);
}
