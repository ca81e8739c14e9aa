import { eulerToQuat } from "@babylonjs/loaders/FBX/interpreter/animationCurve.js";
import { type FBXNode, findChildByName, findChildrenByName } from "@babylonjs/loaders/FBX/types/fbxTypes.js";
import { mat4 } from "gl-matrix";
import type { MeshSpec } from "../../rig/data/spec.js";
import { compose, inverseOf, product } from "../../rig/data/transforms.js";
import { textOf } from "./document.js";
import { type Layer, Polygons, readLayer } from "./polygons.js";
import { type Materials, type Surface, type TextureUse, transformUvs } from "./read-materials.js";
import { type MorphChannel, offsetsOf } from "./read-morphs.js";
import { type FbxNode, placeOf } from "./read-nodes.js";
import type { Skins } from "./read-skins.js";
import type { FbxObject, FbxScene } from "./scene.js";
import { matrixOfSpace } from "./spaces.js";
import { gather, normalizeAll, transformAll, Welder } from "./weld.js";

export interface MeshContext {
  readonly scene: FbxScene;
  readonly skins: Skins;
  readonly materials: Materials;
}

/** A node's geometry, as one mesh for each of its materials. */
export async function readMeshes(
  node: FbxNode,
  geometry: FbxObject,
  channels: readonly MorphChannel[],
  { scene, skins, materials }: MeshContext,
): Promise<MeshSpec[]> {
  const polygons = new Polygons(geometry.node, scene.budget);
  const { pointCount } = polygons;
  const binding = skins.bind(node, geometry.id, pointCount);
  const matrix = product(binding?.toWorld ?? matrixOfSpace(node.space), geometricMatrixOf(node));
  const normalMatrix = normalMatrixOf(matrix);
  const element = (name: string): FBXNode | undefined =>
    findChildByName(geometry.node, `LayerElement${name}`);
  const normals = readLayer(element("Normal"), ["Normals", "NormalsIndex"], 3, polygons);
  const colors = readLayer(element("Color"), ["Colors", "ColorIndex"], 4, polygons);
  const uvsFor = uvReaderOf(geometry.node, polygons);
  const shapes = channels
    .flatMap((channel) => channel.shapes)
    .map((shape) =>
      (["Vertices", "Normals"] as const).map((field) => offsetsOf(shape, field, pointCount, scene)),
    );
  const surfaceOf = materials.of(node);
  const welder = new Welder(polygons);

  const meshes: MeshSpec[] = [];
  for (const { slot, textureSlot, triangles } of partsOf(node, geometry.node, polygons, scene)) {
    const surface: Surface = await surfaceOf(slot, textureSlot);
    const [uvs, emissiveUvs] = [uvsFor(surface.use), surface.emissiveUse && uvsFor(surface.emissiveUse)];
    if (mat4.determinant(matrix) < 0) {
      triangles.reverse();
    }
    const layers = [normals, uvs, emissiveUvs, colors].filter((layer) => layer !== undefined);
    const { indices, corners, points } = welder.weld(triangles, layers);
    const valuesOf = ({ values, width, offsets }: Layer): Float32Array =>
      gather(values, width, corners, offsets);
    const moved = (offsets: Float32Array | undefined, by: readonly number[]): Float32Array | undefined => {
      scene.budget.spend("meshNumbers", offsets ? points.length * 3 + 32 : 32);
      const gathered = offsets && gather(offsets, 3, points);
      return gathered?.some(Boolean) ? transformAll(gathered, by, 0) : undefined;
    };
    scene.budget.spend("meshNumbers", 2048 + points.length * (binding?.width ?? 0) * 2);
    meshes.push({
      bone: node.index,
      indices,
      positions: transformAll(gather(polygons.points, 3, points), matrix, 1),
      normals: normals && normalizeAll(transformAll(valuesOf(normals), normalMatrix, 0)),
      uvs: uvs && transformUvs(valuesOf(uvs), surface.use),
      emissiveUvs: emissiveUvs && transformUvs(valuesOf(emissiveUvs), surface.emissiveUse),
      colors: colors && valuesOf(colors),
      targets: shapes.map(([ofPoints, ofNormals]) => ({
        positions: moved(ofPoints, matrix),
        normals: normals && moved(ofNormals, normalMatrix),
      })),
      material: surface.material,
      ...(binding && {
        skin: binding.skin,
        joints: gather(binding.joints, binding.width, points),
        weights: gather(binding.weights, binding.width, points),
      }),
    });
  }
  return meshes;
}

/** Moves a node's geometry, and not its children. */
function geometricMatrixOf({ transform }: FbxNode): number[] {
  const { geometricTranslation: translation, geometricRotation, geometricScaling: scale } = transform;
  return compose({ translation, rotation: eulerToQuat(geometricRotation, 0), scale });
}

/** Keeps a normal's length where the scale is uniform, as the offsets of morph targets need. */
function normalMatrixOf(matrix: readonly number[]): number[] {
  const size = Math.cbrt(Math.abs(mat4.determinant(matrix))) || 1;
  const inverse = inverseOf(matrix);
  return inverse.map((_, at) => inverse[(at % 4) * 4 + (at >> 2)] * size);
}

/** A texture names its set of UVs. The first set serves where it names none, or a missing one. */
function uvReaderOf(geometry: FBXNode, polygons: Polygons): (use?: TextureUse) => Layer | undefined {
  const sets = findChildrenByName(geometry, "LayerElementUV").slice(0, 16);
  const layers = new Map<FBXNode, Layer | undefined>();
  return (use) => {
    const set = sets.find((each) => textOf(each, "Name") === use?.uvSetName) ?? sets[0];
    layers.set(set, layers.get(set) ?? readLayer(set, ["UV", "UVIndex"], 2, polygons));
    return layers.get(set);
  };
}

interface Part {
  /** An index into the node's materials. */
  readonly slot: number;
  /** In 6.1, an index into the node's textures. */
  readonly textureSlot: number;
  /** Three corners for each. */
  readonly triangles: number[];
}

function partsOf(node: FbxNode, geometry: FBXNode, polygons: Polygons, scene: FbxScene): Iterable<Part> {
  const slots = readLayer(findChildByName(geometry, "LayerElementMaterial"), ["Materials"], 1, polygons);
  const textures = readLayer(findChildByName(geometry, "LayerElementTexture"), ["TextureId"], 1, polygons);
  const [slotCount, textureCount] = ["Material", "Texture"].map(
    (type) => scene.children(node.id, type).length,
  );
  const indexAt = (layer: Layer | undefined, corner: number, count: number, stray: number): number => {
    const index = layer === undefined ? 0 : layer.values[layer.offsets[corner]];
    return index >= 0 && index < count ? Math.floor(index) : stray;
  };
  const parts = new Map<number, Part>();
  let isWhole = true;
  for (let polygon = 0; polygon < polygons.starts.length - 1; polygon++) {
    const slot = indexAt(slots, polygons.starts[polygon], slotCount, 0);
    const textureSlot = indexAt(textures, polygons.starts[polygon], textureCount, -1);
    const key = (textureSlot + 1) * slotCount + slot + textureSlot;
    let part = parts.get(key);
    if (part === undefined) {
      scene.budget.spend("meshNumbers", 64);
      part = { slot, textureSlot, triangles: [] };
      parts.set(key, part);
    }
    isWhole = polygons.triangulate(polygon, part.triangles) && isWhole;
  }
  if (!isWhole) {
    scene.file.warn(`${placeOf(node.name)}: polygons name vertices that the mesh lacks, and are left out`);
  }
  return [...parts.values()].filter(({ triangles }) => triangles.length > 0);
}
