import { CelworkError, describeFault, throwFaults } from "../../base/errors.js";
import { quote } from "../../base/suggest.js";
import type { AtlasOptions } from "../../export/pack/pack-atlas.js";
import { openWithSidecar } from "../../loader/open-source.js";
import type { SourceFile } from "../../loader/source-file.js";
import type { Scope } from "../../model/scope.js";
import type { RigData } from "../../rig/rig-data.js";
import type { BakeSheetOptions } from "../options.js";
import { knownClips, knownNames, knownSockets } from "../plan/names.js";
import { addSocket } from "./add-socket.js";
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
  const { $schema, celwork, version, model, output, clipFiles, sockets, attach, events, ...plain } = settings;
  const { scope } = file;
  const rigAt = (path: string, place: Scope): Promise<RigData | undefined> =>
    readNamed(file, path, place, async (named) => {
      const rig = await importRig(named);
      for (const warning of rig.warnings) place.warn(warning);
      return rig;
    });

  const rig = (await rigAt(model, scope.at("model"))) ?? fail(scope);
  for (const [entry, place] of scope.at("clipFiles").each(clipFiles)) {
    const { file: path, ...options } = typeof entry === "string" ? { file: entry } : entry;
    const source = await rigAt(path, place);
    const earlier = rig.warnings.length;
    place.attempt(() => source && rig.addClips(source, options));
    for (const warning of rig.warnings.slice(earlier)) place.warn(warning);
  }
  const marked = [...scope.at("sockets").each(sockets)].flatMap(
    ([socket, place]) => place.attempt(() => knownSockets(rig, [addSocket(rig, socket)])) ?? [],
  );
  const propsOf = async (paths: BakeSettings["attach"], place: Scope): Promise<Record<string, RigData>> => {
    const props: [string, RigData][] = [];
    for (const [socket, path] of Object.entries(paths ?? {})) {
      place.at(socket).attempt(() => knownSockets(rig, [socket]));
      const prop = await rigAt(path, place.at(socket));
      if (prop !== undefined) props.push([socket, prop]);
    }
    return Object.fromEntries(props);
  };
  const options = { ...plain, sockets: marked, attach: await propsOf(attach, scope.at("attach")) };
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

/** Reads a file that the settings name at `place`, and records a fault there if it cannot. */
async function readNamed<Result>(
  file: SourceFile,
  path: string,
  place: Scope,
  read: (named: SourceFile) => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await file.follow(path, place, [], async ({ bytes, location }) =>
      read(await openWithSidecar(bytes, location, file.session)),
    );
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

function checkClipNames(rig: RigData, settings: BakeSettings, scope: Scope): void {
  for (const key of ["clips", "loop", "once"] as const) {
    for (const [name, place] of scope.at(key).each(settings[key])) {
      place.attempt(() => knownClips(rig, [name]));
    }
  }
}

function checkNodeNames(rig: RigData, settings: BakeSettings, scope: Scope): void {
  const check = (name: unknown, kind: string, known: readonly string[], place: Scope): void =>
    void place.attempt(() => typeof name === "string" && knownNames([name], kind, known));
  const meshes = rig.meshes.map(({ name }) => name);
  check(settings.inPlace, "bone", rig.skeleton.names, scope.at("inPlace"));
  for (const [name, place] of scope.at("hide").each(settings.hide)) {
    check(name, "node", rig.skeleton.names, place);
  }
  for (const [name, place] of scope.at("hideMeshes").each(settings.hideMeshes)) {
    check(name, "mesh", meshes, place);
  }
}
