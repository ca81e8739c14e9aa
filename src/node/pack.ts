import { basename, dirname } from "node:path";
import { knownOptions, positive, refuse } from "../base/arguments.js";
import { rethrowInFile, throwIfAborted } from "../base/errors.js";
import { LIMITS } from "../base/limits.js";
import { nextTask } from "../base/next-task.js";
import { UniqueNames } from "../formats/loading/unique-names.js";
import { ATLAS_OPTIONS, type AtlasOptions, atlasSettings, packReels } from "../formats/pack/pack-reels.js";
import { AnimationData } from "../model/animation-data.js";
import { SoftwareRenderer } from "../render/software/software-renderer.js";
import { DEFAULT_FPS } from "../stage/film/film.js";
import { makeReels } from "../stage/film/make-reels.js";
import { outputPathOf } from "./output/output-path.js";
import { Inputs } from "./spare-inputs.js";
import { type WriteFilesOptions, writeFiles } from "./write-files.js";

export interface PackOptions extends AtlasOptions, WriteFilesOptions {
  /** Names, aliases or indices. Default: every clip, and every sprite that no clip shows. */
  readonly clips?: readonly string[];
  /** Frames a second for clips that move smoothly; the others keep their own times. Default 30. */
  readonly fps?: number;
  /** Multiplies all sizes. Default 1. */
  readonly scale?: number;
  /** A name for each input. A clip or a sprite that several have becomes "NAME/clip". Default "1", "2" and so on. */
  readonly names?: readonly string[];
}

export interface PackResult {
  /** The paths that were written. Of an atlas, the pages come first and the main file last. */
  readonly files: readonly string[];
  readonly warnings: readonly string[];
}

const OPTIONS = [...ATLAS_OPTIONS, "clips", "fps", "scale", "names", "protect", "onProgress", "signal"];

/**
 * Writes a packed atlas, with its pages beside it. Layered and moving clips are rendered to frames. What the format
 * cannot hold is named in the warnings. Earlier files are replaced only once all is written.
 *
 * @example await pack(await load("effects.cel.json"), "atlas/effects.json", { format: "phaser", fps: 24 });
 */
export async function pack(
  data: AnimationData | readonly AnimationData[],
  output: string | URL,
  options: PackOptions = {},
): Promise<PackResult> {
  knownOptions(options, OPTIONS);
  const path = outputPathOf(output);
  const inputs: readonly AnimationData[] = Array.isArray(data) ? data : [data];
  if (inputs.length === 0 || !inputs.every((input) => input instanceof AnimationData)) {
    refuse("what is packed", "an AnimationData, such as `await load(…)` gives, or a list of them", data);
  }
  const renderer = new SoftwareRenderer();
  try {
    for (const input of inputs) {
      input.document.checkAlive();
    }
    const settings = atlasSettings(basename(path), options);
    const spared = Inputs.of(inputs, options.protect);
    const warnings: string[] = [];
    const scale = positive(options.scale ?? 1, "scale");
    const reels = await makeReels(inputs, {
      labels: labelsOf(inputs, options.names),
      clips: options.clips === undefined ? undefined : texts(options.clips, "clips"),
      fps: positive(options.fps ?? DEFAULT_FPS, "fps"),
      scale: scale <= LIMITS.side ? scale : refuse("scale", `at most ${LIMITS.side}`, scale),
      renderer,
      warn: (warning) => warnings.push(warning),
      async onFrame(done, total) {
        options.onProgress?.(done, total);
        await nextTask();
        throwIfAborted(options.signal);
      },
    });
    const packed = packReels(reels, settings);
    const files = await writeFiles(dirname(path), packed.files, spared, { signal: options.signal });
    return { files, warnings: [...warnings, ...packed.warnings] };
  } catch (error) {
    rethrowInFile(error, path);
  } finally {
    renderer.dispose();
  }
}

function labelsOf(inputs: readonly AnimationData[], names: readonly string[] | undefined): string[] {
  const labels = names === undefined ? inputs.map((_, index) => String(index + 1)) : texts(names, "names");
  if (labels.length !== inputs.length) {
    refuse("the number of names", `${inputs.length}, one for each input`, labels.length);
  }
  const unique = new UniqueNames(labels);
  return labels.map((label) => unique.take(label));
}

function texts(list: readonly string[], name: string): readonly string[] {
  const isSound = Array.isArray(list) && list.length > 0 && list.every((item) => typeof item === "string");
  return isSound ? list : refuse(name, "a list of one or more names", list);
}
