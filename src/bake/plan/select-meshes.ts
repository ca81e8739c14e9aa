import { refuse, whole } from "../../base/arguments.js";
import { quote } from "../../base/suggest.js";
import type { RigMesh } from "../../rig/data/meshes.js";
import type { RigData } from "../../rig/rig-data.js";
import { knownNames } from "./names.js";

/** The meshes of a list of names and indices. `option` is what the list is called. */
export function namedMeshes(
  { meshes }: RigData,
  keys: readonly (string | number)[],
  option: string,
): RigMesh[] {
  if (!Array.isArray(keys)) {
    refuse(option, "a list of names or indices", keys);
  }
  const named = knownNames(
    keys.filter((key) => typeof key !== "number"),
    "mesh",
    meshes.map(({ name }) => name),
  );
  const numbered = keys
    .filter((key) => typeof key === "number")
    .map((index) => meshes[whole(index, `an index in ${option}`, 0, meshes.length - 1)]);
  return [...meshes.filter(({ name }) => named.includes(name)), ...numbered];
}

/** The meshes that hang from some nodes. One that has none gets a warning, which says that `use` changes nothing. */
export function meshesOfNodes(
  rig: RigData,
  nodes: readonly string[],
  use: string,
  warnings: string[],
): RigMesh[] {
  return knownNames(nodes, "node", rig.skeleton.names).flatMap((name) => {
    const below = meshesBelow(rig, name);
    if (below.length === 0) {
      warnings.push(`no mesh hangs from the node ${quote(name)}, so ${use} changes nothing`);
    }
    return below;
  });
}

/** Exporters often give a mesh's node the name of a bone. The name then means the node with the mesh. */
function meshesBelow({ bones, meshes, skeleton }: RigData, name: string): RigMesh[] {
  const carriers = meshes.map(({ bone }) => bone).filter((bone) => bones[bone].name === name);
  const nodes = new Set(carriers.length > 0 ? carriers : skeleton.namesakes(name));
  for (const bone of skeleton.order) {
    if (nodes.has(bones[bone].parent)) {
      nodes.add(bone);
    }
  }
  return meshes.filter(({ bone }) => nodes.has(bone));
}
