import type { Picture } from "../../draw/picture.js";
import type { PictureTable } from "../../draw/picture-table.js";
import { DataTexture, withRoom } from "./data-texture.js";
import type { Device } from "./device.js";
import { PAGE_UNITS, SPRITE_TEXELS } from "./layout.js";
import type { Page, Sprite, SpriteAtlas } from "./sprite-atlas.js";

type Blend = Picture["blend"];

const ENTRY_TEXELS = 2 * SPRITE_TEXELS;
const NO_MIPMAP = Array<number>(4 * SPRITE_TEXELS).fill(0);

/**
 * The pictures of one table that the GPU can draw together: their pages are bound, and the shader can find them by id.
 * It lasts from frame to frame, so once it holds the whole table, and if that has one blend, no item needs a look.
 */
export class Batch {
  /** An id is in the batch if its element here equals `number`. */
  members: Int32Array = new Int32Array(0);
  number = 1;
  size = 0;
  /** By id: the blend that a member is drawn with. */
  readonly blends: Blend[] = [];
  /** Whether the members have more than one. */
  isMixed = false;
  private blend: Blend | undefined;
  /** On an opaque canvas, adding is source-over with no alpha, so the two share a draw call. */
  isOpaque = false;
  /** The unit that each page sampler reads. Idle ones read the first, since the others may hold anything. */
  readonly pageUnits = new Int32Array(PAGE_UNITS);
  /** The width and height of the page on each texture unit. */
  readonly pageSizes = new Float32Array(2 * PAGE_UNITS);
  readonly texture: DataTexture;
  /** By texture unit. */
  private pages: (Page | undefined)[] = [];
  private tableKey: object | undefined;
  private entries: Int32Array = new Int32Array(0);
  /** By id: what `entries` describes. */
  private readonly sprites = new Map<number, Sprite>();
  private entryCount = 0;
  private firstChanged = Infinity;
  /** Ids below this are members. */
  private nextToFetch = 0;
  /** The texels that `fetchAhead` may still upload. */
  private credit = 0;

  constructor(
    private readonly device: Device,
    private readonly atlas: SpriteAtlas,
  ) {
    this.texture = new DataTexture(device, "sprites");
  }

  /** Call it at the start of each frame. It binds its textures again, since a host may have bound others. */
  prepare(table: PictureTable, isOpaque: boolean): void {
    if (table.key !== this.tableKey || isOpaque !== this.isOpaque) {
      this.tableKey = table.key;
      this.isOpaque = isOpaque;
      this.sprites.clear();
      this.entryCount = this.blends.length = 0;
      this.restart();
    }
    this.members = withRoom(this.members, table.size);
    for (let unit = 0; unit < PAGE_UNITS; unit++) {
      if (unit === 0 || this.pages[unit] !== undefined) {
        this.use(unit, this.pages[unit]);
      }
    }
    this.texture.bind();
  }

  restart(): void {
    if (++this.number === 2 ** 30) {
      this.members.fill(0);
      this.number = 1;
    }
    this.size = 0;
    this.blend = undefined;
    this.isMixed = false;
    this.pages = [];
    this.pageUnits.fill(0);
    this.nextToFetch = 0;
    this.credit = 0;
  }

  /** Uploads the picture if need be. Returns false if its page cannot be bound beside those of the members. */
  join(id: number, picture: Picture): boolean {
    const { blend } = picture;
    const shared = blend === "copy" || (blend === "add" && this.isOpaque) ? "normal" : blend;
    const sprite = this.atlas.spriteOf(picture);
    if (!this.bind(sprite.page) || (sprite.mipmap !== undefined && !this.bind(sprite.mipmap.page))) {
      return false;
    }
    if (this.sprites.get(id) !== sprite) {
      this.sprites.set(id, sprite);
      this.entryCount = Math.max(this.entryCount, id + 1);
      this.firstChanged = Math.min(this.firstChanged, id);
      this.entries = withRoom(this.entries, this.entryCount * ENTRY_TEXELS * 4);
      const entry = [...sprite.entry, ...(sprite.mipmap?.entry ?? NO_MIPMAP)];
      new Float32Array(this.entries.buffer).set(entry, id * ENTRY_TEXELS * 4);
    }
    this.isMixed ||= shared !== (this.blend ?? shared);
    this.blend = this.blends[id] = shared;
    this.members[id] = this.number;
    this.size++;
    return true;
  }

  /**
   * Brings in pictures of the table that no item showed, so that later frames need not look at their items. It uploads
   * one texel for each item that was looked at, so it costs no more than it can save.
   */
  fetchAhead(table: PictureTable, itemsLookedAt: number): void {
    this.credit += itemsLookedAt;
    for (; this.nextToFetch < table.size; this.nextToFetch++) {
      const picture = table.at(this.nextToFetch);
      if (this.members[this.nextToFetch] !== this.number) {
        const cost = this.atlas.has(picture) ? 1 : picture.width * picture.height;
        const isWorthIt = cost <= this.credit && (cost === 1 || this.atlas.hasRoomFor(picture));
        if (!isWorthIt || !this.join(this.nextToFetch, picture)) {
          return;
        }
        this.credit -= cost;
      }
    }
  }

  /** Call it before drawing. */
  upload(): void {
    if (this.firstChanged < this.entryCount) {
      this.texture.upload(this.entries, this.entryCount * ENTRY_TEXELS, this.firstChanged * ENTRY_TEXELS);
      this.firstChanged = Infinity;
    }
  }

  dispose(): void {
    this.texture.dispose();
  }

  private bind(page: Page): boolean {
    if (this.pages[page.unit] === undefined) {
      this.use(page.unit, page);
    }
    return this.pages[page.unit] === page;
  }

  private use(unit: number, page: Page | undefined): void {
    this.pages[unit] = page;
    this.device.bind(unit, page?.texture ?? null);
    if (page !== undefined) {
      page.lastUse = this.atlas.frame;
      this.pageUnits[unit] = unit;
      this.pageSizes[2 * unit] = page.width;
      this.pageSizes[2 * unit + 1] = page.height;
    }
  }
}
