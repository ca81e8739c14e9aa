import type { DrawList } from "../draw/draw-list.js";
import { ITEM_PAIRS, ITEM_WORDS } from "../draw/items.js";
import type { DrawOrder } from "./draw-order.js";
import { COUNT, DENSE, FIRST, RECORD, type Records } from "./records.js";

/** In items. More than this are quicker to copy in one call. */
const LONGEST_LOOP = 24;
/** The words in a line of the processor's cache. */
const LINE = 16;

/** Fills a list with the items of another, in drawing order and with no gaps, and has the records point to them. */
export function gather(unordered: DrawList, list: DrawList, order: DrawOrder, records: Records): void {
  const length = unordered.count * ITEM_WORDS;
  list.clear(unordered.pictures);
  list.takeShapes(unordered);
  list.reserve(unordered.count);
  // Memory comes into the cache far more quickly in order than row by row. Writing the sum keeps its reads.
  const isDense = order.count * DENSE > records.capacity;
  list.words.fill(
    readAhead(unordered.words, length) ^ readAhead(records.words, isDense ? records.words.length : 0),
    0,
    length,
  );
  // No pair of an item's words reads as a NaN, whose bits might change in a copy.
  const source = new Float64Array(unordered.words.buffer);
  const target = new Float64Array(list.words.buffer);
  list.count = copyInOrder(source, target, order.rows, order.count, records.words);
}

function readAhead(words: Int32Array, length: number): number {
  let sum = 0;
  for (let at = 0; at < length; at += LINE) {
    sum ^= words[at];
  }
  return sum;
}

/** Returns the number of items. */
function copyInOrder(
  source: Float64Array,
  target: Float64Array,
  rows: Int32Array,
  count: number,
  records: Int32Array,
): number {
  let end = 0;
  for (let index = 0; index < count; index++) {
    const at = rows[index] * RECORD;
    const from = records[at + FIRST] * ITEM_PAIRS;
    const items = records[at + COUNT];
    const to = end * ITEM_PAIRS;
    records[at + FIRST] = end;
    if (items === 1) {
      target[to] = source[from];
      target[to + 1] = source[from + 1];
      target[to + 2] = source[from + 2];
      target[to + 3] = source[from + 3];
      // Unlike adding `items`, this does not wait for the record, so the copies of many rows overlap.
      end++;
    } else {
      copyPairs(source, from, target, to, items * ITEM_PAIRS);
      end += items;
    }
  }
  return end;
}

function copyPairs(
  source: Float64Array,
  from: number,
  target: Float64Array,
  to: number,
  count: number,
): void {
  if (count > LONGEST_LOOP * ITEM_PAIRS) {
    target.set(source.subarray(from, from + count), to);
  } else {
    for (let pair = 0; pair < count; pair++) {
      target[to + pair] = source[from + pair];
    }
  }
}
