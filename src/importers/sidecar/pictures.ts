// The images and sprites that a sidecar adds.
import { quote } from "../../base/suggest.js";
import type { Bitmap } from "../../image/bitmap.js";
import { loadAll } from "../../loader/load-session.js";
import type { Sidecar } from "../../loader/sidecar/sidecar.js";
import type { SourceFile } from "../../loader/source-file.js";
import { isDataUri } from "../../loader/uri-kind.js";
import { inLongForm, regionOf, resolveImage } from "../../model/image-spec.js";
import { IMAGE_ENTRIES } from "../../model/schema/animation.js";
import { inOrder } from "../../model/schema/tidy.js";
import { Scope } from "../../model/scope.js";
import type { AnimationSpec } from "../../model/spec.js";
import { overlay } from "./add-to-clip.js";
import type { Original } from "./original.js";

const IS_TAKEN = "is not applied: the art has one of this name";

/** Their pixels, by `src`. An image that cannot be read is a fault of the sidecar. */
export async function readImages(sidecar: Sidecar, file: SourceFile): Promise<Map<string, Bitmap>> {
  const scope = Scope.root();
  const loaded = await loadAll(Object.entries(sidecar.spec.images ?? {}), async ([name, { src }]) => {
    const bitmap = src && (await file.image(src, scope.at("images", name)));
    return bitmap ? [[src, bitmap] as const] : [];
  });
  sidecar.fail(scope.faults);
  return new Map(loaded.flat());
}

export function picturesWith(
  original: Original,
  sidecar: Sidecar,
): Pick<AnimationSpec, "images" | "sprites"> & { bitmaps: ReadonlyMap<string, Bitmap> } {
  const { spec, bitmaps: ofArt } = original.resolved;
  if (sidecar.spec.images === undefined && sidecar.spec.sprites === undefined) {
    return { images: spec.images, sprites: spec.sprites, bitmaps: ofArt };
  }
  const images = new Map(Object.entries(spec.images ?? {}));
  const bitmaps = new Map(ofArt);
  for (const [name, { src, ...settings }] of Object.entries(sidecar.spec.images ?? {})) {
    if (images.has(name) === (src !== undefined)) {
      sidecar.warn(["images", name], src ? IS_TAKEN : `is not applied: the art has no image ${quote(name)}`);
      continue;
    }
    const own = images.get(name) ?? (isDataUri(src as string) ? `${name}.png` : (src as string));
    const image = inOrder(overlay(inLongForm(own), settings), IMAGE_ENTRIES);
    images.set(name, Object.keys(image).length > 1 ? image : image.src);
    if (src !== undefined) bitmaps.set(name, original.images.get(src) as Bitmap);
  }
  const sprites = new Map(Object.entries(spec.sprites ?? {}));
  for (const [name, sprite] of Object.entries(sidecar.spec.sprites ?? {})) {
    const [scope, bitmap] = [Scope.root(), bitmaps.get(sprite.image)];
    if (bitmap === undefined) scope.fault(`there is no image ${quote(sprite.image)}`);
    else scope.attempt(() => regionOf(resolveImage("", bitmap), sprite));
    const fault = scope.faults.at(0);
    if (sprites.has(name) || fault)
      sidecar.warn(["sprites", name], fault ? `is not applied: ${fault.reason}` : IS_TAKEN);
    else sprites.set(name, sprite);
  }
  const recordOf = <Value>(map: Map<string, Value>) => (map.size > 0 ? Object.fromEntries(map) : undefined);
  return { images: recordOf(images), sprites: recordOf(sprites), bitmaps };
}
