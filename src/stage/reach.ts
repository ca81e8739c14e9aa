import type { OwnClip } from "../compile/compiled-animation.js";
import { features } from "../compile/features.js";
import type { Mix } from "../playback/mix.js";
import { ROW_LENGTH } from "../playback/playhead.js";
import { SCALE_X, SCALE_Y, X, Y } from "../pose/place-layers.js";
import * as Value from "../tables/layer-table.js";
import { skeletonOf } from "./skeletal.js";
import type { Sprite } from "./sprite.js";

/** Upper bounds for a clip at any time. They are kept apart so that they hold for a blend of clips too. */
interface Extent {
  /** Pixels to the furthest corner, socket or box of a layer's frames: from the data's anchor if it is fixed, else from its origin. */
  frame: number;
  scale: number;
  /** Pixels to the centre that it scales about. */
  centre: number;
  /** Pixels that the anchor, its origin, its path and turning about a centre may add. */
  shift: number;
  /** The layers that have a parent, which is at least as many as lie above any one. */
  depth: number;
}

/** A group that holds more than this, at any depth, is not worth measuring. Its members are culled one by one. */
const MOST_IN_GROUP = 64;

/** Works out how far from its `x, y` a sprite may draw until its next command, without sampling it. */
export class Reach {
  private readonly extents = new WeakMap<OwnClip, Extent>();

  private budget = 0;

  /** In the pixels of what holds it, with all that hangs from it. `Infinity` during a crossfade, and for a large group. */
  of(sprite: Sprite): number {
    this.budget = MOST_IN_GROUP;
    return this.measure(sprite);
  }

  private measure(sprite: Sprite): number {
    const { extras, schedule, numbers } = sprite;
    const at = sprite.row * ROW_LENGTH;
    const contents = extras?.contents;
    this.budget -= contents?.members.size ?? 0;
    if (
      sprite.crossfade !== undefined ||
      extras?.layers?.some(
        ({ settings, schedule }) => settings.isAdditive && schedule.firstClip.layers.length > 0,
      ) ||
      (contents !== undefined && (contents.parallax !== 1 || this.budget < 0))
    ) {
      return Infinity;
    }
    let children = 0;
    for (const child of contents?.members ?? extras?.attachments?.children ?? []) {
      const from = child.row * ROW_LENGTH;
      children = Math.max(
        children,
        Math.hypot(child.numbers[from + X], child.numbers[from + Y]) + this.measure(child),
      );
    }
    const layers = extras?.layers;
    const mixes = layers ? [sprite, ...layers].flatMap((head) => head.schedule.mixes) : schedule.mixes;
    const { frame, scale, centre, shift, depth } = this.extentOfAll(mixes);
    const { anchorX, anchorY } = schedule.firstClip.animation;
    const own =
      extras?.anchor === undefined ? 0 : Math.hypot(extras.anchor[0] - anchorX, extras.anchor[1] - anchorY);
    // In a blend, a fixed layer's frame may be turned and scaled about the origin.
    const blends =
      layers !== undefined ||
      schedule.longestFade > 0 ||
      schedule.mixes.some(({ parts }) => parts.length > 1);
    const lever = blends ? Math.hypot(anchorX, anchorY) : 0;
    let unscaled = scale * (frame + centre + children + lever) + centre + shift;
    for (let level = 0; level < depth; level++) {
      unscaled = Math.max(unscaled, scale * (unscaled + centre) + centre + shift);
    }
    // Both the layers and what is attached may hang from a bone.
    const skeletal = skeletonOf(sprite)?.reachOf(sprite, Math.max(depth > 0 ? unscaled : 0, children));
    unscaled = Math.max(unscaled, skeletal === undefined ? 0 : skeletal + Math.hypot(anchorX, anchorY));
    unscaled = contents === undefined ? unscaled + own : children;
    if (children === Infinity || !(unscaled < Infinity)) {
      return Infinity;
    }
    return unscaled * Math.max(Math.abs(numbers[at + SCALE_X]), Math.abs(numbers[at + SCALE_Y]));
  }

  private extentOfAll(mixes: readonly Mix<OwnClip>[]): Extent {
    let all = this.extentOf(mixes[0].parts[0].clip);
    for (const { parts } of mixes) {
      for (const { clip } of parts) {
        const extent = this.extentOf(clip);
        all = extent === all ? all : unite(all, extent);
      }
    }
    return all;
  }

  private extentOf(clip: OwnClip): Extent {
    let extent = this.extents.get(clip);
    if (extent === undefined) {
      extent = clip.layers
        .map((layer) => extentOfLayer(layer, clip.animation.anchor))
        .reduce(unite, { frame: 0, scale: 0, centre: 0, shift: 0, depth: 0 });
      extent.depth = clip.layers.filter(({ parent }) => parent !== undefined).length;
      this.extents.set(clip, extent);
    }
    return extent;
  }
}

function unite(first: Extent, second: Extent): Extent {
  return {
    frame: Math.max(first.frame, second.frame),
    scale: Math.max(first.scale, second.scale),
    centre: Math.max(first.centre, second.centre),
    shift: Math.max(first.shift, second.shift),
    // A blend may join the chains of two clips.
    depth: first.depth + second.depth,
  };
}

function extentOfLayer(
  { frames, tracks, values, isFixed }: Value.LayerTable,
  anchor: readonly number[],
): Extent {
  const from = isFixed ? anchor : [0, 0];
  const greatest = (place: number): number =>
    features.greatestValue?.(tracks, place) ?? Math.abs(values[place]);
  const length = (place: number): number => Math.hypot(greatest(place), greatest(place + 1));
  return {
    frame: frames.reduce((most, frame) => Math.max(most, reachOfFrame(frame, from)), 0),
    scale: Math.max(greatest(Value.SCALE_X), greatest(Value.SCALE_Y)),
    centre: length(Value.SCALE_CENTER_X),
    shift:
      length(Value.ORIGIN_X) +
      length(Value.PATH_X) +
      2 * length(Value.ROTATION_CENTER_X) +
      (isFixed ? 0 : Math.hypot(...anchor)),
    depth: 0,
  };
}

/** Sockets and boxes are measured from the picture's corner. */
function reachOfFrame(frame: Value.FrameTable, [fromX, fromY]: readonly number[]): number {
  const { width, height } = frame.pictureOf(0);
  const sockets = [...(frame.marks.sockets?.values() ?? [])].map(([x, y]) => [x, y, 0, 0]);
  return [[0, 0, width, height], ...sockets, ...(frame.marks.boxes?.values() ?? [])].reduce(
    (most, [x, y, across, down]) =>
      Math.max(
        most,
        Math.hypot(
          Math.abs(frame.x - fromX + x + across / 2) + across / 2,
          Math.abs(frame.y - fromY + y + down / 2) + down / 2,
        ),
      ),
    0,
  );
}
