import { grown } from "../../base/grown.js";
import type { SceneryTable } from "../../draw/scenery.js";

/** Texels of four floats, which are added and never changed. */
export class TexelTable implements SceneryTable {
  readonly key = {};
  floats = new Float32Array(0);
  count = 0;

  /** Returns its address. */
  add(x: number, y = 0, z = 0, w = 0): number {
    const at = 4 * this.count;
    if (at === this.floats.length) {
      this.floats = grown(this.floats, 4 * Math.ceil(1.5 * this.count + 256));
    }
    const { floats } = this;
    floats[at] = x;
    floats[at + 1] = y;
    floats[at + 2] = z;
    floats[at + 3] = w;
    return this.count++;
  }
}
