import type { Part } from "./layer.js";
import type { Page, TextureStore } from "./texture-store.js";

/** A page that a sprite has not drawn from for this many changes of its picture is idle: 10 s at 60 a second. */
const IDLE_AFTER = 600;
/** A sprite holds no more than this, unless its picture needs it: 64 MB. */
const MOST_PIXELS = 2 ** 24;
/** Stands for the last use of a page that the sprite draws from now. */
const IN_USE = Infinity;

/** One sprite's hold on the pages that it draws from. */
export class TextureLease<Frame> {
  private readonly lastUse = new Map<Page<Frame>, number>();

  constructor(private readonly store: TextureStore<Frame>) {}

  /**
   * Call it when the layers' pages have changed, with the number of changes that the picture has had. A sprite that needs
   * a further page gives up those that are idle or past its budget, so that edits, swaps and long animations cannot pile them up.
   * Returns whether it gave up any.
   */
  cover(first: Part<Frame> | undefined, changes: number): boolean {
    const { lastUse } = this;
    const held = lastUse.size;
    for (const [page, change] of lastUse) {
      lastUse.set(page, Math.min(change, changes - 1));
    }
    for (let layer = first; layer !== undefined; layer = layer.next) {
      const { page } = layer.shown;
      page.holders += lastUse.has(page) ? 0 : 1;
      lastUse.set(page, IN_USE);
    }
    return lastUse.size > held && this.releaseStale(changes);
  }

  dispose(): void {
    for (const page of this.lastUse.keys()) {
      this.release(page);
    }
  }

  private releaseStale(changes: number): boolean {
    const held = this.lastUse.size;
    let pixels = 0;
    for (const [page, change] of [...this.lastUse].sort((first, second) => second[1] - first[1] || 0)) {
      pixels += page.pixels;
      if (change < changes - IDLE_AFTER || (change !== IN_USE && pixels > MOST_PIXELS)) {
        this.release(page);
      }
    }
    return this.lastUse.size < held;
  }

  private release(page: Page<Frame>): void {
    this.lastUse.delete(page);
    this.store.release(page);
  }
}
