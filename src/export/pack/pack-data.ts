import { refuse, texts } from "../../base/arguments.js";
import { UniqueNames } from "../../loader/unique-names.js";
import { AnimationData } from "../../model/animation-data.js";
import { baseScaleOf, type DrawOptions, drawInputs, type PlanClip } from "../flatten/draw-inputs.js";
import { planFlatClip } from "../flatten/flatten-clip.js";
import { type LayeredClip, planLayeredClip } from "./copy-layers.js";
import { flatAtlas } from "./flat-atlas.js";
import { ATLAS_OPTIONS, type AtlasOptions, atlasSettings, filesOf, type PendingFile } from "./pack-atlas.js";
import { planSkeletonClip } from "./skeleton-frames.js";
import { celworkAtlas } from "./write-celwork.js";
import { pixiFormat, resolutionOf } from "./write-pixi.js";

/** Options of `pack`: what is packed, and how. */
export interface PackOptions extends AtlasOptions, DrawOptions {
  /** A name for each input. A clip or a sprite that several have becomes "NAME/clip". Default "1", "2" and so on. */
  readonly names?: readonly string[];
}

/** What was packed. `Output` is a path in Node, and a `File` in a browser. */
export interface PackResult<Output = string> {
  /** Of an atlas, the pages come first and the main file last. */
  readonly files: readonly Output[];
  /** What the format cannot hold, and names that were changed. */
  readonly warnings: readonly string[];
}

export const PACK_OPTIONS = [
  ...ATLAS_OPTIONS,
  "clips",
  "fps",
  "scale",
  "skin",
  "names",
  "onProgress",
  "signal",
];

export function inputsOf(data: AnimationData | readonly AnimationData[]): readonly AnimationData[] {
  const inputs: readonly AnimationData[] = Array.isArray(data) ? data : [data];
  if (inputs.length === 0 || !inputs.every((input) => input instanceof AnimationData)) {
    refuse("what is packed", "an AnimationData, such as `await load(…)` gives, or a list of them", data);
  }
  for (const input of inputs) {
    input.document.checkAlive();
  }
  return inputs;
}

/** The files of an atlas. `fileName` is that of the main one, with no folder. */
export async function packData(
  inputs: readonly AnimationData[],
  fileName: string,
  options: PackOptions,
): Promise<PackResult<PendingFile>> {
  const settings = atlasSettings(fileName, options);
  const labelled = labelsOf(inputs, options.names).map((label, index) => ({ label, data: inputs[index] }));
  if (options.clips !== undefined) {
    someNames(options.clips, "clips");
  }
  const resolution = settings.format === pixiFormat ? resolutionOf(settings.stem) : 1;
  // A sheet that is packed again at its own resolution keeps its pixels and its size.
  const isOwnResolution = inputs.every(
    (data) => Math.abs(baseScaleOf(data.resolved) * resolution - 1) < 1e-6,
  );
  const drawing = { ...options, scale: options.scale ?? (isOwnResolution ? resolution : 1) };
  const warnings: string[] = [];
  const warn = (warning: string): void => void warnings.push(warning);
  const atlas = settings.format
    ? flatAtlas(await drawInputs(labelled, planFlatClip, drawing, warn), settings.format, warnings)
    : celworkAtlas(await drawInputs(labelled, planOwnClip, drawing, warn), warnings);
  const files = filesOf(atlas, settings);
  const pages = files.filter(({ name }) => name.endsWith(".png")).length;
  if (pages > 1 && inputs.some((data) => data.resolved.spec.skeleton)) {
    const mend =
      "choose fewer with --clip or --fps, or shrink them with --scale; a .celz keeps the skeleton itself";
    warn(`a skeleton's frames take far more pixels than its parts, and these fill ${pages} pages; ${mend}`);
  }
  return { files, warnings };
}

const planOwnClip: PlanClip<LayeredClip> = (clip, data, ...rest) =>
  (data.resolved.spec.skeleton ? planSkeletonClip : planLayeredClip)(clip, data, ...rest);

function labelsOf(inputs: readonly AnimationData[], names: readonly string[] | undefined): string[] {
  const labels =
    names === undefined ? inputs.map((_, index) => String(index + 1)) : someNames(names, "names");
  if (labels.length !== inputs.length) {
    refuse("the number of names", `${inputs.length}, one for each input`, labels.length);
  }
  const unique = new UniqueNames(labels);
  return labels.map((label) => unique.take(label));
}

function someNames(list: readonly string[], name: string): readonly string[] {
  return texts(list, name).length > 0 ? list : refuse(name, "a list of one or more names", list);
}
