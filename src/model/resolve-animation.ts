import { describeValue } from "../base/arguments.js";
import { CelworkError, grouped, invalidData, throwFaults } from "../base/errors.js";
import { checkPixelLimit, LIMITS } from "../base/limits.js";
import type { Bitmap } from "../image/bitmap.js";
import { checkLoops, indexClips } from "./clip-index.js";
import { findNewField, withLeastVersion } from "./format-version.js";
import { checkParents } from "./layer-parents.js";
import type { ReadyAnimation } from "./ready-animation.js";
import type { AddedEasings } from "./resolve-channels.js";
import { resolveClip, warnOfLateEvents } from "./resolve-clip.js";
import { ImageLibrary } from "./resolve-images.js";
import { resolveLayer } from "./resolve-layer.js";
import { animationSchema } from "./schema/animation.js";
import { isObject } from "./schema/parts.js";
import { deepFreeze } from "./schema/tidy.js";
import type { Scope } from "./scope.js";
import { type CheckedSkeleton, skeletonSupport } from "./skeleton-support.js";
import { type AnimationSpec, type ClipSpec, FORMAT_VERSION, type LayerSpec, PLAIN_VERSION } from "./spec.js";
import type { ResolvedLayer } from "./timed-layer.js";

const NEEDS_SKELETON = 'is of no use without a "skeleton"; add one, or remove this';

/** A checked animation. Nothing in it ever changes. */
export interface ResolvedAnimation extends ReadyAnimation {
  /** The pixels of each image, by the image's name. */
  readonly bitmaps: ReadonlyMap<string, Bitmap>;
  readonly library: ImageLibrary;
  readonly skeleton: CheckedSkeleton | undefined;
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
  const spec = scope.parse(animationSchema, json);
  const newField = version === PLAIN_VERSION ? findNewField(spec) : undefined;
  if (newField !== undefined) {
    scope.at("celwork").fault(`is 1, but "${newField}" is new in version 2 of the format; change it to 2`);
  }
  return spec;
}

/**
 * Checks all that the schema cannot, and throws every fault that `scope` has gathered. What is unchanged since
 * an `earlier` version is taken over from it. An excerpt, which may lack the pictures of its skeleton, brings that `checked`.
 */
export function resolveAnimation(
  spec: AnimationSpec,
  bitmaps: ReadonlyMap<string, Bitmap>,
  scope: Scope,
  earlier?: ResolvedAnimation,
  easings?: AddedEasings,
  checked?: CheckedSkeleton,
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

  const skeleton = checked ?? checkSkeleton(spec, library, scope);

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
    // Without this, a skeleton that has a fault would bring another for each mention of it.
    if (skeleton !== undefined || spec.skeleton === undefined) {
      checkLinks(clipSpec, skeleton, place);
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
    spec: deepFreeze(withLeastVersion(spec)),
    bitmaps,
    library,
    clips: sound,
    index,
    skeleton,
    steps: totalSteps,
    easings,
    warnings: scope.warnings.slice(fileWarnings),
  };
}

function checkSkeleton(
  spec: AnimationSpec,
  library: ImageLibrary,
  scope: Scope,
): CheckedSkeleton | undefined {
  if (spec.skeleton === undefined) {
    return spec.nested && scope.at("nested").fault(NEEDS_SKELETON);
  }
  const hasForm = scope.at("skeleton").isSound && scope.at("nested").isSound;
  return hasForm ? skeletonSupport().check(spec, library, scope) : undefined;
}

/** Checks the names by which a clip refers to its own layers and to the skeleton. */
function checkLinks(
  { timeline, layers }: ClipSpec,
  skeleton: CheckedSkeleton | undefined,
  scope: Scope,
): void {
  if (timeline !== undefined && skeleton === undefined) {
    scope.at("timeline").fault(NEEDS_SKELETON);
  } else if (timeline !== undefined && scope.at("timeline").isSound) {
    skeleton?.checkTimeline(timeline, scope.at("timeline"));
  }
  if (scope.at("layers").isSound) {
    checkParents(layers, skeleton?.bones, scope.at("layers"));
  }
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
