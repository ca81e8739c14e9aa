import Phaser from "phaser";
import { CelworkError } from "../../base/errors.js";
import type { Point, Rect } from "../../base/geometry.js";
import { type HostTexture, type PageCanvas, TextureStore } from "../hosting/texture-store.js";

/** A picture on a page. */
export interface Cutout {
  readonly page: PageTexture;
  readonly frame: Phaser.Textures.Frame;
  /** Where the frame's corner is in the untrimmed picture. */
  readonly corner: Point;
}

export function makeTextureStore(textures: Phaser.Textures.TextureManager): TextureStore<Cutout> {
  return new TextureStore((canvas, smooth) => new PageTexture(textures, canvas, smooth));
}

class PageTexture implements HostTexture<Cutout> {
  private readonly texture: Phaser.Textures.Texture;
  private readonly filter: Phaser.Textures.FilterMode;
  private isStale = false;

  constructor(textures: Phaser.Textures.TextureManager, canvas: PageCanvas, smooth: boolean) {
    const { LINEAR, NEAREST } = Phaser.Textures.FilterMode;
    const key = `celwork-${Phaser.Utils.String.UUID()}`;
    const texture =
      canvas instanceof HTMLCanvasElement && textures.create(key, canvas, canvas.width, canvas.height);
    if (!texture) {
      throw new CelworkError(
        "invalid-argument",
        "Phaser made no texture; a CelSprite needs a game in a page",
      );
    }
    texture.add("__BASE", 0, 0, 0, canvas.width, canvas.height);
    this.texture = texture;
    this.filter = smooth && textures.game.config.antialias ? LINEAR : NEAREST;
  }

  addFrame({ x, y, width, height }: Rect, part: Rect): Cutout {
    this.isStale = true;
    const frame = new Phaser.Textures.Frame(this.texture, `${x},${y}`, 0, x, y, width, height);
    return { page: this, frame, corner: part };
  }

  /** Call it before drawing. However many pictures were added, the page goes up once. */
  upload(): void {
    if (this.isStale) {
      this.isStale = false;
      this.texture.source[0].update();
      // An upload puts the game's own filter back.
      this.texture.setFilter(this.filter);
    }
  }

  destroy(): void {
    // A game that is being destroyed may have freed it already.
    this.texture.manager?.remove(this.texture);
  }
}
