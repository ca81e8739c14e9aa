import { clamp } from "../base/geometry.js";
import type { Matrix } from "../base/matrix.js";
import type { TimelineSpec } from "../model/timeline-spec.js";
import type { Poser } from "./poser.js";
import { Block } from "./tables/block.js";

// The words of the kernel's `Springs`, and of a `Spring`.
const DIRECTIONS = 8;
const SECONDS = 12;
const SHARE = 13;
const TO_NEXT = 14;
const HAS_MOVED = 15;
const HEADER = 16;
const SPRING_FLOATS = 16;
const ENDS = 12;
/** Steps a second. It bounds the work. */
const FASTEST_RATE = 240;

/** The times at which a timeline puts one spring to rest. */
export interface Resets {
  readonly spring: number;
  readonly times: readonly number[];
}

/** The springs of one skeleton, and the room in the kernel that its players' states take turns in. */
export class PhysicsTable {
  /** Milliseconds. All the springs take the steps of the fastest. */
  readonly stepLength: number;
  /** The state of springs that have not taken a step. */
  readonly atRest: Float32Array;
  /** Only of the timelines that have any. */
  readonly resets = new Map<TimelineSpec | undefined, readonly Resets[]>();
  private readonly block: Block;
  private readonly first: number;

  constructor(
    private readonly poser: Poser,
    timelines: readonly TimelineSpec[],
  ) {
    const { constraints } = poser.table.index;
    const springs = constraints.filter((spec) => spec.type === "physics");
    const rate = springs.reduce((most, { rate = 60 }) => Math.max(most, rate), 0);
    this.stepLength = 1000 / clamp(rate, 1, FASTEST_RATE);
    this.atRest = new Float32Array(springs.length * SPRING_FLOATS).map((_, at) =>
      at % SPRING_FLOATS < ENDS ? 0 : NaN,
    );
    this.first = HEADER + Math.ceil(constraints.length / 4) * 4;
    const words = new Int32Array(this.first);
    words[TO_NEXT] = this.atRest.byteLength;
    for (let constraint = 0, spring = 0; constraint < constraints.length; constraint++) {
      words[HEADER + constraint] = 4 * (this.first + spring * SPRING_FLOATS);
      spring += Number(constraints[constraint].type === "physics");
    }
    this.block = new Block(words, words.byteLength + 2 * this.atRest.byteLength);
    const numbers = new Map(springs.map(({ name }, spring) => [name, spring]));
    for (const timeline of timelines) {
      const resets = Object.entries(timeline.constraints ?? {}).flatMap(([name, { reset }]) =>
        reset ? [{ spring: numbers.get(name) as number, times: reset }] : [],
      );
      if (resets.length > 0) this.resets.set(timeline, resets);
    }
  }

  reset(state: Float32Array, spring: number): void {
    state.set(this.atRest.subarray(0, SPRING_FLOATS), spring * SPRING_FLOATS);
  }

  /** Has the pose that is being made show a state, at a share of the way from its earlier offsets. */
  show(state: Float32Array, share: number): number {
    const { arena } = this.poser;
    const address = arena.addressOf(this.block);
    const { floats, kernel } = arena.space;
    const at = address >> 2;
    floats.set(state, at + this.first);
    floats[at + SECONDS] = 0;
    floats[at + SHARE] = share;
    kernel.useSprings(address);
    return at;
  }

  /** Has it take a step. `last` is from the last step's clip space to this one's, and `directions` from the world's. */
  beginStep(state: Float32Array, last: Matrix, directions: Matrix): void {
    const at = this.show(state, 1);
    const { floats } = this.poser.arena.space;
    writeAxes(last, floats, at);
    floats[at + 4] = last.e;
    floats[at + 5] = last.f;
    writeAxes(directions, floats, at + DIRECTIONS);
    floats[at + SECONDS] = this.stepLength / 1000;
    floats[at + HAS_MOVED] = 0;
    // A spring that is switched off takes no step, and so is left at rest.
    floats.set(this.atRest, at + this.first + state.length);
  }

  /** Takes the result of that step. Returns whether any spring has moved. */
  endStep(state: Float32Array): boolean {
    const { floats, words } = this.poser.arena.space;
    const at = this.block.address >> 2;
    const next = at + this.first + state.length;
    state.set(floats.subarray(next, next + state.length));
    return words[at + HAS_MOVED] !== 0;
  }
}

function writeAxes({ a, b, c, d }: Matrix, floats: Float32Array, at: number): void {
  floats[at] = a;
  floats[at + 1] = b;
  floats[at + 2] = c;
  floats[at + 3] = d;
}
