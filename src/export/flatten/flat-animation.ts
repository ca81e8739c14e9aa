// Animation reduced to whole pictures in turn, which is what most atlas formats hold. Places are in clip space.

import type { Blend } from "../../base/color.js";
import type { Rect } from "../../base/geometry.js";
import type { Bitmap } from "../../image/bitmap.js";
import type { PlaylistSpec } from "../../model/channel-spec.js";
import type { AnimationSpec, ClipSpec, FrameSpec, LayerSpec } from "../../model/spec.js";

/** A picture without its clear border. */
export interface TrimmedImage {
  /** Equal pixels are one object. Undefined if all are clear. */
  readonly bitmap: Bitmap | undefined;
  /** Where the bitmap lies within `box`, in whole pixels. */
  readonly trim: readonly [number, number];
  /** The untrimmed picture. Its size is whole, and is 0 where nothing shows. */
  readonly box: Rect;
  readonly smooth: boolean;
}

export type Marks = Pick<FrameSpec, "sockets" | "boxes">;

/** Its sockets and boxes are in clip space too. */
export interface FlatFrame extends Marks {
  readonly image: TrimmedImage;
  /** The name of the sprite that it shows, wherever it puts it. */
  readonly name?: string;
  readonly duration: number;
  /** Against the scene. Default "normal". */
  readonly blend?: Blend;
}

export interface FlatClip<Frame = FlatFrame>
  extends Omit<ClipSpec, "layers" | "duration" | "timeline">,
    Pick<PlaylistSpec, "direction" | "repeat"> {
  /** One pass; never empty. */
  readonly frames: readonly Frame[];
  /** A lone picture that takes no time. */
  readonly isStill?: boolean;
  /** What shows after the last pass, if not the last frame: nothing, another picture, or a loop. */
  readonly after?: { readonly frames: readonly Frame[]; readonly loops: boolean };
  /** The layers that were flattened, for warnings of what is lost. */
  readonly sourceLayers?: readonly LayerSpec[];
  /** Whether its skeleton's timeline had events, likewise. */
  readonly hasKeyedEvents?: boolean;
}

/** One input of the packer, with its pictures drawn. */
export interface DrawnAnimation<Clip> extends Pick<AnimationSpec, "size" | "tick" | "extensions"> {
  /** Goes before those of its names that another input has too. */
  readonly label: string;
  readonly anchor: readonly [number, number];
  /** Each is placed so that its pivot lies at (0, 0). */
  readonly sprites: ReadonlyMap<string, TrimmedImage>;
  readonly clips: readonly Clip[];
}

export type FlatAnimation = DrawnAnimation<FlatClip>;

export const EMPTY_IMAGE: TrimmedImage = {
  bitmap: undefined,
  trim: [0, 0],
  box: { x: 0, y: 0, width: 0, height: 0 },
  smooth: false,
};

export function movedImage(image: TrimmedImage, across: number, down: number): TrimmedImage {
  return { ...image, box: { ...image.box, x: image.box.x + across, y: image.box.y + down } };
}

/** A frame's sockets and boxes, multiplied by `scale` and then moved. */
export function movedMarks({ sockets, boxes }: Marks, across: number, down: number, scale = 1): Marks {
  const mapped = <Mark>(
    marks: Record<string, Mark> | undefined,
    change: (mark: Mark) => Mark,
  ): Record<string, Mark> | undefined =>
    marks && Object.fromEntries(Object.entries(marks).map(([name, mark]) => [name, change(mark)]));
  // Adding 0 turns -0 into 0.
  const point = (x: number, y: number): [number, number] => [x * scale + across + 0, y * scale + down + 0];
  return {
    sockets: mapped(sockets, ([x, y, ...angle]) => [...point(x, y), ...angle]),
    boxes: mapped(boxes, ([x, y, width, height]) => [...point(x, y), width * scale, height * scale]),
  };
}
