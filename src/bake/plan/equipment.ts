import { flag, knownOptions, refuse } from "../../base/arguments.js";
import { CelworkError } from "../../base/errors.js";
import { quote } from "../../base/suggest.js";
import { isObject } from "../../model/schema/parts.js";
import type { RigMesh } from "../../rig/data/meshes.js";
import type { RigData } from "../../rig/rig-data.js";
import { BAKE_LIMITS } from "../limits.js";
import type { BakeSheetOptions, EquipmentOptions, ModelOptions } from "../options.js";
import { BODY } from "../raster/scene.js";
import { meshesOfNodes, namedMeshes } from "./select-meshes.js";

export const [BODY_LAYER, SHADOW_LAYER] = ["body", "shadow"];

/** A piece of equipment, checked. */
export interface Piece extends Required<Pick<EquipmentOptions, "attach" | "visible">> {
  readonly name: string;
  /** Of the model itself. */
  readonly meshes: ReadonlySet<RigMesh>;
}

export function readEquipment(
  rig: RigData,
  { equipment = {} }: BakeSheetOptions,
  warnings: string[],
): Piece[] {
  if (!isObject(equipment)) {
    refuse("equipment", "an object with the options of each piece", equipment);
  }
  if (Object.keys(equipment).length > BAKE_LIMITS.equipment) {
    const reason = `a bake may have at most ${BAKE_LIMITS.equipment} pieces of equipment`;
    throw new CelworkError("limit-exceeded", reason);
  }
  return Object.entries(equipment).map(([name, options]): Piece => {
    checkPieceName(name);
    if (!isObject(options)) {
      refuse(`the equipment ${quote(name)}`, "an object with nodes, meshes or attach", options);
    }
    knownOptions(options, ["nodes", "meshes", "attach", "visible"]);
    const { nodes = [], meshes = [], attach = {}, visible = true }: EquipmentOptions = options;
    const own = [
      ...meshesOfNodes(rig, nodes, `making it part of ${quote(name)}`, warnings),
      ...namedMeshes(rig, meshes, "meshes"),
    ];
    return { name, attach, visible: flag(visible, "visible"), meshes: new Set(own) };
  });
}

/** A layer's name has no "/", and the further layers of a piece are numbered after a "#". */
export function checkPieceName(name: string): void {
  if (!/^[^/#]+$/.test(name) || [BODY_LAYER, SHADOW_LAYER].includes(name)) {
    const expected = `a name without "/" or "#", other than "${BODY_LAYER}" and "${SHADOW_LAYER}"`;
    refuse("the name of a piece of equipment", expected, name);
  }
}

/** The layer of each of the model's meshes that is drawn. Where one piece lies within another, the smaller has it. */
export function layersOfMeshes(
  rig: RigData,
  { hide = [], hideMeshes = [], only }: ModelOptions,
  pieces: readonly Piece[],
  warnings: string[],
): Map<RigMesh, number> {
  const body = only === undefined ? rig.meshes : meshesOfNodes(rig, only, "naming it in only", warnings);
  const layers = new Map(body.map((mesh) => [mesh, BODY]));
  const largestFirst = [...pieces.entries()].sort(
    ([, first], [, second]) => second.meshes.size - first.meshes.size,
  );
  for (const [layer, { meshes }] of largestFirst) {
    for (const mesh of meshes) layers.set(mesh, layer);
  }
  for (const mesh of [
    ...namedMeshes(rig, hideMeshes, "hideMeshes"),
    ...meshesOfNodes(rig, hide, "hiding it", warnings),
  ]) {
    layers.delete(mesh);
  }
  return layers;
}
