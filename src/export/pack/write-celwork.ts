import { unlessZero } from "../../base/geometry.js";
import { DEFAULT_FRAME_DURATION } from "../../model/channel-steps.js";
import {
  type ClipSpec,
  FORMAT_VERSION,
  type FrameSpec,
  type ImageSpec,
  PLAIN_VERSION,
  type SpriteSpec,
} from "../../model/spec.js";
import { type DrawnAnimation, type FlatClip, movedMarks } from "../flatten/flat-animation.js";
import type { AtlasPages, TextFile, UnplacedAtlas } from "./atlas.js";
import type { CopiedFrame, LayeredClip } from "./copy-layers.js";
import { jsonFile } from "./frame-table.js";
import { joinAnimations } from "./join-animations.js";
import { SpriteList } from "./sprite-list.js";

/** A `.cel.json`, whose clips keep their layers. */
export function celworkAtlas(
  given: readonly DrawnAnimation<LayeredClip>[],
  warnings: string[],
): UnplacedAtlas {
  const animations = joinAnimations(given, warnings);
  const shared = <Key extends "anchor" | "size" | "tick">(key: Key): (typeof given)[0][Key] | undefined =>
    given.every((each) => String(each[key] || 0) === String(given[0][key] || 0)) ? given[0][key] : undefined;
  const anchor = shared("anchor");
  if (shared("tick") === undefined && given.some(({ tick }) => tick)) {
    warnings.push(
      "a .cel.json has one tick, and those of the inputs differ, so it has none; pack them apart",
    );
  }
  const list = new SpriteList(animations);
  const clips = animations.flatMap((animation) => {
    const { label, spriteName } = animation;
    for (const [name, image] of animation.sprites) {
      list.add(spriteName(name), image);
    }
    // Without a shared anchor, each input is moved so that its own lies at (0, 0).
    const [left, top] = anchor ? [0, 0] : animation.anchor;
    return animation.clips.map((clip): ClipSpec => {
      let number = 0;
      const frameOf = ({ pixels, sprite, duration, ...frame }: CopiedFrame): FrameSpec => {
        const name = `${clip.name}_${number++}`;
        return {
          sprite: sprite === undefined ? list.obtain(label, name, pixels).name : spriteName(sprite),
          duration: duration === DEFAULT_FRAME_DURATION ? undefined : duration,
          ...frame,
        };
      };
      const layers = clip.layers.map(({ origin: [x, y] = [0, 0], frames, ...layer }) => {
        const origin = unlessZero(layer.parent === undefined ? [x - left, y - top] : [x, y]);
        return { ...layer, origin, frames: frames.map(frameOf) };
      });
      return { ...clip, layers };
    });
  });
  const hasParents = clips.some(({ layers }) => layers.some(({ parent }) => parent !== undefined));
  const extensions = given.flatMap((animation) => Object.entries(animation.extensions ?? {}));

  function write({ fileName, pages, slotOf }: AtlasPages): TextFile[] {
    const images = new Map<string, string | ImageSpec>();
    const sprites = list.sprites.map((sprite): [string, SpriteSpec] => {
      const { page, rect, trim } = slotOf(sprite);
      const { x, y, width, height } = sprite.box;
      // A page is listed once for each filter that its sprites have.
      const image = `page${page}${sprite.smooth ? "" : "-nearest"}`;
      const src = pages[page].name;
      images.set(image, sprite.smooth ? src : { src, filter: "nearest" });
      const size: SpriteSpec["size"] = rect[2] === width && rect[3] === height ? undefined : [width, height];
      return [sprite.name, { image, rect, size, trim: unlessZero(trim), pivot: unlessZero([-x, -y]) }];
    });
    const spec = {
      celwork: hasParents ? FORMAT_VERSION : PLAIN_VERSION,
      size: anchor && shared("size"),
      anchor: anchor && unlessZero(anchor),
      tick: shared("tick"),
      images: Object.fromEntries(images),
      sprites: Object.fromEntries(sprites),
      clips,
      extensions: extensions.length > 0 ? Object.fromEntries(extensions) : undefined,
    };
    return [jsonFile(fileName, spec)];
  }
  return { sprites: list.sprites, clipCount: clips.length, write };
}

/** A baked or rendered clip as one layer. */
export function asLayered({ frames, isStill, direction, repeat, ...clip }: FlatClip): LayeredClip {
  const copies = frames.map(({ image, duration, blend, ...marks }) => ({
    pixels: image.box.width > 0 ? image : { ...image, box: { ...image.box, width: 1, height: 1 } },
    blend,
    duration: Number(duration.toPrecision(14)),
    ...movedMarks(marks, -image.box.x, -image.box.y),
  }));
  return { ...clip, layers: [{ frames: copies, playlist: isStill ? undefined : { direction, repeat } }] };
}
