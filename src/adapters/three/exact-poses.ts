import type { Crowd } from "../../rig/crowd.js";
import { FloatTexture } from "./float-texture.js";

/**
 * The poses that the CPU works out, in world space: for each a character's skin matrices, and then its morph weights.
 * They are packed with no gaps, so that only those in use are uploaded.
 */
export class ExactPoses {
  readonly texture = new FloatTexture();
  /** The numbers of one pose. It is a multiple of 16, so that no matrix spans two rows of the texture. */
  private readonly stride: number;
  /** The `index` of the character in each slot, and each character's slot or -1. */
  private readonly owners: number[] = [];
  private readonly slots: Int32Array;
  private hasChanged = false;

  /** `setAddress` is told the first texel of a character's pose whenever that changes, or -1 if it has none. */
  constructor(
    { rig, capacity }: Crowd,
    private readonly setAddress: (index: number, address: number) => void,
  ) {
    this.stride = (rig.matrixCount + Math.ceil(rig.morphCount / 16)) * 16;
    this.slots = new Int32Array(capacity).fill(-1);
  }

  has(index: number): boolean {
    return this.slots[index] >= 0;
  }

  set(index: number, skinMatrices: Float32Array, morphWeights: Float32Array): void {
    if (!this.has(index)) {
      this.texture.reserve((this.owners.length + 1) * this.stride);
      this.assign(index, this.owners.length);
    }
    const at = this.slots[index] * this.stride;
    this.texture.numbers.set(skinMatrices, at);
    if (morphWeights.length > 0) {
      this.texture.numbers.set(morphWeights, at + skinMatrices.length);
    }
    this.hasChanged = true;
  }

  /** The last pose moves into the gap. */
  delete(index: number): void {
    if (!this.has(index)) {
      return;
    }
    const { stride, owners } = this;
    const slot = this.slots[index];
    const last = owners.pop() as number;
    if (last !== index) {
      this.texture.numbers.copyWithin(slot * stride, owners.length * stride, (owners.length + 1) * stride);
      this.assign(last, slot);
      this.hasChanged = true;
    }
    this.slots[index] = -1;
    this.setAddress(index, -1);
  }

  /** Has any changes uploaded before the next draw. */
  flush(): void {
    if (this.hasChanged) {
      this.texture.refresh(this.owners.length * this.stride);
      this.hasChanged = false;
    }
  }

  private assign(index: number, slot: number): void {
    this.owners[slot] = index;
    this.slots[index] = slot;
    this.setAddress(index, (slot * this.stride) / 4);
  }
}
