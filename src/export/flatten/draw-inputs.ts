import { positive, refuse, unknownName } from "../../base/arguments.js";
import { CelworkError, grouped, throwIfAborted } from "../../base/errors.js";
import type { JobControls } from "../../base/job.js";
import { checkPixelLimit, LIMITS } from "../../base/limits.js";
import { nextTask } from "../../base/next-task.js";
import { quote } from "../../base/suggest.js";
import { AnimationData } from "../../model/animation-data.js";
import type { ResolvedAnimation } from "../../model/resolve-animation.js";
import type { ResolvedClip } from "../../model/resolve-clip.js";
import { ifEnabled } from "../../model/timed-layer.js";
import { SoftwareRenderer } from "../../render/software/software-renderer.js";
import { DEFAULT_FPS } from "../frame-times.js";
import type { DrawnAnimation, TrimmedImage } from "./flat-animation.js";
import { FrameRenderer } from "./frame-renderer.js";
import { ImageTrimmer } from "./image-trimmer.js";
import { attachmentArtOf, chooseSkins, describeUnwornSkins } from "./skeleton-parts.js";

export interface DrawOptions extends JobControls {
  /** Names, aliases or indices. Default: every clip, and every sprite that no clip shows. */
  readonly clips?: readonly string[];
  /** Frames a second for clips that move smoothly and are rendered; the others keep their own times. Default 30. */
  readonly fps?: number;
  /** Multiplies all sizes. Default 1. */
  readonly scale?: number;
  /** The skin that a skeleton is drawn in, or several to combine. Each input wears those that it has. Default: its own. */
  readonly skin?: string | readonly string[];
}

/** What the clips of one input are drawn with. */
export interface ClipJob {
  readonly renderer: FrameRenderer;
  /** The names of the sprites that frames show as they are, and of those that went into rendered frames. */
  readonly shownSprites: Set<string | undefined>;
  readonly mergedSprites: Set<string | undefined>;
  warn(warning: string): void;
  /** Awaited after each frame. */
  onFrame(): Promise<void>;
}

/** Counts the frames of a clip, and says how to draw them. It may edit `data`, which is a private copy. */
export type PlanClip<Clip> = (
  clip: ResolvedClip,
  data: AnimationData,
  fps: number,
  skin: readonly string[] | undefined,
) => { readonly frameCount: number; draw(job: ClipJob): Promise<Clip> };

