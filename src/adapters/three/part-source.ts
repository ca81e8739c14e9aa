import type { Material, Mesh, Object3D } from "three";
import { CelworkError } from "../../base/errors.js";
import { quote } from "../../base/suggest.js";
import type { Binding } from "./binding.js";
import { JointBoxes } from "./joint-boxes.js";
import { layoutOf, type MeshLayout } from "./mesh-layout.js";
import { influenceAttributes, isInstanced, isMesh, isSkinned, nameOf } from "./model.js";

/** Each takes two of the sixteen attributes that a vertex may have. */
const MOST_SETS = 4;

/** One of a model's meshes, with what a crowd must know of it. */
export interface PartSource {
  readonly mesh: Mesh;
  readonly isVisible: boolean;
  readonly layout: MeshLayout;
  /** The names of its attributes for joints and weights. A rigid mesh has none. */
  readonly pairs: readonly string[][];
  readonly boxes: JointBoxes;
}

/** Throws if the model has no mesh, or one that a crowd cannot draw. */
export function findPartSources(binding: Binding): PartSource[] {
  const sources: PartSource[] = [];
  const visit = (mesh: Object3D, isVisible: boolean): void => {
    if (isMesh(mesh)) {
      const layout = layoutOf(mesh, binding);
      const pairs = isSkinned(mesh) ? influenceAttributes(mesh.geometry) : [];
      checkSupport(mesh, [mesh.material].flat(), pairs.length);
      sources.push({ mesh, isVisible, layout, pairs, boxes: new JointBoxes(mesh.geometry, pairs) });
    }
    for (const child of mesh.children) {
      visit(child, isVisible && child.visible);
    }
  };
  visit(binding.scene, true);
  if (sources.length === 0) {
    throw new CelworkError("invalid-argument", "the model has no mesh to draw; pass one that has");
  }
  return sources;
}

function checkSupport(mesh: Mesh, materials: readonly Material[], sets: number): void {
  const place = `the mesh ${quote(nameOf(mesh))}`;
  if (materials.some((material) => "isShaderMaterial" in material || "isNodeMaterial" in material)) {
    const reason = `${place} has a shader or node material; use a built-in one, with onBeforeCompile if need be`;
    throw new CelworkError("invalid-argument", reason);
  }
  if (isInstanced(mesh) || "isBatchedMesh" in mesh) {
    const reason = `${place} is instanced already; use plain meshes in the model`;
    throw new CelworkError("invalid-argument", reason);
  }
  if (sets > MOST_SETS) {
    const reason = `${place} has more than ${MOST_SETS * 4} influences for each vertex; export it with fewer`;
    throw new CelworkError("limit-exceeded", reason);
  }
}
