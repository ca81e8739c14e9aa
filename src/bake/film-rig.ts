import { finite, flag, whole } from "../base/arguments.js";
import { colorArgument, packedOver } from "../base/color.js";
import type { Footage } from "../formats/encoding/footage.js";
import { blankBitmap } from "../model/tile-store.js";
import type { RigData } from "../rig/rig-data.js";
import { Crew } from "./crew.js";
import type { BakeHost } from "./host.js";
import { BAKE_LIMITS } from "./limits.js";
import type { LookOptions, ModelOptions } from "./options.js";
import { drawOverlay } from "./overlay.js";
import { axesFor } from "./plan/camera.js";
import { checkFraming, frame, measureReach } from "./plan/framing.js";
import { readLook } from "./plan/look.js";
import { knownClips, knownSockets } from "./plan/names.js";
import { checkTriangles, partsOf } from "./plan/parts.js";
import { type Moment, Puppet } from "./plan/puppet.js";
import { LoopJudge } from "./plan/takes.js";

/** How a model is filmed. */
export interface RigFilmOptions extends ModelOptions, LookOptions {
  /** Default: the first. */
  readonly clip?: string;
  /** Degrees: 0 faces right and 90 faces the viewer. Default 45. */
  readonly heading?: number;
  /** The canvas, up to 4096 pixels a side. Default [384, 384], or with `scale`, just enough. */
  readonly size?: readonly [number, number];
  /** Pixels for each unit of the model. Default: the most that crops nothing. */
  readonly scale?: number;
  /** A hex colour. Default: transparent. */
  readonly background?: string;
  /** Draws the skeleton over the picture. Default false. */
  readonly bones?: boolean;
  /** Sockets or bones to mark, each with the way that it points. */
  readonly sockets?: readonly string[];
  /** Ends the work, and leaves any earlier output as it was. */
  readonly signal?: AbortSignal;
}

/** Picks the frames for a clip of a given length, in milliseconds. */
export type PickFrames = (duration: number, loops: boolean) => Pick<Footage, "boundaries" | "fps">;

const USUAL_SIDE = 384;
/** The framing allows for this many moments of the whole clip, so that it hardly depends on which part is filmed. */
const FRAMING_MOMENTS = 48;

export async function filmRig(
  rig: RigData,
  options: RigFilmOptions,
  pickFrames: PickFrames,
  host: BakeHost,
): Promise<Footage> {
  const { signal, workers } = options;
  const look = readLook(options);
  const axes = axesFor(finite(options.heading ?? 45, "heading"), options);
  const background = colorArgument(options.background ?? "transparent", "background");
  checkFraming(options);
  whole(workers ?? 1, "workers", 1, BAKE_LIMITS.workers);
  const puppet = new Puppet(rig, options);
  checkTriangles(puppet.meshes);
  const overlay = {
    bones: flag(options.bones ?? false, "bones"),
    sockets: knownSockets(rig, options.sockets ?? []),
  };
  const clip = options.clip === undefined ? rig.clips.at(0) : rig.clip(knownClips(rig, [options.clip])[0]);
  const duration = clip?.duration ?? 0;
  const loops = clip !== undefined && duration > 0 && new LoopJudge(puppet, options).loops(clip);
  const { boundaries, fps } = pickFrames(duration, loops);

  const momentAt = (time: number): Moment => ({
    clip: clip?.name,
    time: loops ? time - Math.floor(time / duration) * duration : Math.min(Math.max(time, 0), duration),
  });
  const moments = boundaries.slice(0, -1).map(momentAt);
  const throughout = Array.from({ length: FRAMING_MOMENTS + 1 }, (_, index) => ({
    clip: clip?.name,
    time: (duration * index) / FRAMING_MOMENTS,
  }));
  const [parts, reach] = await Promise.all([
    partsOf(puppet.meshes, host),
    measureReach(puppet, [...throughout, ...moments], [axes], signal),
  ]);
  const { size, scale, anchor } = frame(reach, options, look.outline, USUAL_SIDE);
  const [width, height] = size;
  const camera = { axes, scale, anchor };
  const job = {
    scene: { parts, look, width, height, hasNormals: false },
    taskCount: moments.length,
    frameCount: moments.length,
    taskAt: (index: number) => ({ pose: puppet.pose(moments[index]), cameras: [camera] }),
    workers,
    signal,
  };

  async function* frames(): ReturnType<Footage["frames"]> {
    const image = blankBitmap(width, height);
    let index = 0;
    for await (const [shot] of new Crew(job, host).shots()) {
      image.pixels.fill(background);
      shot.colors.forEach((color, at) => {
        if (color !== 0) {
          const target = (shot.y + Math.floor(at / shot.width)) * width + shot.x + (at % shot.width);
          image.pixels[target] = color >>> 24 === 255 ? color : packedOver(color, background);
        }
      });
      drawOverlay(image, camera, puppet, moments[index++], overlay);
      yield { image, changed: { x: 0, y: 0, width, height } };
    }
  }
  return { width, height, boundaries, fps, frames, warnings: puppet.warnings };
}
