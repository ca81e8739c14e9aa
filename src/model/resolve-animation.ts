import { describeValue } from "../base/arguments.js";
import { CelworkError, grouped, invalidData, throwFaults } from "../base/errors.js";
import { checkPixelLimit, LIMITS } from "../base/limits.js";
import type { Bitmap } from "../image/bitmap.js";
import { type ClipIndex, checkLoops, indexClips } from "./clip-index.js";
import type { AddedEasings } from "./resolve-channels.js";
import { type ResolvedClip, resolveClip, warnOfLateEvents } from "./resolve-clip.js";
import { ImageLibrary } from "./resolve-images.js";
import { type ResolvedLayer, resolveLayer } from "./resolve-layer.js";
import { animationSchema } from "./schema/animation.js";
import { isObject } from "./schema/parts.js";
import { deepFreeze } from "./schema/tidy.js";
import type { Scope } from "./scope.js";
import { type AnimationSpec, FORMAT_VERSION, type LayerSpec, PLAIN_VERSION } from "./spec.js";

/** A checked animation. Nothing in it ever changes. */
export interface ResolvedAnimation {
  readonly spec: AnimationSpec;
  /** The pixels of each image, by the image's name. */
  readonly bitmaps: ReadonlyMap<string, Bitmap>;
  readonly library: ImageLibrary;
  readonly clips: readonly ResolvedClip[];
  readonly index: ClipIndex;
  /** The steps of all its channels. */
  readonly steps: number;
  readonly easings: AddedEasings | undefined;
  /** What is odd about the data itself, as opposed to the file that it came from. */
  readonly warnings: readonly string[];
}

/** Checks the form of a file's JSON. Faults go to `scope`, so that the rest can still be checked. */
export function parseAnimation(json: unknown, scope: Scope): AnimationSpec {
  if (!isObject(json)) {
    throw invalidData(`an animation must be an object, not ${describeValue(json)}`);
  }
  // A newer file would only bring a flood of unknown fields.
  const version = typeof json.celwork === "string" ? Number(json.celwork) : json.celwork;
  if (typeof version === "number" && version > FORMAT_VERSION) {
    const reason = `the file has format version ${version}, and this Celwork reads up to version ${FORMAT_VERSION}`;
    throw new CelworkError("unsupported-format", `${reason}; upgrade Celwork`, { place: "celwork" });
  }
  if (json.celwork === undefined) {
    scope
      .at("celwork")
      .fault(`is missing; start the file with "celwork": ${PLAIN_VERSION}, its format version`);
  }
  return scope.parse(animationSchema, json);
}

/**
 * Checks all that the schema cannot, and throws every fault that `scope` has gathered. What is unchanged since
 * an `earlier` version is taken over from it.
 */
export function resolveAnimation(
  spec: AnimationSpec,
  bitmaps: ReadonlyMap<string, Bitmap>,
  scope: Scope,
  earlier?: ResolvedAnimation,
  easings?: AddedEasings,
): ResolvedAnimation {
  const fileWarnings = scope.warnings.length;
  const { size } = spec;
  scope.at("size").attempt(() => size && checkPixelLimit("the canvas", ...size));
  const sameImages =
    earlier?.bitmaps === bitmaps &&
    earlier.spec.images === spec.images &&
    earlier.spec.sprites === spec.sprites;
  const library = sameImages ? earlier.library : new ImageLibrary(spec, bitmaps, scope, earlier?.library);
  const isCurrent = (layer: ResolvedLayer): boolean => sameImages || showsCurrentPictures(layer, library);
  const earlierClips = new Map(earlier?.clips.map((clip) => [clip.spec, clip]));
  const earlierLayers = new Map(
    earlier?.clips.flatMap(({ layers }) => layers).map((each) => [each.spec, each]),
  );

  let totalSteps = 0;
  const resolveCounted = (layerSpec: LayerSpec, place: Scope): ResolvedLayer | undefined => {
    const known = earlierLayers.get(layerSpec);
    const layer = known && isCurrent(known) ? known : resolveLayer(layerSpec, library, place, easings);
    totalSteps += layer === undefined ? 0 : stepsIn(layer);
    if (totalSteps > LIMITS.totalSteps) {
      const reason = `the channels have more than the limit of ${grouped(LIMITS.totalSteps)} steps in all`;
      throw new CelworkError("limit-exceeded", reason, { place: place.place });
    }
    return layer;
  };

  const clipsScope = scope.at("clips");
  const listed = [...clipsScope.each(spec.clips)];
  const clips = listed.map(([clipSpec, place]) => {
    const known = earlierClips.get(clipSpec);
    const steps = known?.layers.reduce((sum, layer) => sum + stepsIn(layer), totalSteps) ?? Infinity;
    const isKept = steps <= LIMITS.totalSteps && known?.layers.every(isCurrent);
    totalSteps = isKept ? steps : totalSteps;
    const clip = isKept ? known : resolveClip(clipSpec, resolveCounted, place);
    if (clip !== undefined) {
      warnOfLateEvents(clip, place);
    }
    return clip;
  });
  const index = indexClips(spec.clips, clipsScope);
  if (listed.length === spec.clips?.length) {
    checkLoops(clips, index, clipsScope);
  }
  throwFaults(scope.faults);
  const sound = clips.filter((clip) => clip !== undefined);
  return {
    spec: deepFreeze(spec),
    bitmaps,
    library,
    clips: sound,
    index,
    steps: totalSteps,
    easings,
    warnings: scope.warnings.slice(fileWarnings),
  };
}

function showsCurrentPictures({ spec, sprites }: ResolvedLayer, library: ImageLibrary): boolean {
  return spec.frames.every(({ image = "", sprite }, index) =>
    sprite === undefined
      ? library.images.get(image) === sprites[index].region.image
      : library.sprites.get(sprite) === sprites[index],
  );
}

/** Counts what a few bytes of file can make large: grids of cells, and flattened curves. */
function stepsIn({ sprites, cells, path }: ResolvedLayer): number {
  return sprites.length + (cells?.steps?.items.length ?? 0) + (path?.size ?? 0);
}
