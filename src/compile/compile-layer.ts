import { asPair } from "../base/geometry.js";
import { isHiddenLayer } from "../model/hidden-layer.js";
import { ifEnabled, type ResolvedLayer } from "../model/timed-layer.js";
import {
  CELL,
  FRAME,
  LayerTable,
  OPACITY,
  ORIGIN_X,
  ROTATION,
  ROTATION_CENTER_X,
  SCALE_CENTER_X,
  SCALE_X,
} from "../tables/layer-table.js";
import type { Steps } from "../time/steps.js";
import { Track } from "../time/track.js";
import { CompiledFrame } from "./compiled-frame.js";
import { features } from "./features.js";

/** Turns each channel of a layer into a track, or into a constant of its pose. */
export function compileLayer(source: ResolvedLayer): LayerTable {
  const { spec, playlist, cells, delay, freezeAt, hideAt } = source;
  const isHidden = isHiddenLayer(spec);
  const fade = isHidden ? undefined : ifEnabled(spec.fade);
  const [rotate, scale] = [ifEnabled(spec.rotate), ifEnabled(spec.scale)];
  const table = new LayerTable();
  const { values } = table;
  values.set(spec.origin ?? [0, 0], ORIGIN_X);
  values.set(asPair(scale?.values[0] ?? 1), SCALE_X);
  values.set(scale?.center ?? [0, 0], SCALE_CENTER_X);
  values.set(rotate?.center ?? [0, 0], ROTATION_CENTER_X);
  values[ROTATION] = rotate?.values[0] ?? 0;
  values[OPACITY] = fade?.values[0] ?? 1;
  values[CELL] = cells?.first ?? 0;
  const itemsOf = ({ items }: Steps): number[][] => Array.from(items, (item) => [item]);
  const tracks = [
    playlist && Track.ofSteps(playlist, itemsOf(playlist), FRAME),
    cells?.steps && Track.ofSteps(cells.steps, itemsOf(cells.steps), CELL),
    source.fade && features.curveTrack(source.fade, OPACITY, 1),
    source.rotate && features.curveTrack(source.rotate, ROTATION, 1),
    source.scale && features.curveTrack(source.scale, SCALE_X, 2),
    source.path?.track,
  ].filter((track) => track !== undefined);
  Object.assign(table, {
    name: spec.name,
    parent: spec.parent,
    frames: spec.frames.map((_, index) => new CompiledFrame(source, index)),
    tracks,
    isHidden,
    isFixed: !(fade ?? rotate ?? scale ?? source.path ?? spec.origin ?? spec.parent),
    orients: spec.path?.orient === true,
    delay,
    freezeAt,
    hideAt,
    isEndless: source.end === Infinity,
    isUntimed: delay === 0 && freezeAt === Infinity && hideAt === Infinity,
  });
  table.onlyFlips =
    table.isFixed && table.isUntimed && tracks.length === 1 && (playlist ?? cells?.steps)?.end === Infinity;
  return table;
}
