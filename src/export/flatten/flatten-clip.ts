import type { Blend } from "../../base/color.js";
import type { DrawList } from "../../draw/draw-list.js";
import { isHiddenLayer } from "../../model/hidden-layer.js";
import type { ResolvedClip } from "../../model/resolve-clip.js";
import { ifEnabled, type ResolvedLayer } from "../../model/timed-layer.js";
import { playerInClipSpace } from "../../stage/clip-bounds.js";
import type { Player } from "../../stage/player.js";
import type { ClipJob, PlanClip } from "./draw-inputs.js";
import {
  EMPTY_IMAGE,
  type FlatClip,
  type FlatFrame,
  type Marks,
  type TrimmedImage,
} from "./flat-animation.js";
import { type FrameSample, sampleClip } from "./frame-samples.js";
import { markNamesOf } from "./skeleton-parts.js";

/** Turns a clip into whole pictures in turn. */
export const planFlatClip: PlanClip<FlatClip> = (clip, data, fps, skin) => {
  const { layers, duration: _, timeline, ...spec } = clip.spec;
  const shown = { ...clip, layers: clip.layers.filter((layer) => !isHiddenLayer(layer.spec)) };
  const samples = sampleClip(data, shown, fps);
  if (samples.isStill && spec.next !== undefined) {
    // A player would pass straight on to the next clip.
    data.clips.get(spec.name).update({ next: undefined });
  }

  async function draw(job: ClipJob): Promise<FlatClip> {
    const player = playerInClipSpace(data, { clip: spec.name, skin, warmsUp: true }, job.renderer.scale);
    const warnings = new Set(lossesOf(shown));
    if (shown.layers.length < layers.length) {
      warnings.add('its hidden layers are left out; the format "celwork" keeps them');
    }
    const { spec: whole } = data.resolved;
    const ownMarks = { sockets: markNamesOf(whole, "sockets"), boxes: markNamesOf(whole, "boxes") };
    const isCopied = whole.skeleton === undefined && isPlain(shown, job.renderer.baseScale);
    const drawAll = async (list: readonly FrameSample[]): Promise<FlatFrame[]> => {
      const frames: FlatFrame[] = [];
      for (const { time, duration } of list) {
        player.update(time);
        frames.push({
          ...drawFrame(clip, player, isCopied, job, warnings),
          ...marksOf(clip, player, ownMarks),
          duration,
        });
        await job.onFrame();
      }
      return frames;
    };
    const frames = await drawAll(samples.frames);
    let after = samples.after && { ...samples.after, frames: await drawAll(samples.after.frames) };
    player.dispose();
    if (after?.loops === false && after.frames.length > 0) {
      const [{ image }] = after.frames;
      const isLastFrame = looksAlike(image, frames[frames.length - 1].image);
      after = isLastFrame ? undefined : { frames: image.bitmap ? after.frames : [], loops: false };
    }
    const merged = isCopied ? layers.filter(isHiddenLayer) : layers;
    for (const { sprite } of merged.flatMap((layer) => layer.frames)) {
      job.mergedSprites.add(sprite);
    }
    warnings.forEach(job.warn);
    const sourceLayers = shown.layers.map((layer) => layer.spec);
    const keyed = timeline?.events?.length ? { hasKeyedEvents: true } : {};
    return { ...spec, ...samples, ...keyed, frames, after, sourceLayers };
  }
  return { frameCount: samples.frames.length + (samples.after?.frames.length ?? 0), draw };
};

/** Whether a clip is one layer that does nothing but show its pictures. */
function isPlain({ layers }: ResolvedClip, baseScale: number): boolean {
  return (
    layers.length === 1 &&
    layers.every(({ spec: { fade, path, rotate, scale } }) => {
      const scales = ifEnabled(scale)?.values ?? [1];
      return ![fade, path, rotate].some(ifEnabled) && scales.length === 1 && scales[0] === baseScale;
    })
  );
}

function looksAlike(first: TrimmedImage, second: TrimmedImage): boolean {
  return first.bitmap === second.bitmap && first.box.x === second.box.x && first.box.y === second.box.y;
}

function* lossesOf({ layers, isSeamless }: ResolvedClip): Generator<string> {
  if (!isSeamless) {
    yield "its movements take over a minute to meet again, so it does not loop seamlessly";
  }
  const staysOnOne = ({ cells, playlist, sprites }: ResolvedLayer): boolean =>
    (cells && !cells.steps) || (!playlist && sprites.length > 1);
  if (layers.some(staysOnOne)) {
    yield "it stays on one of several cells or frames, and only that one is packed";
  }
}

function drawFrame(
  clip: ResolvedClip,
  player: Player,
  isCopied: boolean,
  { renderer, shownSprites }: ClipJob,
  warnings: Set<string>,
): Omit<FlatFrame, "duration"> {
  const list = player.ownScene("draw").picture();
  const isSkeleton = player.skin !== undefined;
  const blend = blendOf(list, isSkeleton ? "slots" : "layers", warnings);
  if (!isCopied) {
    return { image: renderer.compose(list, isSkeleton), blend };
  }
  const [copied] = player.showing.layers;
  if (copied === undefined) {
    return { image: EMPTY_IMAGE };
  }
  const layer = clip.layers[copied.index];
  const name = renderer.spriteNameOf(layer, copied.frame);
  shownSprites.add(name);
  const picture = renderer.pictureOf(layer, copied.frame, copied.cell);
  return { image: renderer.copy(picture, copied.matrix[4], copied.matrix[5]), name, blend };
}

/** Parts that all blend alike can be merged first, and blended with the scene later. */
function blendOf(list: DrawList, parts: string, warnings: Set<string>): Blend | undefined {
  const all = Array.from({ length: list.count }, (_, item) => list.pictureAt(item).blend);
  const blends = new Set(all.map((blend) => (blend === "copy" ? "normal" : blend)));
  const special = [...blends].filter((blend) => blend !== "normal");
  if (blends.size === 1) {
    return special[0];
  }
  for (const blend of special) {
    warnings.add(`its "${blend}" ${parts} now blend only with its other ${parts}, and not with the scene`);
  }
  return undefined;
}

/** The sockets and boxes that a player has now. Of a clip with several layers, "arm/hand" is kept beside "hand". */
function marksOf(
  { spec: { layers } }: ResolvedClip,
  player: Player,
  ofSkeleton: Record<keyof Marks, readonly string[]>,
): Marks {
  const shown = layers.length > 0 ? player.showing.layers : [];
  function listed<Mark>(
    kind: keyof Marks,
    read: (name: string) => Mark | undefined,
  ): Record<string, Mark> | undefined {
    const names = shown.flatMap(({ index, name: layer, frame }) => {
      const plain = Object.keys(layers[index].frames[frame][kind] ?? {});
      return layers.length > 1 && layer !== null
        ? [...plain.map((name) => `${layer}/${name}`), ...plain]
        : plain;
    });
    const marks = [...ofSkeleton[kind], ...names].flatMap((name) => {
      const mark = read(name);
      return mark === undefined ? [] : [[name, mark] as const];
    });
    return marks.length > 0 ? Object.fromEntries(marks) : undefined;
  }
  return {
    sockets: listed<[number, number, number]>("sockets", (name) => {
      const socket = player.socket(name);
      return socket && [socket.x, socket.y, socket.angle];
    }),
    boxes: listed<[number, number, number, number]>("boxes", (name) => {
      const box = player.box(name);
      return box && [box.x, box.y, box.width, box.height];
    }),
  };
}
