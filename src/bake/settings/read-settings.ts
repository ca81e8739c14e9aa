import { CelworkError, describeFault, throwFaults } from "../../base/errors.js";
import { quote } from "../../base/suggest.js";
import type { AtlasOptions } from "../../export/pack/pack-atlas.js";
import type { FoundFile } from "../../loader/load-session.js";
import { openWithSidecar } from "../../loader/open-source.js";
import type { SourceFile } from "../../loader/source-file.js";
import type { Scope } from "../../model/scope.js";
import { addClipFile } from "../../rig/add-clip-file.js";
import type { RigData } from "../../rig/rig-data.js";
import type { BakeSheetOptions, EquipmentOptions } from "../options.js";
import { hexOf, readPalette } from "../palette/read-palette.js";
import { knownClips, knownSockets } from "../plan/names.js";
import { addSocket } from "./add-socket.js";
import { checkClipNames, checkNodeNames } from "./check-names.js";
import { parseSettings } from "./parse-settings.js";
import type { BakeSettings } from "./spec.js";

/** What a settings file asks for, with all that it names loaded. */
export interface BakeJob {
  /** What the file says. */
  readonly settings: BakeSettings;
  /** The model, with the clips, sockets and events that the file adds. */
  readonly rig: RigData;
  /** For `bake`. */
  readonly options: BakeSheetOptions & AtlasOptions;
  /** What was odd about the settings, or about a file that they name. */
  readonly warnings: readonly string[];
}

type RigImporter = (file: SourceFile) => Promise<RigData>;

/** Reads a settings file that is open, on any platform. The files that it names must be within its reach. */
export async function readSettings(file: SourceFile, importRig: RigImporter): Promise<BakeJob> {
  const settings = parseSettings(file.json);
  const {
    $schema,
    celwork,
    version,
    model,
    output,
    clipFiles,
    sockets,
    attach,
    equipment,
    palette,
    events,
    ...plain
  } = settings;
  const { scope } = file;
  const rigAt = (path: string, place: Scope): Promise<RigData | undefined> =>
    readNamed(file, path, place, async ({ bytes, location }) =>
      importRig(await openWithSidecar(bytes, location, file.session)),
    );
  const warn = (place: Scope, warnings: readonly string[] = []): void => {
    for (const warning of warnings) place.warn(warning);
  };

  const rig = (await rigAt(model, scope.at("model"))) ?? fail(scope);
  warn(scope.at("model"), rig.warnings);
  for (const [entry, place] of scope.at("clipFiles").each(clipFiles)) {
    const { file: path, ...options } = typeof entry === "string" ? { file: entry } : entry;
    const source = await rigAt(path, place);
    warn(
      place,
      place.attempt(() => source && addClipFile(rig, source, path, options)),
    );
  }
  const marked = [...scope.at("sockets").each(sockets)].flatMap(
    ([socket, place]) => place.attempt(() => knownSockets(rig, [addSocket(rig, socket)])) ?? [],
  );
  const propsOf = async (paths: BakeSettings["attach"], place: Scope): Promise<Record<string, RigData>> => {
    const props: [string, RigData][] = [];
    for (const [socket, path] of Object.entries(paths ?? {})) {
      place.at(socket).attempt(() => knownSockets(rig, [socket]));
      const prop = await rigAt(path, place.at(socket));
      warn(place.at(socket), prop?.warnings);
      if (prop !== undefined) props.push([socket, prop]);
    }
    return Object.fromEntries(props);
  };
  const pieces: [string, EquipmentOptions][] = [];
  for (const [name, piece] of Object.entries(equipment ?? {})) {
    pieces.push([
      name,
      { ...piece, attach: await propsOf(piece.attach, scope.at("equipment", name, "attach")) },
    ]);
  }
  const options = {
    ...plain,
    sockets: marked,
    attach: await propsOf(attach, scope.at("attach")),
    equipment: Object.fromEntries(pieces),
    palette: typeof palette === "string" ? await paletteAt(file, palette) : palette,
  };
  // A clip that seems to be missing may be one of a file that failed.
  if (scope.at("clipFiles").isSound) {
    addEvents(rig, events, scope.at("events"));
    checkClipNames(rig, settings, scope);
  }
  checkNodeNames(rig, settings, scope);
  throwFaults(scope.faults);
  return { settings, rig, options, warnings: [...scope.warnings] };
}

function fail(scope: Scope): never {
  const [first, ...others] = scope.faults;
  throw new CelworkError(first.code, first.reason, { ...first, others });
}

function paletteAt(file: SourceFile, path: string): Promise<string[] | undefined> {
  return readNamed(file, path, file.scope.at("palette"), async ({ bytes }) =>
    (await readPalette(bytes, file.session.platform)).map(hexOf),
  );
}

/** Reads a file that the settings name at `place`, and records a fault there if it cannot. */
async function readNamed<Result>(
  file: SourceFile,
  path: string,
  place: Scope,
  read: (found: FoundFile) => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await file.follow(path, place, [], read);
  } catch (error) {
    if (!(error instanceof CelworkError) || error.code === "aborted") {
      throw error;
    }
    const cause = describeFault({ ...error.faults[0], file: undefined });
    return place.fault(`${quote(path)} cannot be loaded: ${cause}`, error.code);
  }
}

function addEvents(rig: RigData, events: BakeSettings["events"], scope: Scope): void {
  for (const [clip, list] of Object.entries(events ?? {})) {
    const isKnown = scope.at(clip).attempt(() => knownClips(rig, [clip]));
    for (const [event, place] of scope.at(clip).each(isKnown && list)) {
      place.attempt(() => rig.addEvent(clip, event), { "event.at": "at", "event.name": "name" });
    }
  }
}
