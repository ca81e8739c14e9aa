/** Numbers for the kernel, laid out as `kernels/skeleton/records.ts` says. `bytes` counts the scratch that follows them. */
export class Block {
  /** Set by the arena. */
  address = 0;
  generation = -1;

  constructor(
    readonly words: Int32Array,
    readonly bytes = words.byteLength,
    /** Numbers that follow `words`, and that other blocks may share. `bytes` counts them too. */
    readonly shared: readonly Float64Array[] = [],
  ) {}
}

/** Up to a vector's edge. */
export const aligned = (bytes: number): number => Math.ceil(bytes / 16) * 16;

/** Writes a block from the bottom up. Offsets are bytes, and each part starts on a vector's edge. */
export class BlockWriter {
  view: DataView<ArrayBuffer>;
  private length = 0;
  private scratch = 0;

  /** Given just the `bytes` that are written, it never copies them. */
  constructor(bytes = 1024) {
    this.view = new DataView(new ArrayBuffer(bytes));
  }

  /** Gives zeroed room. It may replace `view`. */
  reserve(bytes: number): number {
    const offset = this.length;
    this.length += aligned(bytes);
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
    this.scratch += aligned(bytes);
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
    const { buffer } = this.view;
    return new Block(
      new Int32Array(this.length < buffer.byteLength ? buffer.slice(0, this.length) : buffer),
      this.length + this.scratch,
    );
  }
}
