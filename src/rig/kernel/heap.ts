import { CelworkError } from "../../base/errors.js";
import { compileKernel, Workspace } from "../../base/wasm.js";
import { RIG_LIMITS } from "../data/checks.js";
import { WASM_HEX } from "./rig.generated.js";

/** What `kernels/rig` exports. Addresses are bytes into its memory. */
export interface Kernel {
  pose(rig: number, firstStep: number, stepsEnd: number, morphWeights: number): void;
  sample(rig: number, firstStep: number, stepsEnd: number): void;
  finish(rig: number, morphWeights: number): void;
  poseBone(rig: number, record: number): void;
  solveIk(rig: number, record: number): void;
  lookAt(rig: number, record: number): void;
  findProbes(rig: number, record: number): void;
  placeFeet(rig: number, record: number): void;
  isUneven(matrices: number, count: number): boolean;
  makeNormalMatrices(matrices: number, count: number, out: number): void;
  normalize(normals: number, count: number): void;
  addTarget(vertices: number, target: number, bytes: number, weight: number): void;
  skin(
    firstRun: number,
    runsEnd: number,
    vertices: number,
    matrices: number,
    normalMatrices: number,
    positions: number,
    normals: number,
  ): void;
}

// The layout of a pose, as in `kernels/rig/records.ts`.
export const GROUP_BYTES = 160;
export const PROPERTY_OFFSETS = { translation: 0, rotation: 48, scale: 112 } as const;

/** The offset in a pose of a slot's x. Its other numbers follow, 16 bytes apart. */
export function offsetOfSlot(slot: number): number {
  return (slot >> 2) * GROUP_BYTES + (slot & 3) * 4;
}

/** Affine matrices are kept four to a group too: a vector for each number of three columns and a translation. */
export const AFFINE_GROUP_BYTES = 192;

export function offsetOfAffine(index: number): number {
  return (index >> 2) * AFFINE_GROUP_BYTES + (index & 3) * 4;
}

/** The kernels keep a few constants below this. */
const FIRST_FREE = 4096;

/** The kernels' memory, handed out from the bottom up and never taken back. */
export class Heap {
  space: Workspace<Kernel>;
  private readonly module = compileKernel(WASM_HEX);
  private top = FIRST_FREE;

  constructor(expectedBytes: number) {
    this.space = new Workspace(this.module, Math.min(FIRST_FREE + expectedBytes, RIG_LIMITS.bytes));
  }

  get usedBytes(): number {
    return this.top;
  }

  /** Gives zeroed memory. It may replace `space`, so read that only afterwards. */
  allocate(bytes: number): number {
    const address = this.top;
    const top = address + Math.ceil(bytes / 64) * 64;
    if (top > RIG_LIMITS.bytes) {
      throw new CelworkError("limit-exceeded", "the rig's tables need more than the limit of 1 GB");
    }
    if (top > this.space.words.byteLength) {
      const used = this.space.words.subarray(FIRST_FREE >> 2, address >> 2);
      this.space = new Workspace(this.module, Math.min(top * 2, RIG_LIMITS.bytes));
      this.space.words.set(used, FIRST_FREE >> 2);
    }
    this.top = top;
    return address;
  }

  view(address: number, count: number): Float32Array {
    return this.space.floats.subarray(address >> 2, (address >> 2) + count);
  }

  /** Gives the address of a copy. */
  put(numbers: Int32Array | Float32Array | Float64Array): number {
    const address = this.allocate(numbers.byteLength);
    const words = new Int32Array(numbers.buffer, numbers.byteOffset, numbers.byteLength / 4);
    this.space.words.set(words, address >> 2);
    return address;
  }

  putWords(words: readonly number[]): number {
    return this.put(new Int32Array(words));
  }
}
