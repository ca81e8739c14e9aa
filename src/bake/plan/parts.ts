import { CelworkError, plural } from "../../base/errors.js";
import { checkPixelLimit } from "../../base/limits.js";
import type { RgbaImage } from "../../base/rgba-image.js";
import { quote } from "../../base/suggest.js";
import type { RigMesh } from "../../rig/data/meshes.js";
import type { BakeHost } from "../host.js";
import { BAKE_LIMITS } from "../limits.js";
import type { Part } from "../raster/scene.js";

export function checkTriangles(meshes: readonly RigMesh[]): void {
  const count = meshes.reduce((sum, mesh) => sum + mesh.indices.length / 3, 0);
  if (count > BAKE_LIMITS.triangles) {
    const limit = BAKE_LIMITS.triangles.toLocaleString("en");
    const reason = `the model has ${plural(count, "triangle")}, and the limit is ${limit}; simplify it, or hide some nodes`;
    throw new CelworkError("limit-exceeded", reason);
  }
}

/** The meshes as a painter takes them, with each texture decoded once. */
export async function partsOf(
  meshes: readonly RigMesh[],
  host: Pick<BakeHost, "decodeImage">,
): Promise<Part[]> {
  const images = new Map<Uint8Array, RgbaImage>();
  let pixels = 0;
  const admit = (width: number, height: number): void => {
    checkPixelLimit("it", width, height);
    pixels += width * height;
    checkPainterBytes(pixels * 4);
  };
  const decode = async (bytes: Uint8Array, mesh: string): Promise<RgbaImage> => {
    try {
      const image = images.get(bytes) ?? (await host.decodeImage(bytes, admit));
      images.set(bytes, image);
      return image;
    } catch (cause) {
      const place = `the texture of the mesh ${quote(mesh)}`;
      throw cause instanceof CelworkError
        ? new CelworkError(cause.code, cause.message, { place, cause })
        : cause;
    }
  };
  const parts: Part[] = [];
  for (const { name, positions, indices, uvs, colors, isFlat, material } of meshes) {
    const given = material?.texture;
    const image = given?.image instanceof Uint8Array ? await decode(given.image, name) : given?.image;
    const texture = image && { ...given, image };
    parts.push({ ...material, vertexCount: positions.length / 3, indices, uvs, colors, isFlat, texture });
  }
  return parts;
}

export function checkPainterBytes(bytes: number): void {
  if (bytes > BAKE_LIMITS.painterBytes) {
    const reason = `drawing the model needs more than the limit of ${BAKE_LIMITS.painterBytes / 2 ** 20} MB`;
    throw new CelworkError("limit-exceeded", `${reason}; make its textures smaller, or hide some nodes`);
  }
}
