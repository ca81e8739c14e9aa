import { groupBy } from "../../base/group-by.js";
import type { RigData } from "../rig-data.js";
import { AFFINE_GROUP_BYTES, type Heap, offsetOfAffine } from "./heap.js";

/**
 * Writes the `Joint` records of `kernels/rig/records.ts`, and returns the addresses between which they lie. The numbers
 * are the addresses of the first matrix of each kind. The character's own matrix follows those of its bones.
 */
export function writeJoints(
  heap: Heap,
  { bones, palette }: RigData,
  locals: number,
  worlds: number,
  skinMatrices: number,
): [number, number] {
  const inverseBinds = writeInverseBinds(heap, palette.inverseBinds);
  const children = groupBy(bones.keys(), (bone) => bones[bone].parent);
  const matrices = groupBy(palette.bones.keys(), (matrix) => palette.bones[matrix]);
  const skinWords = (matrix: number | undefined): number[] =>
    matrix === undefined ? [0, 0] : [inverseBinds + offsetOfAffine(matrix), skinMatrices + matrix * 64];
  const words: number[] = [];
  const pending = children.get(-1) ?? [];
  let previous: number | undefined;
  for (let bone = pending.pop(); bone !== undefined; previous = bone, bone = pending.pop()) {
    const { parent } = bones[bone];
    const outer = parent === previous ? 0 : worlds + (parent < 0 ? bones.length : parent) * 64;
    const [first, ...others] = matrices.get(bone) ?? [];
    words.push(outer, locals + offsetOfAffine(bone), worlds + bone * 64, ...skinWords(first));
    for (const matrix of others) {
      words.push(0, 0, 0, ...skinWords(matrix));
    }
    for (const child of children.get(bone) ?? []) {
      pending.push(child);
    }
  }
  const address = heap.putWords(words);
  return [address, address + words.length * 4];
}

function writeInverseBinds(heap: Heap, matrices: readonly ArrayLike<number>[]): number {
  const address = heap.allocate(Math.ceil(matrices.length / 4) * AFFINE_GROUP_BYTES);
  const { floats } = heap.space;
  matrices.forEach((matrix, index) => {
    for (let column = 0; column < 4; column++) {
      for (let row = 0; row < 3; row++) {
        floats[(address + offsetOfAffine(index) + column * 48 + row * 16) >> 2] = matrix[column * 4 + row];
      }
    }
  });
  return address;
}
