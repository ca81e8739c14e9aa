import { grown } from "../base/grown.js";
import { type DrawList, ITEM_WORDS, PICTURE_WORD } from "../draw/draw-list.js";
import { BASE, ROW_LENGTH, SINCE, SPEED, STILL_MARGIN } from "../playback/playhead.js";
import { MOVED, type Rows } from "../playback/rows.js";
import type { Pose } from "../pose/place-layers.js";
import type { LayerChoice } from "../pose/sample-layer.js";
import type { LayerTable } from "../tables/layer-table.js";
import { EPSILON } from "../time/cursor.js";
import { CORNER_X, CORNER_Y, FIRST, RECORD, type Records } from "./records.js";
import type { Spaces } from "./spaces.js";
import type { Sprite } from "./sprite.js";

// A step of a loop: its times within the loop, the step after it, and what the evaluator found there.
const START = 0;
const END = 1;
const PERIOD = 2;
const NEXT = 3;
/** An id in the list's table; -1 until a sprite has been evaluated in that step. */
const PICTURE = 4;
/** The picture's corner from the anchor. */
const OFFSET_X = 5;
const OFFSET_Y = 6;
const STEP = 8;

/** A row holds its step in 16 bits, and 0 is none. */
const MOST_STEPS = 2 ** 16;
/** Of one layer, with other anchors, palettes or overrides. */
const MOST_VARIANTS = 32;
/** A sprite that has passed more steps than this is evaluated, which is quicker than walking them. */
const MOST_HOPS = 6;

interface Flipbook
  extends Pick<LayerChoice, "frame" | "cell" | "recoloring">,
    Pick<Pose, "anchorX" | "anchorY"> {
  readonly first: number;
}

/**
 * A cache of what the evaluator found for loops that only change their picture, which is most of what a game shows.
 * When such a sprite is due, it takes the picture of its next step from here. It lasts as long as one table of pictures.
 */
export class Flipbooks {
  /** Left by `flip`: the first `movedCount` are the rows that it marked as moved. */
  readonly moved: Int32Array;
  movedCount = 0;
  private table = new Float64Array(STEP);
  private count = 1;
  private readonly byLayer = new Map<LayerTable, Flipbook[]>();

  /** `flip` takes up to `most` rows at a time. */
  constructor(most: number) {
    this.moved = new Int32Array(most);
  }

  /** Notes the item that was just made of a layer that `onlyFlips`, at `pose.time`. Returns its step, or 0. */
  remember(layer: LayerTable, choice: LayerChoice, pose: Pose, picture: number): number {
    const first = this.find(layer, choice, pose);
    if (first === 0) {
      return 0;
    }
    const { table } = this;
    const step = first + pose.key;
    table[step * STEP + PICTURE] = picture;
    table[step * STEP + OFFSET_X] = pose.offsetX;
    table[step * STEP + OFFSET_Y] = pose.offsetY;
    return step;
  }

  /**
   * Gives those of some due rows that it can their new picture. Leaves the others at the start of `due`, and returns
   * how many those are. A row whose picture has another corner is marked as moved.
   */
  flip(
    due: Int32Array,
    count: number,
    { words, floats }: DrawList,
    { numbers, marks, stillUntil }: Rows<Sprite>,
    records: Records,
    { root, snaps, now }: Spaces,
  ): number {
    const { table } = this;
    const { words: places, floats: corners, steps, spaces } = records;
    this.movedCount = 0;
    let left = 0;
    for (let index = 0; index < count; index++) {
      const row = due[index];
      const before = steps[row] * STEP;
      due[left] = row;
      if (before === 0 || marks[row] > MOVED) {
        left++;
        continue;
      }
      const { clock } = spaces === undefined ? root : spaces[row];
      const speed = numbers[row * ROW_LENGTH + SPEED];
      const time =
        numbers[row * ROW_LENGTH + BASE] +
        (clock.at(now) - numbers[row * ROW_LENGTH + SINCE]) * speed +
        EPSILON;
      const within = time - Math.floor(time / table[before + PERIOD]) * table[before + PERIOD];
      // So near an edge, only the evaluator's own rounding can say which side it is on.
      const doubt = EPSILON / 4 + Math.abs(time) * 1e-14;
      let at = table[before + NEXT] | 0;
      let hops = 0;
      while (
        !(within > table[at + START] + doubt && within < table[at + END] - doubt) &&
        hops++ < MOST_HOPS
      ) {
        at = table[at + NEXT] | 0;
      }
      if (hops > MOST_HOPS || table[at + PICTURE] < 0) {
        left++;
        continue;
      }
      const item = places[row * RECORD + FIRST] * ITEM_WORDS;
      const x = table[at + OFFSET_X];
      const y = table[at + OFFSET_Y];
      steps[row] = at >> 3;
      words[item + PICTURE_WORD] = table[at + PICTURE];
      stillUntil[row] = now + Math.max(table[at + END] - within - STILL_MARGIN, 0) / (speed * clock.rate);
      if (x !== table[before + OFFSET_X] || y !== table[before + OFFSET_Y]) {
        const cornerX = floats[item] * x + floats[item + 2] * y;
        const cornerY = floats[item + 1] * x + floats[item + 3] * y;
        corners[row * RECORD + CORNER_X] = snaps ? Math.floor(cornerX + 0.5) : cornerX;
        corners[row * RECORD + CORNER_Y] = snaps ? Math.floor(cornerY + 0.5) : cornerY;
        marks[row] = MOVED;
        this.moved[this.movedCount++] = row;
      }
    }
    return left;
  }

  /** The first step of a layer's flipbook, which it makes if need be. 0 if there is no room. */
  private find(
    layer: LayerTable,
    { frame, cell, recoloring }: LayerChoice,
    { anchorX, anchorY }: Pose,
  ): number {
    const variants = this.byLayer.get(layer) ?? [];
    for (const known of variants) {
      const looksAlike = known.frame === frame && known.cell === cell && known.recoloring === recoloring;
      if (looksAlike && known.anchorX === anchorX && known.anchorY === anchorY) {
        return known.first;
      }
    }
    const [{ steps, evenKeys, period, hold }] = layer.tracks;
    const [first, count] = [this.count, steps?.ends.length ?? evenKeys];
    if (variants.length === MOST_VARIANTS || first + count > MOST_STEPS) {
      return 0;
    }
    this.count += count;
    if (this.count * STEP > this.table.length) {
      this.table = grown(this.table, 2 * this.count * STEP);
    }
    for (let step = 0; step < count; step++) {
      const times = steps
        ? [steps.starts.positions[step], steps.ends[step]]
        : [step * hold, (step + 1) * hold];
      this.table.set([...times, period, (first + ((step + 1) % count)) * STEP, -1], (first + step) * STEP);
    }
    this.byLayer.set(layer, [...variants, { frame, cell, recoloring, anchorX, anchorY, first }]);
    return first;
  }
}
