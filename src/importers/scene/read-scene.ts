import { CelworkError, type Fault } from "../../base/errors.js";
import { quote, suggest } from "../../base/suggest.js";
import { loadAll } from "../../loader/load-session.js";
import { openWithSidecar } from "../../loader/open-source.js";
import type { SourceFile } from "../../loader/source-file.js";
import { XmlReader } from "../../loader/xml-reader.js";
import type { AnimationData } from "../../model/animation-data.js";
import type { Scope } from "../../model/scope.js";
import { importFile } from "../load-animation.js";
import { type EntityEntry, type EntityFields, isScene, readEntities } from "./read-entities.js";

export interface SceneMember {
  readonly fields: EntityFields;
  readonly look: AnimationData;
  /** Where the look came from. */
  readonly file: string;
}

/** A scene file with its looks loaded: all that an edge needs to build a stage. */
export interface SceneContents {
  readonly location: string;
  readonly width: number | undefined;
  readonly height: number | undefined;
  readonly members: readonly SceneMember[];
  readonly warnings: readonly string[];
}

/** A file that entities name. It has data, or faults of its own, or is itself a scene. */
interface Look {
  readonly location: string;
  readonly data?: AnimationData;
  readonly faults?: readonly Fault[];
}

export async function readScene(file: SourceFile): Promise<SceneContents> {
  if (file.xml === undefined || !isScene(file.xml)) {
    const reason =
      'this is not a scene, which is XML whose entities have file="…"; open an animation with load';
    throw new CelworkError("unsupported-format", reason);
  }
  if (file.sidecar !== undefined) {
    file.warn("a scene takes no sidecar, so its own is not applied; give each look one");
  }
  const reader = new XmlReader(file);
  const { width, height, entries } = readEntities(file.xml, reader);
  const loading = new Map<string, Promise<Look>>();
  const looks = await loadAll(entries, async ({ element, file: reference }) =>
    reference === undefined ? undefined : findLook(file, reference, reader.at(element, "file"), loading),
  );
  const members = entries.flatMap((entry, index): SceneMember[] => {
    const { data, location = "" } = looks[index] ?? {};
    return data === undefined ? [] : [{ fields: fieldsFor(entry, data, reader), look: data, file: location }];
  });
  const distinct = [...new Set(looks)].filter((look) => look !== undefined);
  reader.finish(distinct.flatMap((look) => look.faults ?? []));
  const ofLooks = distinct.flatMap(({ location, data }) =>
    (data?.warnings ?? []).map((warning) => `${location}: ${warning}`),
  );
  return { location: file.location, width, height, members, warnings: [...file.scope.warnings, ...ofLooks] };
}

/** Records a fault at `place` if there is no such look. `loading` has those begun so far, by location. */
async function findLook(
  scene: SourceFile,
  reference: string,
  place: Scope,
  loading: Map<string, Promise<Look>>,
): Promise<Look | undefined> {
  try {
    const look = await scene.follow(reference, place, [], ({ bytes, location }) => {
      const begun = loading.get(location) ?? importLook(bytes, location, scene);
      loading.set(location, begun);
      return begun;
    });
    if (look.data === undefined && look.faults === undefined) {
      place.fault(`${quote(reference)} is a scene, which cannot be a look; name an action sheet or an image`);
    }
    return look;
  } catch (error) {
    const [{ reason, code }] = faultsOf(error);
    return place.fault(`the look ${quote(reference)} cannot be loaded: ${reason}`, code);
  }
}

async function importLook(bytes: Uint8Array, location: string, scene: SourceFile): Promise<Look> {
  try {
    const file = await openWithSidecar(bytes, location, scene.session);
    return { location, data: isScene(file.xml) ? undefined : await importFile(file) };
  } catch (error) {
    return { location, faults: faultsOf(error).map((fault) => ({ ...fault, file: fault.file ?? location })) };
  }
}

/** Throws again what is no fault of the input. */
function faultsOf(error: unknown): readonly Fault[] {
  if (!(error instanceof CelworkError) || error.code === "aborted") {
    throw error;
  }
  return error.faults;
}

/** An action that the look lacks is left out, with a warning. */
function fieldsFor({ element, fields }: EntityEntry, look: AnimationData, reader: XmlReader): EntityFields {
  const { action } = fields;
  const { index } = look.resolved;
  if (action === undefined || action === "default" || index.has(action)) {
    return fields;
  }
  const reason = `its look has no action ${quote(action)}, so the default one plays`;
  reader.at(element, "actionid").warn(`${reason}; ${suggest(action, index.keys())}`);
  return { ...fields, action: undefined };
}
