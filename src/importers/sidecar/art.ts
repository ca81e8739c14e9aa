import type { Region } from "../../image/region.js";
import { DEFAULT_FRAME_DURATION } from "../../model/channel-steps.js";
import { isHiddenLayer } from "../../model/hidden-layer.js";
import type { ResolvedAnimation } from "../../model/resolve-animation.js";
import type { ResolvedClip } from "../../model/resolve-clip.js";
import { isObject } from "../../model/schema/parts.js";
import type { LayerSpec } from "../../model/spec.js";
import { fingerprintOfPictures, fingerprintOfTracks, withDuration } from "./fingerprint.js";
import type { FramedArt } from "./follow.js";

/** The index of the layer whose frames a sidecar counts and adds to: the lowest that shows, of those that have most. */
export function mainLayerOf(layers: readonly LayerSpec[]): number {
  const rankOf = (layer: LayerSpec): number => (isHiddenLayer(layer) ? 0 : layer.frames.length);
  return layers.reduce(
    (best, layer, index) => (best < 0 || rankOf(layer) > rankOf(layers[best]) ? index : best),
    -1,
  );
}

/** Takes the fingerprints of a clip only when they are asked for. */
export function artOf({ clips, index }: ResolvedAnimation): FramedArt {
  const clipOf = (name: string): ResolvedClip => clips[index.get(name)?.[0] ?? 0];
  const known = new Map<ResolvedClip, string[]>();
  const pictures = new PictureCache();
  // Importers add the clip of all frames last, under another name if the artist has used "all".
  const last = clips.at(-1)?.spec.name ?? "";
  const whole = [/^all\b|^all_/.test(last) ? last : "all"].find(
    (name) => index.has(name) && clipOf(name).layers.length > 0,
  );
  return {
    whole,
    names: new Map([...index.keys()].map((name) => [name, clipOf(name).spec.name !== name])),
    frameCountOf(name) {
      const { layers } = clipOf(name).spec;
      return layers[mainLayerOf(layers)]?.frames.length ?? 0;
    },
    fingerprintsOf(name) {
      const clip = clipOf(name);
      const fingerprints = known.get(clip) ?? fingerprintsOfClip(clip, pictures);
      known.set(clip, fingerprints);
      return fingerprints;
    },
  };
}

function fingerprintsOfClip({ spec, layers }: ResolvedClip, pictures: PictureCache): string[] {
  const frames = spec.layers[mainLayerOf(spec.layers)]?.frames;
  if (frames === undefined) {
    return [fingerprintOfTracks(tracksIn(spec.timeline ?? {}, ""))];
  }
  const shown = layers.filter(
    (layer) => !isHiddenLayer(layer.spec) && layer.sprites.length === frames.length,
  );
  return frames.map(({ duration = DEFAULT_FRAME_DURATION }, index) =>
    withDuration(pictures.fingerprintOf(shown.map(({ sprites }) => sprites[index].region)), duration),
  );
}

/** The lists of keys in a timeline, by the way to each. */
function tracksIn(part: object, path: string): [string, string][] {
  return Object.entries(part).flatMap(([name, value]): [string, string][] => {
    if (isObject(value)) return tracksIn(value, `${path}/${name}`);
    return Array.isArray(value) ? [[`${path}/${name}`, JSON.stringify(value)]] : [];
  });
}

/** Reads the pixels of a picture once, however many frames show it. */
class PictureCache {
  private readonly ids = new Map<object, number>();
  private readonly fingerprints = new Map<string, string>();

  fingerprintOf(regions: readonly Region[]): string {
    const parts = regions.map(({ image, ...area }) => {
      this.ids.set(image, this.ids.get(image) ?? this.ids.size);
      return [this.ids.get(image), ...Object.values(area)];
    });
    const key = parts.join(";");
    const fingerprint = this.fingerprints.get(key) ?? fingerprintOfPictures(regions);
    this.fingerprints.set(key, fingerprint);
    return fingerprint;
  }
}
