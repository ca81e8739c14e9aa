// A layer's channels as keys: those of the first pass, in the order in which it plays them.
import type { AnimationData, ChannelSpec, Direction, Layer } from "celwork";
import { axesOf, easesOf, shortEase, shortTimes, timesOf } from "../inspector/channels/keys.js";
import { startsBackward } from "../timeline/steps.js";
import { tidy } from "../ui/fields/numbers.js";
import { easeText, mirrored, parseEase } from "./easing.js";
import { combine, type Key, type LayerField, numbersOf, type Value } from "./key.js";
import { pathOf, readPath, writePath } from "./path-keys.js";

/** When a track's keys are played. `duration` is that of one pass, or 0 if it has none yet. */
export interface Passes {
  readonly start: number;
  readonly duration: number;
  readonly repeat?: number;
  readonly direction?: Direction;
}

export function passesOf(layer: Layer, field: LayerField): Passes {
  const { repeat, direction, duration = 0 } = layer.get(field) ?? {};
  const route = field === "path" && layer.get(field);
  return {
    start: layer.get("delay"),
    duration: route ? pathOf(route).duration : duration,
    repeat,
    direction,
  };
}

/** The time in the first pass that shows what this one does. The end of a pass still belongs to it. */
export function inFirstPass(time: number, { start, duration, repeat = Infinity, direction }: Passes): number {
  if (duration === 0 || time <= start) {
    return start;
  }
  const pass = Math.min(Math.max(Math.ceil((time - start - 1e-4) / duration), 1), repeat) - 1;
  const elapsed = Math.min(time - start - pass * duration, duration);
  return start + (direction?.startsWith("alternate") && pass % 2 === 1 ? duration - elapsed : elapsed);
}

/** The same keys from the last to the first, each at `timeOf` its time. */
function reversedKeys(keys: readonly Key[], timeOf: (time: number) => number): Key[] {
  return keys.toReversed().map(({ at, value }, index, all) => {
    const { ease, segments } = all[index + 1] ?? {};
    return { at: timeOf(at), value, ease: mirrored(ease), segments };
  });
}

/** What a layer has without the channel. */
export function restValue(layer: Layer, field: LayerField): Value {
  return field === "path" ? layer.get("origin") : field === "scale" ? [1, 1] : Number(field === "fade");
}

const known = new WeakMap<object, { readonly place: string; readonly keys: readonly Key[] }>();

export function readLayerKeys(data: AnimationData, layer: Layer, field: LayerField): readonly Key[] {
  const settings = layer.get(field);
  if (settings === undefined || isOnlyPivot(layer, field)) {
    return [];
  }
  const [passes, origin] = [passesOf(layer, field), layer.get("origin")];
  const place = `${passes.start} ${origin}`;
  const cached = known.get(settings);
  if (cached?.place === place) {
    return cached.keys;
  }
  const forward = "values" in settings ? readValues(settings, field) : readPath(settings, data);
  const played = startsBackward(passes.direction)
    ? reversedKeys(forward, (at) => passes.duration - at)
    : forward;
  const keys = played.map((key) => ({
    ...key,
    at: tidy(passes.start + key.at),
    value: field === "path" ? combine(key.value, origin, (offset, from) => tidy(from + offset)) : key.value,
  }));
  known.set(settings, { place, keys });
  return keys;
}

function centerOf(layer: Layer, field: LayerField): [number, number] | undefined {
  const center = field === "rotate" || field === "scale" ? layer.get(field)?.center : undefined;
  return center && [center[0], center[1]];
}

/** Whether a channel changes nothing, and is there only to hold its centre. */
function isOnlyPivot(layer: Layer, field: LayerField): boolean {
  const { values = [] } = (centerOf(layer, field) && layer.get(field as "scale")) || {};
  return values.length === 1 && values[0] === Number(field === "scale");
}

function readValues(settings: ChannelSpec<"scale">, field: LayerField): Key[] {
  const [times, eases] = [timesOf(settings), easesOf(settings)];
  // One easing for all also goes to a key that is added after the last.
  const last = typeof settings.ease === "string" ? settings.ease : undefined;
  return settings.values.map((value, index) => ({
    at: times[index] * (settings.duration ?? 0),
    value: field === "scale" ? axesOf(value) : value,
    ease: parseEase(eases[index] ?? last),
  }));
}

/** The keys must lie within the first of `passes`. With none, the channel goes, but for its centre. */
export function writeLayerKeys(
  data: AnimationData,
  layer: Layer,
  field: LayerField,
  keys: readonly Key[],
  passes: Passes,
): void {
  const { start, duration, repeat } = passes;
  const origin = layer.get("origin");
  const own = keys.map((key) => ({
    ...key,
    at: Math.min(Math.max(key.at - start, 0), duration),
    value: field === "path" ? combine(key.value, origin, (place, from) => tidy(place - from)) : key.value,
  }));
  const forward = startsBackward(passes.direction) ? reversedKeys(own, (at) => duration - at) : own;
  if (keys.length === 0) {
    const center = centerOf(layer, field);
    layer.channel(field as "scale").set(center && { values: [Number(field === "scale")], center });
  } else if (field === "path") {
    layer.channel(field).set({ ...writePath(layer.get(field) ?? {}, forward, duration, data), repeat });
  } else {
    const values = forward.map(({ value }): number | [number, number] => {
      const [x, y = x] = numbersOf(value);
      return x === y ? x : [x, y];
    });
    const eases = forward.slice(0, Math.max(keys.length - 1, 1)).map(({ ease }) => easeText(ease));
    layer.channel(field as "scale").update({
      values,
      times: shortTimes(forward.map(({ at }) => (duration > 0 ? at / duration : 0))),
      duration: duration || undefined,
      ease: shortEase(eases),
      repeat,
    });
  }
}
