import type { ReadyAnimation } from "../../model/ready-animation.js";
import type { ResolvedLayer } from "../../model/timed-layer.js";

function someLayer({ clips }: ReadyAnimation, test: (layer: ResolvedLayer) => unknown): boolean {
  return clips.some(({ layers }) => layers.some(test));
}

function someFrameHas(data: ReadyAnimation, kind: "sockets" | "boxes"): boolean {
  return someLayer(data, ({ spec }) =>
    spec.frames.some((frame) => Object.keys(frame[kind] ?? {}).length > 0),
  );
}

/** Whether a `type` or a `blend` anywhere in a spec has this value. A track's keys hold theirs in `value`. */
function mentions(spec: object, value: string): boolean {
  return new RegExp(`"(type|blend|value)":"${value}"`).test(JSON.stringify(spec));
}

/** Whether some data needs each feature of "celwork/runtime". */
const NEEDS: Readonly<Record<string, (data: ReadyAnimation) => boolean>> = {
  useCurves: (data) => someLayer(data, ({ fade, rotate, scale }) => fade ?? rotate ?? scale),
  useCells: (data) => someLayer(data, ({ cells }) => cells),
  useEvents: (data) =>
    data.clips.some(({ spec }) => spec.events?.length) ||
    someLayer(data, ({ spec }) => spec.frames.some(({ event }) => event !== undefined)),
  usePaths: (data) => someLayer(data, ({ path }) => path),
  useSprings: ({ spec }) => spec.skeleton?.constraints?.some(({ type }) => type === "physics") === true,
  useLayerParents: (data) => someLayer(data, ({ spec }) => spec.parent !== undefined),
  useSockets: (data) => someFrameHas(data, "sockets"),
  useBoxes: (data) => someFrameHas(data, "boxes") || mentions([data.spec.skeleton, data.spec.nested], "box"),
  useMultiply: ({ spec }) => mentions(spec, "multiply"),
  useSkeletons: ({ spec }) => spec.skeleton !== undefined,
};

/** The functions that the data's module lists, so that the code behind them is in the game. */
export function featuresOf(data: ReadyAnimation): string[] {
  return Object.keys(NEEDS).filter((name) => NEEDS[name](data));
}
