import type { AtlasOptions } from "../../export/pack/pack-atlas.js";
import type { BoneKey, RigEventSpec } from "../../rig/data/spec.js";
import type { AddClipsOptions } from "../../rig/rig-data.js";
import type { BakeSheetOptions, EquipmentOptions } from "../options.js";

/** The version of the format of settings files. */
export const SETTINGS_VERSION = 1;

/** A file that clips are taken from, with the options of `rig.addClips`. */
export interface ClipFileSettings extends AddClipsOptions {
  /** Its path. */
  readonly file: string;
}

/** A piece of equipment, with the files of its props. */
export interface EquipmentSettings extends Omit<EquipmentOptions, "attach"> {
  /** The paths of props, by the socket or the bone that holds each. */
  readonly attach?: Readonly<Record<string, string>>;
}

/** A socket that is added to the model. */
export interface SocketSettings {
  /** What `attach` and the game call it. */
  readonly name: string;
  /** A name, or an index. */
  readonly bone: BoneKey;
  /** In the bone's own units. Default: none. */
  readonly translation?: readonly [number, number, number];
  /** Degrees about x, then y, then z. Default: none. */
  readonly angles?: readonly [number, number, number];
  /** Of the prop that it holds. Default 1. */
  readonly scale?: number;
}

/** The options that a settings file holds just as `bake` takes them. */
export type PlainOptions = Omit<
  BakeSheetOptions,
  "attach" | "equipment" | "palette" | "sockets" | "workers"
> &
  AtlasOptions;

/** The content of a `NAME.bake.json`. Its paths start from its own folder. */
export interface BakeSettings extends PlainOptions {
  /** Where an editor finds the JSON Schema: "./node_modules/celwork/dist/bake-schema.json". */
  readonly $schema?: string;
  /** Tells the file from an animation. */
  readonly celwork: "bake";
  /** The version of this format. */
  readonly version: typeof SETTINGS_VERSION;
  /** The path of the model. */
  readonly model: string;
  /** Default: `NAME.cel.json`, beside the settings. */
  readonly output?: string;
  /** Files whose clips are added to the model, in order. */
  readonly clipFiles?: readonly (string | ClipFileSettings)[];
  /** Sockets to mark in each frame: the name of a bone, or a new socket. */
  readonly sockets?: readonly (string | SocketSettings)[];
  /** The files of props, by the socket or the bone that holds each. */
  readonly attach?: Readonly<Record<string, string>>;
  /** By the names of their layers. */
  readonly equipment?: Readonly<Record<string, EquipmentSettings>>;
  /** A `.gpl`, `.hex` or PNG file, or a list of hex colours. */
  readonly palette?: string | readonly string[];
  /** By the name of their clip. */
  readonly events?: Readonly<Record<string, readonly RigEventSpec[]>>;
}

/** Tells settings from other JSON, whatever is wrong with them. */
export function isBakeSettings(json: unknown): boolean {
  return typeof json === "object" && json !== null && Reflect.get(json, "celwork") === "bake";
}

/** The same settings, with each path changed. */
export function mapPaths(settings: BakeSettings, change: (path: string) => string): BakeSettings {
  const { model, output, clipFiles, attach, equipment, palette } = settings;
  return {
    ...settings,
    model: change(model),
    output: output && change(output),
    clipFiles: clipFiles?.map((entry) =>
      typeof entry === "string" ? change(entry) : { ...entry, file: change(entry.file) },
    ),
    attach: attach && mapValues(attach, change),
    equipment:
      equipment &&
      mapValues(equipment, (piece) => ({
        ...piece,
        attach: piece.attach && mapValues(piece.attach, change),
      })),
    palette: typeof palette === "string" ? change(palette) : palette,
  };
}

function mapValues<From, To>(
  record: Readonly<Record<string, From>>,
  change: (value: From) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}
