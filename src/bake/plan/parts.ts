import { CelworkError, plural } from "../../base/errors.js";
import { checkPixelLimit } from "../../base/limits.js";
import type { RgbaImage } from "../../base/rgba-image.js";
import { quote } from "../../base/suggest.js";
import type { RigMesh } from "../../rig/data/meshes.js";
import type { TextureSpec } from "../../rig/data/spec.js";
import type { BakeHost } from "../host.js";
import { BAKE_LIMITS } from "../limits.js";
import type { DecodedTexture, Part } from "../raster/scene.js";

export function checkTriangles(meshes: readonly RigMesh[]): void {
  const count = meshes.reduce((sum, mesh) => sum + mesh.indices.length / 3, 0);
  if (count > BAKE_LIMITS.triangles) {
    const limit = BAKE_LIMITS.triangles.toLocaleString("en");
    const reason = `the model has ${plural(count, "triangle")}, and the limit is ${limit}; simplify it, or hide some nodes`;
    throw new CelworkError("limit-exceeded", reason);
  }
}

/** The meshes as a rasteriser takes them, with each texture decoded once. */
export async function partsOf(
  meshes: readonly (Pick<Part, "node" | "layer"> & { readonly mesh: RigMesh })[],
  host: Pick<BakeHost, "decodeImage">,
): Promise<Part[]> {
  const images = new Map<Uint8Array, RgbaImage>();
  let pixels = 0;
  const admit = (width: number, height: number): void => {
    checkPixelLimit("it", width, height);
    pixels += width * height;
    checkRasterBytes(pixels * 4);
  };
  const decode = async (mesh: string, texture?: TextureSpec): Promise<DecodedTexture | undefined> => {
    if (!(texture?.image instanceof Uint8Array)) {
      return texture && { ...texture, image: texture.image };
    }
    try {
      const image = images.get(texture.image) ?? (await host.decodeImage(texture.image, admit));
      images.set(texture.image, image);
      return { ...texture, image };
    } catch (cause) {
      const place = `the texture of the mesh ${quote(mesh)}`;
      throw cause instanceof CelworkError
        ? new CelworkError(cause.code, cause.message, { place, cause })
        : cause;
    }
  };
  const parts: Part[] = [];
  for (const { mesh, node, layer } of meshes) {
    const { name, positions, indices, uvs, emissiveUvs, colors, isFlat, material } = mesh;
    const texture = await decode(name, material?.texture);
    const emissiveTexture = await decode(name, material?.unlit ? undefined : material?.emissiveTexture);
    const shape = { vertexCount: positions.length / 3, indices, uvs, emissiveUvs, colors, isFlat };
    parts.push({ ...material, ...shape, texture, emissiveTexture, node, layer });
  }
  return parts;
}

export function checkRasterBytes(bytes: number): void {
  if (bytes > BAKE_LIMITS.rasterBytes) {
    const reason = `drawing the model needs more than the limit of ${BAKE_LIMITS.rasterBytes / 2 ** 20} MB`;
    throw new CelworkError("limit-exceeded", `${reason}; make its textures smaller, or hide some nodes`);
  }
}
