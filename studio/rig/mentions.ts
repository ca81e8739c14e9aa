// One walk over all that bake settings name. It serves to find, to leave out and to rename.
import type { BakeSettings } from "celwork/formats";
import { unlessEmpty } from "../state/unless-empty.js";
import { ROLES } from "./humanoid-roles.js";
import { fileNameIn } from "./paths.js";

export type Key = string | number;
export type Socket = Exclude<NonNullable<BakeSettings["sockets"]>[number], string>;
export type ClipFile = Exclude<NonNullable<BakeSettings["clipFiles"]>[number], string>;
export type Piece = NonNullable<BakeSettings["equipment"]>[string];

export interface Mention {
  /** A "holder" is a bone, or a socket of the sidecar. A "mapped" bone may be an index in text. */
  readonly kind: "bone" | "holder" | "mapped" | "mesh" | "clip" | "file";
  readonly name: Key;
  /** The clip file that should have it. Default: the model. */
  readonly file?: string;
  /** What it is named for, in the user's words: "the socket grip". */
  readonly use: string;
}

/** Gives the name to put in its place, or undefined to leave out what names it. */
export type Rename = (mention: Mention) => Key | undefined;

export const clipFileOf = (entry: string | ClipFile): ClipFile =>
  typeof entry === "string" ? { file: entry } : entry;
export const socketNameOf = (entry: string | Socket): string =>
  typeof entry === "string" ? entry : entry.name;

/** Whether a piece of equipment has nothing to draw, which a bake refuses. */
export function isEmptyPiece({ nodes = [], meshes = [], attach = {} }: Piece): boolean {
  return nodes.length + meshes.length + Object.keys(attach).length === 0;
}

function mapList<From, To>(
  list: readonly From[] | undefined,
  map: (item: From) => To | undefined,
): To[] | undefined {
  const mapped = [...new Set(list?.flatMap((item) => map(item) ?? []))];
  return list?.length === 0 ? [] : unlessEmpty(mapped);
}

function mapRecord<Value>(
  record: Readonly<Record<string, Value>> | undefined,
  map: (key: string, value: Value) => readonly [Key | undefined, Value | undefined],
): Record<string, Value> | undefined {
  const entries = Object.entries(record ?? {}).map(([key, value]) => map(key, value));
  const kept = entries.filter((entry) => !entry.includes(undefined));
  return record && entries.length === 0 ? {} : unlessEmpty(Object.fromEntries(kept));
}

/** The same settings with other names. The model's own path is not asked about. */
export function mapMentions(settings: BakeSettings, rename: Rename): BakeSettings {
  const key = (kind: Mention["kind"], use: string, file?: string) => (name: Key) =>
    rename({ kind, name, use, file });
  const text = (kind: Mention["kind"], use: string, file?: string) => (name: string) =>
    key(kind, use, file)(name)?.toString();
  /** Whether each socket that the settings add stays. */
  const stays = new Map<string, boolean>();
  const own = (socket: string): string | undefined => (stays.get(socket) ? socket : undefined);
  const sockets = mapList(settings.sockets, (socket) => {
    if (typeof socket === "string") {
      return stays.has(socket) ? own(socket) : text("holder", "a mark in each frame")(socket);
    }
    const bone = key("bone", `the socket ${socket.name}`)(socket.bone);
    stays.set(socket.name, bone !== undefined);
    return bone === undefined ? undefined : { ...socket, bone };
  });
  const props = (attach: BakeSettings["attach"]): BakeSettings["attach"] =>
    mapRecord(attach, (holder, path) => {
      return [
        stays.has(holder) ? own(holder) : text("holder", `the prop ${fileNameIn(path)}`)(holder),
        text("file", `the prop on ${holder}`)(path),
      ];
    });
  const clipFile = (entry: string | ClipFile): string | ClipFile | undefined => {
    const given = clipFileOf(entry);
    const file = text("file", "clips")(given.file);
    if (file === undefined || typeof entry === "string") {
      return file;
    }
    const use = `the bone map of ${fileNameIn(file)}`;
    const mapped = (name: Key, owner?: string): Key | undefined =>
      ROLES.includes(String(name)) ? name : key("mapped", use, owner)(name);
    const clips = mapList(given.clips, text("clip", "the clips that are taken from it", given.file));
    const map = mapRecord(given.map, (from, to) => [mapped(from, given.file), mapped(to)]);
    return given.clips && !clips ? undefined : { ...given, file, clips, map };
  };
  const { inPlace, palette } = settings;
  return {
    ...settings,
    sockets,
    clipFiles: mapList(settings.clipFiles, clipFile),
    attach: props(settings.attach),
    equipment: mapRecord(settings.equipment, (name, piece) => {
      const use = `the equipment ${name}`;
      const nodes = mapList(piece.nodes, text("bone", use));
      const meshes = mapList(piece.meshes, key("mesh", use));
      const attach = props(piece.attach);
      const isEmptied = isEmptyPiece({ nodes, meshes, attach }) && !isEmptyPiece(piece);
      return [name, isEmptied ? undefined : { ...piece, nodes, meshes, attach }];
    }),
    events: mapRecord(settings.events, (clip, events) => [text("clip", "events")(clip), events]),
    hide: mapList(settings.hide, text("bone", "hiding")),
    hideMeshes: mapList(settings.hideMeshes, key("mesh", "hiding")),
    only: mapList(settings.only, text("bone", "the parts that are drawn")),
    clips: mapList(settings.clips, text("clip", "the clips to bake")),
    loop: mapList(settings.loop, text("clip", "looping")),
    once: mapList(settings.once, text("clip", "playing once")),
    inPlace: typeof inPlace === "string" ? (text("bone", "playing in place")(inPlace) ?? true) : inPlace,
    palette: typeof palette === "string" ? text("file", "the palette")(palette) : palette,
  };
}

/** The same settings with each file that they read under another path. */
export function mapFiles(settings: BakeSettings, change: (path: string) => string): BakeSettings {
  const model = change(settings.model);
  return {
    ...mapMentions(settings, ({ kind, name }) => (kind === "file" ? change(String(name)) : name)),
    model,
  };
}

/** The paths of those files, the model's first. */
export function filesIn(settings: BakeSettings): string[] {
  const paths = new Set<string>();
  mapFiles(settings, (path) => {
    paths.add(path);
    return path;
  });
  return [...paths];
}
