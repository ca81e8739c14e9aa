/** Numbers for the kernel, laid out as `kernels/skeleton/records.ts` says. `bytes` counts the scratch that follows them. */
export class Block {
  /** Set by the arena. */
  address = 0;
  generation = -1;

  constructor(
    readonly words: Int32Array,
    readonly bytes = words.byteLength,
  ) {}
}

/** Writes a block from the bottom up. Offsets are bytes, and each part starts on a vector's edge. */
export class BlockWriter {
  view = new DataView(new ArrayBuffer(1024));
  private length = 0;
  private scratch = 0;

  /** Gives zeroed room. It may replace `view`. */
  reserve(bytes: number): number {
    const offset = this.length;
    this.length += Math.ceil(bytes / 16) * 16;
    if (this.length > this.view.byteLength) {
      const grown = new Uint8Array(2 * this.length);
      grown.set(new Uint8Array(this.view.buffer));
      this.view = new DataView(grown.buffer);
    }
    return offset;
  }

  /** Room that takes no numbers here, and may hold anything at first. Nothing may be written after it. */
  reserveScratch(bytes: number): number {
    const offset = this.length + this.scratch;
    this.scratch += Math.ceil(bytes / 16) * 16;
    return offset;
  }

  words(numbers: ArrayLike<number>, offset = this.reserve(4 * numbers.length)): number {
    new Int32Array(this.view.buffer).set(numbers, offset / 4);
    return offset;
  }

  floats(numbers: ArrayLike<number>, offset = this.reserve(4 * numbers.length)): number {
    new Float32Array(this.view.buffer).set(numbers, offset / 4);
    return offset;
  }

  finish(): Block {
    return new Block(new Int32Array(this.view.buffer.slice(0, this.length)), this.length + this.scratch);
  }
}
