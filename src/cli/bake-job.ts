import type { BakeSheetOptions, EquipmentOptions } from "../bake/options.js";
import { type BakeSettings, type EquipmentSettings, SETTINGS_VERSION } from "../bake/settings/spec.js";
import { inFile } from "../base/in-file.js";
import type { BakeOptions } from "../node/bake.js";
import type { LoadedBakeSettings } from "../node/bake-settings.js";
import { checkOutput } from "../node/output-files.js";
import type { RigData } from "../rig/rig-data.js";
import { type AtlasFlags, atlasOptionsOf } from "./atlas-flags.js";
import { addClipsByFlags, type ClipFileFlags, clipFilesOf } from "./clip-flags.js";
import { type EquipmentFlags, equipmentOf, switchedOff } from "./equipment-flags.js";
import { loadModel } from "./input.js";
import { clipNameOf, type ModelFlags, modelOptionsOf, propPathsOf } from "./model-flags.js";
import { overlaid } from "./overlaid.js";
import { printWarnings } from "./terminal.js";

export interface BakeFlags
  extends ModelFlags,
    ClipFileFlags,
    EquipmentFlags,
    Partial<AtlasFlags>,
    Omit<BakeSheetOptions, "attach" | "clips" | "equipment" | "palette" | "sockets"> {
  readonly clip?: readonly string[];
  readonly saveSettings?: string;
}

/** The arguments of `bake`. */
interface FlagJob {
  readonly rig: RigData;
  readonly output: string;
  readonly options: BakeOptions;
  /** Writes the settings, if the flags ask for that, and gives the paths that it wrote. */
  save(): Promise<string[]>;
}

/** Loads what `celwork bake` is to draw: a model or a settings file, with the flags on top. */
export async function bakeJobOf(file: string, isSettings: boolean, flags: BakeFlags): Promise<FlagJob> {
  const { saveSettings: target, directions, heading, size, fps, frames, normals } = flags;
  const loaded = isSettings ? await loadSettings(file, flags) : undefined;
  const output = flags.output ?? (await impliedOutput(loaded ? file : String(target), loaded, flags));
  const atlas = await atlasOptionsOf({ ...flags, output, trim: flags.trim && undefined });
  if (target !== undefined) {
    await checkOutput(target, {});
  }
  const rig = loaded?.rig ?? (await loadModel(file, flags));
  await addClipsByFlags({ rig }, file, flags);
  const [clips, loop, once] = [flags.clip, flags.loop, flags.once].map((list) =>
    list?.map((clip) => clipNameOf(rig, clip)),
  );
  const pieces = equipmentOf(flags);
  const given = {
    ...{ ...atlas, clips, loop, once, directions, heading, size, fps, frames, normals },
    ...(await modelOptionsOf(rig, file, flags)),
    equipment: await loadEquipment(pieces, flags),
  };
  const options = await inFile(file, () =>
    switchedOff(overlaid<BakeOptions>(loaded?.options ?? {}, given), flags),
  );

  async function save(): Promise<string[]> {
    if (target === undefined) {
      return [];
    }
    const [{ fromWorkingFolder, saveSettings }, { parseSocket }, { outputOf }] = await Promise.all([
      import("./bake-settings.js"),
      import("./socket-text.js"),
      import("../node/bake-settings.js"),
    ]);
    const { force, workers, ...plain } = given;
    const base: BakeSettings = loaded
      ? fromWorkingFolder(loaded.settings, file)
      : { celwork: "bake", version: SETTINGS_VERSION, model: file };
    const settings = overlaid(base, {
      ...plain,
      output: flags.output ?? (loaded && output !== outputOf(target) ? output : undefined),
      clipFiles: clipFilesOf(flags).map((entry) => (entry.map ? entry : entry.file)),
      sockets: flags.socket?.map((text) => parseSocket(rig, text)),
      attach: propPathsOf(flags),
      equipment: pieces,
      palette: flags.palette,
    });
    await saveSettings(switchedOff(settings, flags), target);
    return [target];
  }
  return { rig, output, options, save };
}

async function loadSettings(file: string, { allow }: BakeFlags): Promise<LoadedBakeSettings> {
  const loaded = await (await import("../node/bake-settings.js")).loadBakeSettings(file, { allow });
  printWarnings(file, loaded.warnings);
  return loaded;
}

async function impliedOutput(
  settingsFile: string,
  loaded: LoadedBakeSettings | undefined,
  flags: BakeFlags,
): Promise<string> {
  const output = loaded?.output ?? (await import("../node/bake-settings.js")).outputOf(settingsFile);
  await (await import("./bake-settings.js")).checkUnnamedOutput(output, settingsFile, flags);
  return output;
}

async function loadEquipment(
  pieces: Readonly<Record<string, EquipmentSettings>>,
  flags: BakeFlags,
): Promise<Record<string, EquipmentOptions>> {
  const loaded: [string, EquipmentOptions][] = [];
  for (const [name, piece] of Object.entries(pieces)) {
    const props: [string, RigData][] = [];
    for (const [socket, path] of Object.entries(piece.attach ?? {})) {
      props.push([socket, await loadModel(path, flags)]);
    }
    loaded.push([name, { ...piece, attach: Object.fromEntries(props) }]);
  }
  return Object.fromEntries(loaded);
}
