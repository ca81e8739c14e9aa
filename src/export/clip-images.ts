import { knownOptions } from "../base/arguments.js";
import { unite } from "../base/geometry.js";
import { checkPixelLimit } from "../base/limits.js";
import type { RgbaImage } from "../base/rgba-image.js";
import { quote } from "../base/suggest.js";
import { blankBitmap, paste } from "../image/pixels.js";
import type { AnimationData } from "../model/animation-data.js";
import { checkTotalPixels } from "../model/resolve-images.js";
import { drawInputs } from "./flatten/draw-inputs.js";
import { EMPTY_IMAGE, type TrimmedImage } from "./flatten/flat-animation.js";
import { planFlatClip } from "./flatten/flatten-clip.js";
import { loops, unroll } from "./pack/playing.js";

/** A clip as whole pictures of one size. */
export interface Film {
  /** In pixels: the data's `size`, if it has one; else just enough for the clip. */
  readonly width: number;
  /** In pixels: the data's `size`, if it has one; else just enough for the clip. */
  readonly height: number;
  /** The pixel of a frame that lies at the data's anchor. */
  readonly anchor: readonly [number, number];
  /** All of a clip that ends; else any opening, and one loop. Durations are milliseconds. */
  readonly frames: readonly { readonly image: RgbaImage; readonly duration: number }[];
  /** Whether it goes on for ever. */
  readonly loops: boolean;
  /** The frame that each later loop starts with: 0, unless the clip has an opening that plays only once. */
  readonly loopStart: number;
  /** What stays once a clip has ended, which may be clear. Undefined for one that loops. */
  readonly held: RgbaImage | undefined;
}

/** How a clip is drawn as frames. */
export interface DrawClipOptions {
  /** For a clip that moves smoothly; any other keeps its own times. Default 30. */
  readonly fps?: number;
  /** Multiplies all sizes. Default 1. */
  readonly scale?: number;
}

/** The frames that the packer would store for a clip. */
export async function drawClip(
  data: AnimationData,
  name: string,
  options: DrawClipOptions,
  { signal, warn }: { readonly signal: AbortSignal; readonly warn: (warning: string) => void },
): Promise<Film> {
  knownOptions(options, ["fps", "scale"]);
  const chosen = { ...options, clips: [name], signal };
  const [{ clips, size, anchor }] = await drawInputs([{ label: "", data }], planFlatClip, chosen, warn);
  const clip = clips.find((candidate) => candidate.name === name) ?? clips[0];
  const { after } = clip;
  const opening = unroll(clip);
  const shown = after?.loops ? [...opening, ...after.frames] : opening;
  // An atlas keeps a frame's blend, but a bare picture has none.
  const blend = shown.find((frame) => frame.blend !== undefined)?.blend;
  if (blend !== undefined) {
    warn(`clip ${quote(clip.name)}: its "${blend}" layers become ordinary pictures, which cover the scene`);
  }
  const held = loops(clip) ? undefined : ((after?.frames ?? opening).at(-1)?.image ?? EMPTY_IMAGE);
  const images = new Set([...shown.map(({ image }) => image), held ?? shown[0].image]);
  const boxes = [...images].map(({ box }) => box).filter((box) => box.width > 0);
  const area = size
    ? { x: 0, y: 0, width: size[0], height: size[1] }
    : boxes.reduce(unite, boxes[0] ?? { x: 0, y: 0, width: 1, height: 1 });
  const [width, height] = [Math.ceil(area.width), Math.ceil(area.height)];
  checkPixelLimit("a frame", width, height);
  checkTotalPixels(width * height * images.size);

  const paint = ({ bitmap, box, trim }: TrimmedImage): RgbaImage => {
    const canvas = blankBitmap(width, height);
    const [left, top] = [box.x - area.x, box.y - area.y].map((place) => Math.ceil(place - 0.5));
    if (bitmap !== undefined) {
      paste(canvas, bitmap, left + trim[0], top + trim[1]);
    }
    return { width, height, data: canvas.data };
  };
  const painted = new Map([...images].map((image) => [image, paint(image)]));
  return {
    width,
    height,
    anchor: [anchor[0] - area.x, anchor[1] - area.y],
    frames: shown.map(({ image, duration }) => ({ image: painted.get(image) as RgbaImage, duration })),
    loops: loops(clip),
    loopStart: after?.loops ? opening.length : 0,
    held: held && painted.get(held),
  };
}
