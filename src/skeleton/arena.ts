import { CelworkError } from "../base/errors.js";
import { compileKernel, Workspace } from "../base/wasm.js";
import { WASM_HEX } from "./kernel.generated.js";
import type { Block } from "./tables/block.js";

/** What `kernels/skeleton` exports. Addresses are bytes into its memory. */
interface Kernel {
  begin(skeleton: number, binding: number, clip: number, time: number): void;
  addClip(skeleton: number, clip: number, time: number, mode: number, share: number, leads: number): void;
  applyLayer(skeleton: number, weight: number, mask: number): void;
  useSprings(springs: number): void;
  solve(skeleton: number, willAim: number): void;
  reach(
    skeleton: number,
    bone: number,
    isTip: number,
    count: number,
    x: number,
    y: number,
    bend: number,
    weight: number,
  ): void;
  look(
    skeleton: number,
    bone: number,
    angle: number,
    x: number,
    y: number,
    limit: number,
    weight: number,
  ): void;
  listItems(
    skeleton: number,
    a: number,
    b: number,
    c: number,
    d: number,
    x: number,
    y: number,
    tint: number,
    alpha: number,
    isQuery: number,
  ): number;
}

/** The kernel keeps a few constants below this. */
const FIRST_FREE = 4096;
const FIRST_SIZE = 2 ** 18;
/** Below this, blocks that are out of use are not worth dropping. */
const SPARE_BYTES = 2 ** 23;
const MOST_BYTES = 2 ** 30;

/**
 * The kernel's memory, which all skeletons share, since a page gets only about a hundred memories. It is a cache of
 * blocks: when it has doubled, it starts afresh, and takes in those that are still used as it meets them.
 */
export class Arena {
  private readonly module = compileKernel(WASM_HEX);
  space = new Workspace<Kernel>(this.module, FIRST_SIZE);
  private top = FIRST_FREE;
  private generation = 1;
  private limit = SPARE_BYTES;
  /** Bytes of the blocks that have come back, from any earlier generation: one frame may span several. */
  private survivors = 0;

  /** It may replace `space`, so read that only afterwards. What is there keeps its address. */
  addressOf(block: Block): number {
    return block.generation === this.generation ? block.address : this.add(block);
  }

  /** Call it only between poses. */
  sweep(): void {
    if (this.top > this.limit) {
      this.limit = Math.min(Math.max(2 * this.survivors, SPARE_BYTES), MOST_BYTES / 2);
      this.top = FIRST_FREE;
      this.survivors = 0;
      this.generation++;
    }
  }

  private add(block: Block): number {
    const address = this.top;
    const top = address + Math.ceil(block.bytes / 64) * 64;
    if (top > MOST_BYTES) {
      throw new CelworkError("limit-exceeded", "the skeleton's tables need more than the limit of 1 GB");
    }
    if (top > this.space.words.byteLength) {
      const used = this.space.words.subarray(FIRST_FREE >> 2, address >> 2);
      this.space = new Workspace(this.module, Math.min(top * 2, MOST_BYTES));
      this.space.words.set(used, FIRST_FREE >> 2);
    }
    this.space.words.set(block.words, address >> 2);
    const doubles = new Float64Array(this.space.words.buffer);
    let at = (address + block.words.byteLength) >> 3;
    for (const numbers of block.shared) {
      doubles.set(numbers, at);
      at += numbers.length;
    }
    this.survivors += block.generation > 0 ? top - address : 0;
    this.top = top;
    block.address = address;
    block.generation = this.generation;
    return address;
  }
}