/** Draws the chosen clips of each input, as the inputs are now. Too many frames are refused before any is drawn. */
export async function drawInputs<Clip>(
  inputs: readonly { readonly label: string; readonly data: AnimationData }[],
  planClip: PlanClip<Clip>,
  options: DrawOptions,
  report: (warning: string) => void,
): Promise<DrawnAnimation<Clip>[]> {
  const fps = positive(options.fps ?? DEFAULT_FPS, "fps");
  const scale = positive(options.scale ?? 1, "scale");
  if (scale > LIMITS.side) {
    refuse("scale", `at most ${LIMITS.side}`, scale);
  }
  const chosen = chooseClips(
    inputs.map(({ data }) => data),
    options.clips,
  );
  const skins = chooseSkins(
    inputs.map(({ data }) => data.resolved.spec),
    options.skin,
  );
  let [done, total] = [0, 0];
  const planned = inputs.map(({ label, data: { resolved, format } }, index) => {
    const copy = AnimationData.from(resolved, format, []);
    const plans = chosen[index].map((number) => {
      const clip = resolved.clips[number];
      const plan = planClip(clip, copy, fps, skins[index]);
      total += plan.frameCount;
      if (total > LIMITS.outputFrames) {
        const reason = `the clips have more than the limit of ${grouped(LIMITS.outputFrames)} frames in all`;
        throw new CelworkError("limit-exceeded", `${reason}; pack fewer of them, or lower the frame rate`);
      }
      return { name: clip.spec.name, draw: plan.draw };
    });
    const size = resolved.spec.size && scaledSize(resolved.spec.size, scale);
    return { label, resolved, plans, size, skin: skins[index] };
  });
  const onFrame = async (): Promise<void> => {
    options.onProgress?.(++done, total);
    await nextTask();
    throwIfAborted(options.signal);
  };

  const [software, trimmer] = [new SoftwareRenderer(), new ImageTrimmer()];
  const animations: DrawnAnimation<Clip>[] = [];
  try {
    for (const { label, resolved, plans, size, skin } of planned) {
      const warn = (warning: string): void => report(inputs.length > 1 ? `${label}: ${warning}` : warning);
      if (resolved.spec.machines !== undefined) {
        warn('its state machines ("machines") are left out');
      }
      const baseScale = baseScaleOf(resolved);
      if (baseScale < 1 && scale === 1) {
        const mend = `a scale of ${1 / baseScale} keeps every pixel`;
        warn(`the pictures play at ${baseScale} times their size, and are packed so; ${mend}`);
      }
      const unworn = skin === undefined && describeUnwornSkins(resolved.spec);
      if (unworn) warn(unworn);
      const parts = attachmentArtOf(resolved.spec).flatMap(({ sprite, sequence }) => sequence ?? [sprite]);
      const renderer = new FrameRenderer(software, trimmer, scale, baseScale);
      const job = { renderer, onFrame, shownSprites: new Set<string>(), mergedSprites: new Set(parts) };
      const clips: Clip[] = [];
      for (const { name, draw } of plans) {
        clips.push(await draw({ ...job, warn: (warning) => warn(`clip ${quote(name)}: ${warning}`) }));
      }
      const sprites = new Map<string, TrimmedImage>();
      for (const [name, sprite] of resolved.library.sprites) {
        if (sprite && (job.shownSprites.has(name) || !(options.clips || job.mergedSprites.has(name)))) {
          sprites.set(name, renderer.sprite(sprite));
        }
      }
      const { anchor: [x, y] = [0, 0], tick, extensions } = resolved.spec;
      animations.push({ label, anchor: [x * scale, y * scale], size, tick, extensions, sprites, clips });
    }
    return animations;
  } finally {
    software.dispose();
  }
}

/**
 * The constant scale that all layers have, as those of an atlas drawn at twice its size have 0.5. Else 1.
 * @internal
 */
export function baseScaleOf({ clips, spec }: ResolvedAnimation): number {
  // A child's scale multiplies its parent's.
  if (spec.skeleton || clips.some(({ layers }) => layers.some((layer) => layer.spec.parent !== undefined))) {
    return 1;
  }
  const values = clips.flatMap(({ layers }) =>
    layers.map(({ spec }) => ifEnabled(spec.scale)?.values ?? [1]),
  );
  const [first] = values[0] ?? [];
  const isShared = values.every((list) => list.length === 1 && list[0] === first);
  return isShared && typeof first === "number" && first > 0 ? first : 1;
}

function scaledSize(size: readonly [number, number], scale: number): [number, number] {
  const [width, height] = size.map((side) => Math.max(Math.round(side * scale), 1));
  checkPixelLimit("the scaled canvas", width, height);
  return [width, height];
}

/** For each input, the indices of its clips that are wanted. An alias stands for all of its headings. */
function chooseClips(inputs: readonly AnimationData[], wanted: readonly string[] | undefined): number[][] {
  const chosen = inputs.map(({ resolved }) => new Set(wanted ? [] : resolved.clips.keys()));
  for (const name of wanted ?? []) {
    const byName = inputs.map(({ resolved }) => resolved.index.get(name) ?? []);
    const byIndex = inputs.map(({ resolved }) =>
      /^\d+$/.test(name) && resolved.clips[+name] ? [+name] : [],
    );
    const found = [byName, byIndex].find((lists) => lists.flat().length > 0);
    if (found === undefined) {
      const known = new Set(inputs.flatMap(({ resolved }) => [...resolved.index.keys()]));
      throw unknownName("clip", name, known);
    }
    for (const [input, numbers] of found.entries()) {
      chosen[input] = new Set([...chosen[input], ...numbers]);
    }
  }
  return chosen.map((numbers) => [...numbers].sort((first, second) => first - second));
}
