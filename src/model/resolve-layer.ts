import type { Easing } from "../time/easing.js";
import type { ChannelName, Switches } from "./channel-spec.js";
import {
  type AddedEasings,
  resolveCells,
  resolveEasings,
  resolveKeyframes,
  resolvePath,
  resolvePlaylist,
} from "./resolve-channels.js";
import type { ImageLibrary, Sprite } from "./resolve-images.js";
import type { Scope } from "./scope.js";
import type { FrameSpec, LayerSpec } from "./spec.js";
import { type ResolvedLayer, timeLayer } from "./timed-layer.js";

/** Undefined if the layer, or an image that it shows, has a fault. */
export function resolveLayer(
  spec: LayerSpec,
  library: ImageLibrary,
  scope: Scope,
  easings: AddedEasings | undefined,
): ResolvedLayer | undefined {
  const sprites: Sprite[] = [];
  for (const [frame, place] of scope.at("frames").each(spec.frames)) {
    const sprite = place.attempt(() => library.spriteOf(frame));
    if (sprite !== undefined) {
      sprites.push(sprite);
    }
  }
  const hasFrames = scope.at("frames").isSound && sprites.length === spec.frames.length;

  // A disabled channel is checked too, so that switching it on cannot make the data invalid.
  function channel<Spec extends Switches, Result>(
    name: ChannelName,
    settings: Spec | undefined,
    resolve: (settings: Spec) => Result,
  ): Result | undefined {
    const result = settings && scope.at(name).attempt(() => resolve(settings));
    return settings?.enabled === false ? undefined : result;
  }
  function eased<Spec extends Switches & { ease?: unknown }, Result>(
    name: ChannelName,
    settings: Spec | undefined,
    resolve: (settings: Spec, named: readonly Easing[]) => Result,
  ): Result | undefined {
    const named =
      settings && scope.at(name).hasShape
        ? resolveEasings(settings.ease, scope.at(name, "ease"), easings)
        : [];
    return channel(name, settings, (sound) => resolve(sound, named));
  }
  const implied = hasFrames && sprites.length > 1 ? {} : undefined;
  // The playlist's order can be checked even if some frames have a fault.
  const frames = (): readonly FrameSpec[] => (hasFrames ? spec.frames : spec.frames.map(() => ({})));
  const playlist = scope.at("frames").hasShape
    ? channel("playlist", spec.playlist ?? implied, (list) => resolvePlaylist(list, frames()))
    : undefined;
  const regions = sprites.map((sprite) => sprite.region);
  const cells = hasFrames ? channel("cells", spec.cells, (grid) => resolveCells(grid, regions)) : undefined;
  const fade = eased("fade", spec.fade, resolveKeyframes);
  const path = eased("path", spec.path, resolvePath);
  const rotate = eased("rotate", spec.rotate, resolveKeyframes);
  const scale = eased("scale", spec.scale, resolveKeyframes);
  if (!hasFrames || !scope.isSound) {
    return undefined;
  }
  return timeLayer({ spec, sprites, playlist, fade, cells, path, rotate, scale });
}
