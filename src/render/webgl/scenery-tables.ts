import { grown } from "../../base/grown.js";
import type { Scenery } from "../../draw/draw-list.js";
import { EXACT_STEPS, type SceneryTable, TIME_UNIT } from "../../draw/scenery.js";
import type { Device } from "./device.js";
import { FloatTexture } from "./float-texture.js";
import { DATA_SIDE, UPLOAD_UNIT } from "./layout.js";
import { SCENERY_SAMPLERS } from "./scenery-shaders.js";

export const FIRST_UNIT = UPLOAD_UNIT + 1;
export const PART_TEXELS = 3;

/** The textures that scenery is drawn from. Only what is new since the frame before is uploaded. */
export class SceneryTables {
  /** In the order of `SCENERY_SAMPLERS`. */
  readonly textures: readonly FloatTexture[];
  /** The table of runs. */
  runs = new Float32Array(0);
  /** For the records and the motions: which table the texture holds, and how much of it. */
  private readonly uploaded = [0, 1].map(() => ({ key: {}, count: 0 }));
  private orderAddresses = new WeakMap<Float32Array, number>();
  private ordersEnd = 0;

  constructor(device: Device) {
    this.textures = SCENERY_SAMPLERS.map((_, index) => new FloatTexture(device, FIRST_UNIT + index));
  }

  /** Uploads all but the runs, and makes room for `runCount` of those. Returns where each part's order starts. */
  begin({ records, motions, parts }: Scenery, runCount: number): number[] {
    this.extend(0, records);
    this.extend(1, motions);
    const length = 4 * (runCount + 1 + PART_TEXELS * parts.length);
    this.runs = length > this.runs.length ? grown(this.runs, 2 * length) : this.runs;
    return this.placeOrders(parts.map(({ order }) => order));
  }

  /** Puts the parts after the runs and their end, and uploads them all. */
  end({ parts }: Scenery, runCount: number): void {
    let at = 4 * (runCount + 1);
    for (const { toScreen, middleX, middleY, time, alpha } of parts) {
      const { a, b, c, d, e, f } = toScreen;
      const units = Math.floor(time / TIME_UNIT);
      const clock = [units & (EXACT_STEPS - 1), units, time / TIME_UNIT - units];
      const middle = [middleX, middleY, a * middleX + c * middleY + e, b * middleX + d * middleY + f];
      this.runs.set([a, b, c, d, ...middle, ...clock, alpha], at);
      at += 4 * PART_TEXELS;
    }
    this.textures[3].reserve(at / 4);
    this.textures[3].write(0, this.runs.subarray(0, at));
  }

  dispose(): void {
    for (const texture of this.textures) {
      texture.dispose();
    }
  }

  private extend(index: number, { key, floats, count }: SceneryTable): void {
    const uploaded = this.uploaded[index];
    const isKept = this.textures[index].reserve(count) && uploaded.key === key;
    const start = isKept ? uploaded.count : 0;
    this.textures[index].write(start, floats.subarray(4 * start, 4 * count));
    uploaded.key = key;
    uploaded.count = count;
  }

  /** A new order goes after the others. Once there is no room, those in use start afresh. */
  private placeOrders(orders: readonly Float32Array[]): number[] {
    const texture = this.textures[2];
    const texelsOf = (some: readonly Float32Array[]): number =>
      some.reduce((sum, { length }) => sum + Math.ceil(length / 4), 0);
    const needed = texelsOf(orders.filter((order) => !this.orderAddresses.has(order)));
    if (this.ordersEnd + needed > texture.rows * DATA_SIDE) {
      texture.reserve(2 * texelsOf(orders));
      this.orderAddresses = new WeakMap();
      this.ordersEnd = 0;
    }
    return orders.map((order) => {
      if (!this.orderAddresses.has(order)) {
        this.orderAddresses.set(order, this.ordersEnd);
        texture.write(this.ordersEnd, grown(order, 4 * texelsOf([order])));
        this.ordersEnd += texelsOf([order]);
      }
      return 4 * (this.orderAddresses.get(order) as number);
    });
  }
}
