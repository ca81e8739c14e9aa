import { Cache, CanvasSource, Rectangle, Texture } from "pixi.js";
import { type HostTexture, type PageCanvas, TextureStore } from "../hosting/texture-store.js";

const CACHE_KEY = "celwork/textures";

/** The one store of all sprites, which lives in PixiJS's own cache. */
export function sharedTextures(): TextureStore<Texture> {
  if (!Cache.has(CACHE_KEY)) {
    Cache.set(CACHE_KEY, new TextureStore(makeTexture));
  }
  return Cache.get<TextureStore<Texture>>(CACHE_KEY);
}

function makeTexture(canvas: PageCanvas, smooth: boolean): HostTexture<Texture> {
  const source = new CanvasSource({
    resource: canvas,
    resolution: 1,
    scaleMode: smooth ? "linear" : "nearest",
    autoGenerateMipmaps: false,
    label: "celwork",
  });
  return {
    addFrame(area, part, { width, height }) {
      // `update` would upload the page at once, for each picture. This way it goes up once, when it is next drawn.
      source.unload();
      return new Texture({
        source,
        frame: new Rectangle(area.x, area.y, area.width, area.height),
        orig: new Rectangle(0, 0, width, height),
        trim: new Rectangle(part.x, part.y, part.width, part.height),
      });
    },
    destroy: () => source.destroy(),
  };
}
