import {
  extractMaterial,
  extractTextureRef,
  type FBXMaterialData,
  type FBXTextureRef,
} from "@babylonjs/loaders/FBX/interpreter/materials.js";
import { clamp } from "../../base/geometry.js";
import { RIG_LIMITS } from "../../rig/data/checks.js";
import type { MaterialSpec, TextureSpec } from "../../rig/data/spec.js";
import { textOf } from "./document.js";
import { Images } from "./read-images.js";
import type { FbxNode } from "./read-nodes.js";
import type { FbxObject, FbxScene } from "./scene.js";

export type TextureUse = FBXTextureRef;

/** A material, and how it lays its textures on a mesh. */
export interface Surface {
  readonly material?: MaterialSpec;
  readonly use?: TextureUse;
  readonly emissiveUse?: TextureUse;
}

const CLAMP = 1;

/** Reads each material and each image once, and only those that a mesh shows. */
export class Materials {
  private readonly images: Images;
  private readonly surfaces = new Map<string, Surface>();

  constructor(private readonly scene: FbxScene) {
    this.images = new Images(scene);
  }

  /** Gives a node's surfaces. In 6.1 a texture belongs to the node, and not to its material. */
  of({ id, node }: FbxNode): (slot: number, textureSlot: number) => Promise<Surface> {
    const [materials, textures] = [this.scene.children(id, "Material"), this.scene.children(id, "Texture")];
    const doubleSided = !/^CullingOn/.test(textOf(node, "Culling"));
    return async (slot, textureSlot) => {
      const key = [materials[slot]?.id, textures[textureSlot]?.id, doubleSided].join();
      const surface =
        this.surfaces.get(key) ?? (await this.read(materials[slot], textures[textureSlot], doubleSided));
      this.surfaces.set(key, surface);
      return surface;
    };
  }

  private async read(
    object: FbxObject | undefined,
    own: FbxObject | undefined,
    doubleSided: boolean,
  ): Promise<Surface> {
    const { map, templates } = this.scene;
    // The library would search all of the file's connections for each material.
    const given =
      object &&
      extractMaterial(
        object.node,
        object.id,
        { ...map, connections: this.scene.connectionsFrom(object.id) },
        templates,
      );
    const { baseColor, baseFactor, emissionColor, emissionFactor, opacity } = given?.model.pbr ?? {};
    const use = baseColor?.texture ?? (own && extractTextureRef(own.id, own.node, undefined, map));
    const texture = use && (await this.texture(use));
    const strength = amount(emissionFactor?.value?.[0], 1, RIG_LIMITS.magnitude ** 0.5);
    const emissiveUse = strength > 0 ? emissionColor?.texture : undefined;
    const emissiveTexture = emissiveUse && (await this.texture(emissiveUse));
    // A texture takes the place of its colour, which is then whatever it was before.
    const factor = baseColor?.value ? amount(baseFactor?.value?.[0], 1) : 1;
    const color = [0, 1, 2].map((part) => (texture ? 1 : amount(baseColor?.value?.[part], 1) * factor));
    const emissive = [0, 1, 2].map(
      (part) =>
        (emissiveUse ? Number(!!emissiveTexture) : amount(emissionColor?.value?.[part], 0)) * strength,
    );
    const { transparencyColor, transparencyFactor } = given?.model.fbx ?? {};
    const hasCutouts = [opacity, transparencyColor, transparencyFactor].some((input) => input?.texture);
    const alpha = given && !hasCutouts ? alphaOf(given) : 1;
    const material: MaterialSpec = {
      color: [...color, alpha],
      texture,
      ...(emissive.some(Boolean) && { emissive, emissiveTexture }),
      alphaMode: alpha < 1 ? "blend" : hasCutouts ? "mask" : "opaque",
      doubleSided,
    };
    return { material, use, emissiveUse: emissiveTexture && emissiveUse };
  }

  private async texture(use: TextureUse): Promise<TextureSpec | undefined> {
    const image = await this.images.read(use);
    const wrapOf = (mode: number | undefined): "clamp" | "repeat" => (mode === CLAMP ? "clamp" : "repeat");
    return image && { image, wrap: [wrapOf(use.wrapU), wrapOf(use.wrapV)] };
  }
}

function amount(value: number | undefined, usual: number, most = 1): number {
  return value === undefined || Number.isNaN(value) ? usual : clamp(value, 0, most);
}

/** Exporters disagree on which way transparency counts, so a material that comes out invisible is taken as solid. */
function alphaOf({ properties, model }: FBXMaterialData): number {
  const [red = 0, green = 0, blue = 0] = model.fbx.transparencyColor?.value ?? [];
  const transparency = ((properties.transparencyFactor ?? 0) * (red + green + blue)) / 3;
  return amount(properties.opacity ?? model.pbr.opacity?.value?.[0] ?? 1 - transparency, 1) || 1;
}

/** Scales, turns and moves UVs as a texture says, in place. FBX counts v from the bottom, and a rig from the top. */
export function transformUvs(uvs: Float32Array, use: TextureUse | undefined): Float32Array {
  const {
    uvTranslation: [left, bottom] = [0, 0],
    uvScaling: [width, height] = [1, 1],
    uvRotation = 0,
  } = use ?? {};
  const [cos, sin] = [Math.cos((uvRotation * Math.PI) / 180), Math.sin((uvRotation * Math.PI) / 180)];
  for (let at = 0; at < uvs.length; at += 2) {
    const u = uvs[at] * (width || 1);
    const v = uvs[at + 1] * (height || 1);
    uvs[at] = left + cos * u - sin * v;
    uvs[at + 1] = 1 - (bottom + sin * u + cos * v);
  }
  return uvs;
}
