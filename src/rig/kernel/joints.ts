import { groupBy } from "../../base/group-by.js";
import { product } from "../data/transforms.js";
import type { RigData } from "../rig-data.js";
import type { BindSpace } from "./bind-space.js";
import { AFFINE_GROUP_BYTES, type Heap, offsetOfAffine } from "./heap.js";

/** The address of the first matrix of each kind. The character's own matrix follows those of its bones in `worlds`. */
export interface MatrixAddresses {
  readonly locals: number;
  readonly worlds: number;
  readonly skinMatrices: number;
}

/** Writes the `Joint` records of `kernels/rig/records.ts`, and returns the addresses between which they lie. */
export function writeJoints(
  heap: Heap,
  { bones, palette }: RigData,
  { locals, worlds, skinMatrices }: MatrixAddresses,
  binds: BindSpace | undefined,
): [number, number] {
  const inverseBinds = writeInverseBinds(
    heap,
    palette.inverseBinds.map((matrix, index) =>
      binds === undefined ? matrix : product(binds.of(palette.bones[index]).matrix, matrix),
    ),
  );
  // In bind space, a bone's own product is one of its skin matrices.
  const ownMatrix = (bone: number): number => binds?.of(bone).index ?? -1;
  const worldOf = (bone: number): number =>
    ownMatrix(bone) >= 0
      ? skinMatrices + ownMatrix(bone) * 64
      : worlds + (bone < 0 ? bones.length : bone) * 64;
  const children = groupBy(bones.keys(), (bone) => bones[bone].parent);
  const matrices = groupBy(palette.bones.keys(), (matrix) => palette.bones[matrix]);
  const skinWords = (matrix: number | undefined): number[] =>
    matrix === undefined ? [0, 0] : [inverseBinds + offsetOfAffine(matrix), skinMatrices + matrix * 64];
  const words: number[] = [];
  const pending = children.get(-1) ?? [];
  let previous: number | undefined;
  for (let bone = pending.pop(); bone !== undefined; previous = bone, bone = pending.pop()) {
    const { parent } = bones[bone];
    const outer = parent === previous ? 0 : worldOf(parent);
    const [first, ...others] = (matrices.get(bone) ?? []).filter((matrix) => matrix !== ownMatrix(bone));
    words.push(outer, locals + offsetOfAffine(bone), worldOf(bone), ...skinWords(first));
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
