import { describeValue } from "../base/arguments.js";
import { CelworkError, throwFaults } from "../base/errors.js";
import { checkPixelLimit, LIMITS } from "../base/limits.js";
import type { Bitmap } from "./bitmap.js";
import { type ClipIndex, checkLoops, indexClips } from "./clip-index.js";
import { type ResolvedClip, resolveClip } from "./resolve-clip.js";
import { ImageLibrary } from "./resolve-images.js";
import { type ResolvedLayer, resolveLayer } from "./resolve-layer.js";
import { type AnimationSpec, animationSchema, FORMAT_VERSION, type LayerSpec } from "./schema/animation.js";
import { isObject } from "./schema/parts.js";
import type { Scope } from "./scope.js";

/** A checked animation. Nothing in it ever changes. */
export interface ResolvedAnimation {
  readonly spec: AnimationSpec;
  /** The pixels of each image, by the image's name. */
  readonly bitmaps: ReadonlyMap<string, Bitmap>;
  readonly library: ImageLibrary;
  readonly clips: readonly ResolvedClip[];
  readonly index: ClipIndex;
  readonly warnings: readonly string[];
}

/** Checks the form of a file's JSON. Faults go to `scope`, so that the rest can still be checked. */
export function parseAnimation(json: unknown, scope: Scope): AnimationSpec {
  if (!isObject(json)) {
    throw new CelworkError("invalid-data", `an animation must be an object, not ${describeValue(json)}`);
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
      .fault(`is missing; start the file with "celwork": ${FORMAT_VERSION}, its format version`);
  }
  return scope.parse(animationSchema, json);
}

/** Checks all that the schema cannot, and throws every fault that `scope` has gathered. */
export function resolveAnimation(
  spec: AnimationSpec,
  bitmaps: ReadonlyMap<string, Bitmap>,
  scope: Scope,
): ResolvedAnimation {
  const { size } = spec;
  scope.at("size").attempt(() => size && checkPixelLimit("the canvas", ...size));
  const library = new ImageLibrary(spec, bitmaps, scope);

  let totalSteps = 0;
  const resolveCounted = (layerSpec: LayerSpec, place: Scope): ResolvedLayer | undefined => {
    const layer = resolveLayer(layerSpec, library, place);
    totalSteps += layer === undefined ? 0 : stepsIn(layer);
    if (totalSteps > LIMITS.totalSteps) {
      const reason = `the channels have more than the limit of ${LIMITS.totalSteps.toLocaleString("en")} steps in all`;
      throw new CelworkError("limit-exceeded", reason, { place: place.place });
    }
    return layer;
  };

  const clipsScope = scope.at("clips");
  const listed = [...clipsScope.each(spec.clips)];
  const clips = listed.map(([clip, place]) => resolveClip(clip, resolveCounted, place));
  const index = indexClips(spec.clips, clipsScope);
  if (listed.length === spec.clips?.length) {
    checkLoops(clips, index, clipsScope);
  }
  throwFaults(scope.faults);
  const sound = clips.filter((clip) => clip !== undefined);
  return { spec: deepFreeze(spec), bitmaps, library, clips: sound, index, warnings: scope.warnings };
}

/** Counts what a few bytes of file can make large: grids of cells, and flattened curves. */
function stepsIn({ sprites, cells, path }: ResolvedLayer): number {
  return sprites.length + (cells?.steps?.items.length ?? 0) + (path?.size ?? 0);
}

/** Parts of the spec are handed to users, as `userData` in events for one, and must not change behind its back. */
function deepFreeze<Value>(value: Value): Value {
  if (typeof value === "object" && value !== null && !Object.isFrozen(value)) {
    Object.values(Object.freeze(value)).forEach(deepFreeze);
  }
  return value;
}
