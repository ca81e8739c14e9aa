// Animation reduced to whole pictures in turn: what is handed to the packer. Places are in clip space.

import type { Rect } from "../base/geometry.js";
import type { Bitmap } from "./bitmap.js";
import type { PlaylistSpec } from "./channel-spec.js";
import type { AnimationSpec, Blend, ClipSpec, FrameSpec, LayerSpec } from "./spec.js";

/** A picture without its clear border. */
export interface Cutout {
  /** Equal pixels are one object. Undefined if all are clear. */
  readonly tile: Bitmap | undefined;
  /** Where the tile lies within `box`, in whole pixels. */
  readonly trim: readonly [number, number];
  /** The untrimmed picture. Its size is whole, and is 0 where nothing shows. */
  readonly box: Rect;
  readonly smooth: boolean;
}

/** Its sockets and boxes are in clip space too. */
export interface ReelFrame
  extends Pick<FrameSpec, "event" | "sockets" | "boxes" | "userData" | "extensions"> {
  readonly cutout: Cutout;
  /** The sprite of the reel that it shows, wherever it puts it. */
  readonly name?: string;
  readonly duration: number;
  /** Against the scene. Default "normal". */
  readonly blend?: Blend;
}

export interface ReelClip<Frame = ReelFrame>
  extends Omit<ClipSpec, "layers" | "duration">,
    Pick<PlaylistSpec, "direction" | "repeat"> {
  /** One pass; never empty. */
  readonly frames: readonly Frame[];
  /** A lone picture that takes no time. */
  readonly isStill?: boolean;
  /** What takes the frames' place after their last pass: nothing, one picture for good, or a loop. */
  readonly tail?: { readonly frames: readonly Frame[]; readonly loops: boolean };
  readonly layer?: Pick<LayerSpec, "name" | "userData" | "extensions">;
}

export interface Reel extends Pick<AnimationSpec, "size" | "extensions"> {
  /** Goes before those of its names that another reel has too. */
  readonly label: string;
  readonly anchor: readonly [number, number];
  /** Each is placed so that its pivot lies at (0, 0). */
  readonly sprites: ReadonlyMap<string, Cutout>;
  readonly clips: readonly ReelClip[];
}

export const NOTHING: Cutout = {
  tile: undefined,
  trim: [0, 0],
  box: { x: 0, y: 0, width: 0, height: 0 },
  smooth: false,
};

export function movedCutout(cutout: Cutout, across: number, down: number): Cutout {
  return { ...cutout, box: { ...cutout.box, x: cutout.box.x + across, y: cutout.box.y + down } };
}

/** A frame's sockets and boxes, moved. */
export function movedMarks(
  { sockets, boxes }: Pick<ReelFrame, "sockets" | "boxes">,
  across: number,
  down: number,
): Pick<ReelFrame, "sockets" | "boxes"> {
  function moved<Mark extends readonly (number | undefined)[]>(
    marks: Record<string, Mark>,
  ): Record<string, Mark> {
    const move = ([x = 0, y = 0, ...rest]: Mark): unknown => [x + across + 0, y + down + 0, ...rest];
    return Object.fromEntries(Object.entries(marks).map(([name, mark]) => [name, move(mark) as Mark]));
  }
  return { sockets: sockets && moved(sockets), boxes: boxes && moved(boxes) };
}

/** The same clip with each frame changed, those of its tail included. */
export function mapFrames<From, To>(clip: ReelClip<From>, change: (frame: From) => To): ReelClip<To> {
  const frames = clip.frames.map(change);
  return { ...clip, frames, tail: clip.tail && { ...clip.tail, frames: clip.tail.frames.map(change) } };
}

export function framesOf<Frame>({ frames, tail }: ReelClip<Frame>): Frame[] {
  return [...frames, ...(tail?.frames ?? [])];
}
