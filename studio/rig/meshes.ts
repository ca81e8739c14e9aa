// The meshes of a model, as indices into its `meshes`, and the fields of bake settings that name them.
import type { BakeSettings } from "celwork/formats";
import type { RigData } from "celwork/rig";
import { freeName } from "../state/free-name.js";
import { unlessEmpty } from "../state/unless-empty.js";
import type { Key, Piece } from "./mentions.js";

/** The meshes of each node that has some, by a name that no other here has. */
export function meshGroups({ meshes, bones }: RigData): Map<string, number[]> {
  const groups = new Map<string, number[]>();
  const names = new Map<number, string>();
  for (const [index, { bone, name }] of meshes.entries()) {
    const key = names.get(bone) ?? freeName(bones[bone]?.name || name || "mesh", [...groups.keys()]);
    names.set(bone, key);
    groups.set(key, [...(groups.get(key) ?? []), index]);
  }
  return groups;
}

function meshesNamed({ meshes }: RigData, key: Key): number[] {
  return [...meshes.keys()].filter((index) => index === key || meshes[index].name === key);
}

/** A name that a mesh's node shares with a bone means the mesh's node. */
function meshesBelow({ bones, meshes }: RigData, name: string): number[] {
  const carriers = meshes.map(({ bone }) => bone).filter((bone) => bones[bone].name === name);
  const isBelow = (start: number): boolean => {
    let bone = start;
    while (bone >= 0 && !(carriers.length > 0 ? carriers.includes(bone) : bones[bone].name === name)) {
      bone = bones[bone].parent;
    }
    return bone >= 0;
  };
  return [...meshes.keys()].filter((index) => isBelow(meshes[index].bone));
}

export function meshesIn(rig: RigData, { nodes = [], meshes = [] }: Piece): number[] {
  const below = nodes.flatMap((name) => meshesBelow(rig, name));
  return [...new Set([...below, ...meshes.flatMap((key) => meshesNamed(rig, key))])];
}

/** Their names, which outlast a new export of the model; or their indices, where a name would mean others too. */
export function meshKeys(rig: RigData, indices: readonly number[]): Key[] {
  const keys = indices.map((index) => {
    const { name } = rig.meshes[index];
    return name !== "" && meshesNamed(rig, name).every((other) => indices.includes(other)) ? name : index;
  });
  return [...new Set(keys)];
}

export function hiddenMeshes(
  rig: RigData,
  { hide, hideMeshes, only, equipment = {} }: BakeSettings,
): number[] {
  const hidden = new Set(meshesIn(rig, { nodes: hide, meshes: hideMeshes }));
  const drawn = only && [{ nodes: only }, ...Object.values(equipment)].flatMap((some) => meshesIn(rig, some));
  return [...rig.meshes.keys()].filter((index) => hidden.has(index) || drawn?.includes(index) === false);
}

/** Hides or shows some meshes, and leaves all others as they look, whichever field hides them. */
export function setHidden(
  rig: RigData,
  settings: BakeSettings,
  meshes: readonly number[],
  hides: boolean,
): BakeSettings {
  const others = hiddenMeshes(rig, settings).filter((index) => !meshes.includes(index));
  const spares = (found: number[]): boolean => hides || !found.some((index) => meshes.includes(index));
  const { hide, hideMeshes = [], only } = settings;
  const node = rig.bones[rig.meshes[meshes[0]].bone].name;
  const isLeftOut = !hides && only && !meshesIn(rig, { nodes: only }).includes(meshes[0]);
  const kept = {
    ...settings,
    hide: !hide?.length ? hide : unlessEmpty(hide.filter((name) => spares(meshesBelow(rig, name)))),
    hideMeshes: hideMeshes.filter((key) => spares(meshesNamed(rig, key))),
    only: isLeftOut ? (node === "" ? undefined : [...only, node]) : only,
  };
  const already = hiddenMeshes(rig, kept);
  const more = [...others, ...(hides ? meshes : [])].filter((index) => !already.includes(index));
  // A bake refuses equipment that has nothing left to draw.
  const pieces = Object.entries(settings.equipment ?? {}).filter(([, piece]) => {
    const own = meshesIn(rig, piece);
    const isAllHidden = own.every((index) => meshes.includes(index) || others.includes(index));
    return (
      !hides ||
      unlessEmpty(piece.attach ?? {}) ||
      !isAllHidden ||
      !own.some((index) => meshes.includes(index))
    );
  });
  return {
    ...kept,
    hideMeshes: unlessEmpty([...kept.hideMeshes, ...meshKeys(rig, more)]),
    equipment: unlessEmpty(Object.fromEntries(pieces)),
  };
}
