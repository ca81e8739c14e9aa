import type { Dice, Mutation } from "../dice.js";

const EDGES = [0, 1, 2, 3, 4, 8, 16, 24, 32, 64, 127, 128, 255, 256, 16_385, 32_767, 32_768, 65_535, 2 ** 31];
const FLOATS = [0, -1, 1e-40, 1e-10, 1e10, 3e38, -3e38, Number.NaN, Number.POSITIVE_INFINITY];

function placeIn(file: Buffer, dice: Dice): number {
  return dice.chance(0.4) ? dice.small(file.length) : dice.below(file.length);
}

/** Overwrites one field, so that all else stays where it was. */
function changeField(file: Buffer, dice: Dice): Buffer {
  const copy = Buffer.from(file);
  const at = placeIn(file, dice);
  const field = Buffer.alloc(4);
  const size = dice.pick([1, 1, 2, 4]);
  dice.pick([
    () => copy.fill(copy[at] ^ (1 << dice.below(8)), at, at + 1),
    () => copy.fill(copy[at] + dice.pick([-2, -1, 1, 2]), at, at + 1),
    () => copy.fill(dice.small(256), at, at + 1),
    () => {
      field.writeInt32LE((dice.pick(EDGES) - dice.below(2)) | 0);
      const bytes = field.subarray(0, size);
      (dice.chance(0.5) ? bytes : bytes.reverse()).copy(copy, at);
    },
    () => {
      field.writeFloatLE(dice.pick(FLOATS));
      field.copy(copy, at & ~3);
    },
  ])();
  return copy;
}

/** Knows nothing of the format. */
export const mutateBytes: Mutation = (file, donor, dice) => {
  if (file.length > 0 && dice.chance(0.8)) {
    return changeField(file, dice);
  }
  const at = placeIn(file, dice);
  const from = placeIn(donor, dice);
  const length = 1 + dice.small(200);
  const [before, after] = [file.subarray(0, at), file.subarray(at)];
  const pieces = dice.pick([
    [before],
    [before, after.subarray(length)],
    [before, after.subarray(0, length), after],
    [before, donor.subarray(from, from + length), after],
    [before, donor.subarray(at, at + length), after.subarray(length)],
  ]);
  return Buffer.concat(pieces);
};

/** Removes, repeats, moves or borrows one item. */
export function mutateList<Item>(items: readonly Item[], donors: readonly Item[], dice: Dice): Item[] {
  const list = [...items];
  const at = dice.below(list.length);
  const taken = list.slice(at, at + 1);
  dice.pick([
    () => list.splice(at, 1),
    () => list.splice(at),
    () => list.splice(at, 0, ...Array.from({ length: 1 + dice.small(20) }, () => taken).flat()),
    () => list.splice(dice.below(list.length), 0, ...list.splice(at, 1)),
    () => list.splice(at, dice.below(2), ...donors.slice(dice.below(donors.length)).slice(0, 1)),
  ])();
  return list;
}
