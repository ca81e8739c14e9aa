import { DELIVERED, ROW_LENGTH } from "../../playback/playhead.js";
import { CULLED, type Rows } from "../../playback/rows.js";
import type { Sprite } from "../sprite.js";

/** Frames in which all rows get one look. */
const FRAMES_IN_ROUND = 16;
/** A row that could not be taken, or has changed, only gets a look in one of so many rounds. */
const ROUNDS_BETWEEN_RETRIES = 16;

// What is known of a row.
const UNSEEN = 0;
const SEEN = 1;
const PASSED_OVER = 2;
const TAKEN = 3;

/**
 * Finds the sprites that the game leaves alone, by comparing their numbers from one round to the next. So setters need
 * not keep count, and a sprite that a game moves costs next to nothing here.
 */
export class Survey {
  private frame = 0;
  /** By row. */
  private states = new Uint8Array(0);
  private checksums = new Float64Array(0);

  constructor(private readonly rows: Rows<Sprite>) {}

  get hasEndedRound(): boolean {
    return this.frame % FRAMES_IN_ROUND === 0;
  }

  /** For rows that have been renumbered. */
  restart(): void {
    this.states = new Uint8Array(this.rows.members.length);
    this.checksums = new Float64Array(this.rows.members.length);
  }

  noteTaken(row: number): void {
    this.states[row] = TAKEN;
  }

  noteLeft(row: number): void {
    this.states[row] = PASSED_OVER;
    this.checksums[row] = NaN;
  }

  /** Looks at one frame's share of the rows. Returns the sprites among them that have not changed since their last look. */
  step(includesCulled: boolean): Sprite[] {
    const { states, checksums } = this;
    const { members, marks, numbers, length } = this.rows;
    const share = Math.ceil(members.length / FRAMES_IN_ROUND);
    const start = (this.frame % FRAMES_IN_ROUND) * share;
    const end = Math.min(start + share, length);
    const round = Math.floor(this.frame++ / FRAMES_IN_ROUND);
    const skipped = round % ROUNDS_BETWEEN_RETRIES === 0 ? TAKEN : PASSED_OVER;
    const found: Sprite[] = [];
    for (let row = start; row < end; row++) {
      if (states[row] >= skipped || (marks[row] >= CULLED && !includesCulled)) {
        continue;
      }
      let checksum = 0;
      for (let column = 0; column < ROW_LENGTH; column++) {
        checksum = checksum * Math.SQRT2 + (column === DELIVERED ? 0 : numbers[row * ROW_LENGTH + column]);
      }
      if (states[row] !== UNSEEN && checksum === checksums[row] && members[row] !== undefined) {
        found.push(members[row] as Sprite);
      }
      states[row] = states[row] === UNSEEN ? SEEN : PASSED_OVER;
      checksums[row] = checksum;
    }
    return found;
  }
}
