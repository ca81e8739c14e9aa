import { quote } from "../../base/suggest.js";
import type { Scope } from "../../model/scope.js";
import type { Gltf } from "./schema.js";

/** Extensions that are read, or that change nothing that a rig holds. */
const KNOWN_EXTENSION =
  /^(VRM|VRMC_\w+|KHR_(draco_mesh_compression|mesh_quantization|meshopt_compression|animation_pointer|lights_punctual|xmp|xmp_json_ld|texture_transform|texture_basisu|materials_\w+)|EXT_(mesh_gpu_instancing|meshopt_compression|texture_webp|texture_avif|lights_\w+))$/;

export function checkExtensions({ extensionsUsed, extensionsRequired }: Gltf, root: Scope): void {
  for (const [name, place] of root.at("extensionsRequired").each(extensionsRequired)) {
    if (!KNOWN_EXTENSION.test(name)) {
      const reason = `the file needs the extension ${quote(name)}, which Celwork does not read; export it without`;
      place.fault(reason, "unsupported-format");
    }
  }
  for (const [name, place] of root.at("extensionsUsed").each(extensionsUsed)) {
    if (!KNOWN_EXTENSION.test(name)) {
      place.warn(`the extension ${quote(name)} is not read, and what it adds is left out`);
    }
  }
}

/** The parent of each node, or -1. A second parent is a fault. The rig itself finds a cycle. */
export function findParents({ nodes }: Gltf, root: Scope): number[] {
  const parents = nodes.map(() => -1);
  for (const [parent, { children }] of nodes.entries()) {
    for (const [at, child] of children.entries()) {
      if (parents[child] >= 0 && parents[child] !== parent) {
        const reason = `nodes[${child}] is already a child of nodes[${parents[child]}]; a node has one parent, and a hierarchy no cycle`;
        root.at("nodes", parent, "children", at).fault(reason);
      } else {
        parents[child] = parent;
      }
    }
  }
  return parents;
}

/** The nodes of the default scene, or else of the first. A file with no scene shows all. */
export function findShownNodes({ nodes, scenes, scene = 0 }: Gltf): ReadonlySet<number> {
  const shown = new Set(scenes[scene]?.nodes ?? nodes.keys());
  for (const node of shown) {
    for (const child of nodes[node].children) {
      shown.add(child);
    }
  }
  return shown;
}
