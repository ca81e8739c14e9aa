import { existsSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { type Command, Option } from "commander";
import type { Addins } from "../addins/addins.js";
import { unknownName } from "../base/arguments.js";
import { CelworkError, rethrowInFile } from "../base/errors.js";
import type { LoadedScene } from "../entities/loaded-scene.js";
import { importFile } from "../importers/load-animation.js";
import { importRig } from "../importers/model/load-rig-data.js";
import { MODEL_KINDS, modelFormatOf } from "../importers/model/recognise.js";
import type { SceneContents } from "../importers/scene/read-scene.js";
import { openSource } from "../loader/open-source.js";
import type { ImportOptions } from "../loader/options.js";
import type { SourceFile } from "../loader/source-file.js";
import { isWebUrl } from "../loader/uri-kind.js";
import type { AnimationData } from "../model/animation-data.js";
import { sourceOf } from "../node/load.js";
import { notingSources } from "../node/sources.js";
import type { RigData } from "../rig/rig-data.js";
import { printWarnings } from "./terminal.js";
import { collect, parseColorKey, parseGap, parseNumber, parsePair, parsePositive } from "./values.js";

/** The options that every command takes for its input. */
export type InputFlags = Omit<ImportOptions, "files" | "onProgress" | "signal" | "addins"> & {
  /** The registered ones, which the session puts among each command's options. */
  readonly addins?: Addins;
};

/** A scene, and what its file says. */
export interface SceneInput {
  readonly scene: LoadedScene;
  readonly contents: SceneContents;
  readonly warnings: readonly string[];
}

export interface ClipFlags {
  readonly clip?: string;
  readonly heading?: number;
  readonly skin?: string[];
}

export function withAllowOption(command: Command): Command {
  const help = "let input files name this folder, file or origin; repeat for more";
  return command.option("--allow <path-or-origin>", help, collect);
}

export function withInputOptions(command: Command): Command {
  return withAllowOption(command.optionsGroup("Reading the input:"))
    .addOption(new Option("--filter <kind>", "how imported images are scaled").choices(["linear", "nearest"]))
    .option("--layers", "keep the layers of an .aseprite file, instead of flattening them")
    .option(
      "--skeleton <name>",
      "the armature of a DragonBones file (default: the first that no other nests)",
    )
    .option("--atlas <path>", "a skeleton's texture atlas (default: looked for beside it)")
    .option("--no-sidecar", "ignore NAME.cel.json beside the file")
    .optionsGroup("For a bare image:")
    .addOption(
      new Option("--cell <WxH>", "cut it into cells of this size").argParser(parsePair).conflicts("grid"),
    )
    .option("--grid <COLSxROWS>", "cut it into this many cells", parsePair)
    .option("--margin <pixels>", "the gap before the first cell: N or XxY", parseGap)
    .option("--spacing <pixels>", "the gap between cells: N or XxY", parseGap)
    .option(
      "--frame-duration <ms>",
      "how long each cell or numbered image shows (default: 100)",
      parsePositive,
    )
    .option(
      "--color-key <colour>",
      "make this hex colour, or that of the corner, transparent",
      parseColorKey,
    );
}

export function withSkinOption(command: Command): Command {
  return command.option(
    "--skin <name>",
    "the skin that a skeleton wears; repeat to combine several",
    collect,
  );
}

export function withClipOptions(command: Command): Command {
  return withSkinOption(command)
    .option("--clip <clip>", "a name, an alias or an index (default: the file's default clip)")
    .option(
      "--heading <degrees>",
      "picks among clips that share an alias: 0 is right, 90 is down",
      parseNumber,
    );
}

function importOptionsOf(flags: InputFlags): ImportOptions {
  const { cell, grid, margin, spacing, frameDuration, colorKey, filter, layers, skeleton, atlas } = flags;
  return { cell, grid, margin, spacing, frameDuration, colorKey, filter, layers, skeleton, atlas };
}

/** The import options that were given, as a sidecar holds them. */
export function importOptionsIn(file: string, flags: InputFlags): ImportOptions {
  const options = { ...importOptionsOf(flags), atlas: atlasOf(file, flags)?.replaceAll("\\", "/") };
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
}

/** A bare sheet has no pace of its own, so the frame rate gives it one. */
export function pacedBy<Flags extends InputFlags>(fps: number | undefined, flags: Flags): Flags {
  const isSheet = flags.cell !== undefined || flags.grid !== undefined;
  return isSheet && fps !== undefined
    ? { ...flags, frameDuration: flags.frameDuration ?? 1000 / fps }
    : flags;
}

/** A 3D model. */
export interface RigInput {
  readonly rig: RigData;
  readonly warnings: readonly string[];
}

/** Loads an animation and prints its warnings. */
export function loadInput(file: string, flags: InputFlags): Promise<AnimationData> {
  return loadWith(readAnimation, file, flags);
}

/** Like `loadInput`, for a command that takes scenes and 3D models too. */
export function loadAnything(
  file: string,
  flags: InputFlags & ClipFlags,
): Promise<AnimationData | SceneInput | RigInput> {
  const read = async (opened: SourceFile): Promise<AnimationData | SceneInput | RigInput> => {
    const format = modelFormatOf(opened);
    if (format === undefined) {
      return readAnimationOrScene(opened, flags);
    }
    refuseSkin(flags, MODEL_KINDS[format]);
    if (Object.values(importOptionsOf(flags)).some((value) => value !== undefined)) {
      opened.scope.warn(`the options for images have no effect on ${MODEL_KINDS[format]}`);
    }
    const rig = await importRig(opened);
    return { rig, warnings: rig.warnings };
  };
  return loadWith(read, file, flags);
}

function refuseSkin({ skin }: ClipFlags, what: string): void {
  if (skin !== undefined) {
    throw new CelworkError("invalid-argument", `--skin is for a 2D skeleton, and this is ${what}`);
  }
}

export function loadModel(
  file: string,
  { allow, sidecar }: Pick<InputFlags, "allow" | "sidecar">,
): Promise<RigData> {
  return loadWith(importRig, file, { allow, sidecar });
}

async function readAnimation(opened: SourceFile): Promise<AnimationData> {
  const format = modelFormatOf(opened);
  if (format !== undefined) {
    const reason = `this is ${MODEL_KINDS[format]}, and this command takes 2D input; "celwork bake" turns a model into sprites`;
    throw new CelworkError("unsupported-format", reason);
  }
  return importFile(opened);
}

async function readAnimationOrScene(
  opened: SourceFile,
  flags: ClipFlags,
): Promise<AnimationData | SceneInput> {
  // The code for scenes is slow to start, so it is loaded only for XML.
  if (!opened.xml || !(await import("../importers/scene/read-entities.js")).isScene(opened.xml)) {
    return readAnimation(opened);
  }
  refuseSkin(flags, "a scene");
  if (flags.clip !== undefined || flags.heading !== undefined) {
    const reason = "a scene takes no --clip or --heading; each entity has its own actionid and heading";
    throw new CelworkError("invalid-argument", reason);
  }
  const { readScene } = await import("../importers/scene/read-scene.js");
  const { LoadedScene } = await import("../entities/loaded-scene.js");
  const contents = await readScene(opened);
  const scene = new LoadedScene(contents);
  return { scene, contents, warnings: scene.warnings };
}

/** A path that leads nowhere from the skeleton's folder may be one from the working folder, as a shell completes it. */
function atlasOf(file: string, { atlas }: InputFlags): string | undefined {
  const isFromHere =
    atlas && !isWebUrl(file) && !existsSync(resolve(dirname(file), atlas)) && existsSync(atlas);
  return isFromHere ? relative(dirname(file), atlas) : atlas;
}

async function loadWith<Input extends AnimationData | RigData | SceneInput | RigInput>(
  importer: (file: SourceFile) => Promise<Input>,
  file: string,
  flags: InputFlags,
): Promise<Input> {
  const source = sourceOf(file);
  const options = {
    ...importOptionsOf(flags),
    atlas: atlasOf(file, flags),
    // The flag is true unless it is turned off, and that does not demand a sidecar.
    sidecar: flags.sidecar === false ? false : undefined,
    allow: flags.allow,
    addins: flags.addins,
  };
  const input = await notingSources(
    source,
    (platform) => openSource(source, platform, options, importer),
    (loaded) => ["rig" in loaded ? loaded.rig : "scene" in loaded ? loaded.scene.stage : loaded],
  );
  printWarnings(file, input.warnings);
  return input;
}

/** The name to play for `--clip`, which is tried as a name, an alias, and then an index. */
export function clipNamed(data: AnimationData, clip: string | undefined, file: string): string | undefined {
  const { index, clips } = data.resolved;
  if (clip === undefined || index.has(clip)) {
    return clip;
  }
  const byIndex = /^\d+$/.test(clip) ? clips[Number(clip)] : undefined;
  return byIndex?.spec.name ?? rethrowInFile(unknownName("clip", clip, index.keys()), file);
}
