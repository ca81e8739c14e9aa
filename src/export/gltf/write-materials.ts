import { CelworkError } from "../../base/errors.js";
import { clamp } from "../../base/geometry.js";
import { checkPixelLimit } from "../../base/limits.js";
import type { RgbaImage } from "../../base/rgba-image.js";
import { decodeBmp } from "../../codecs/bmp/decode-bmp.js";
import { decodeFirstFrame } from "../../codecs/gif/decode-gif.js";
import { imageKindOf } from "../../codecs/image-kind.js";
import { encodePng } from "../../codecs/png/encode-png.js";
import type { RigMesh } from "../../rig/data/meshes.js";
import type { TextureSpec } from "../../rig/data/spec.js";
import type { GlbBuilder } from "./glb-builder.js";

const WRAPS = { repeat: 10497, clamp: 33071, mirror: 33648 };
const FILTERS = {
  nearest: { magFilter: 9728, minFilter: 9728 },
  linear: { magFilter: 9729, minFilter: 9987 },
};

/** Writes each material, texture and image once. */
export class MaterialWriter {
  private readonly images = new Map<TextureSpec["image"], { source: number; isWebp: boolean }>();

  constructor(private readonly builder: GlbBuilder) {}

  /** A texture is left out if the mesh has nothing to lay it out by. */
  async write({ material = {}, uvs, emissiveUvs }: RigMesh): Promise<number> {
    const { color = [1, 1, 1, 1], emissive = [0, 0, 0], alphaMode = "opaque", alphaCutoff = 0.5 } = material;
    const strength = Math.max(...Array.from(emissive), 1);
    const extensions = {
      ...(material.unlit && { KHR_materials_unlit: {} }),
      ...(strength > 1 &&
        !material.unlit && { KHR_materials_emissive_strength: { emissiveStrength: strength } }),
    };
    for (const name of Object.keys(extensions)) this.builder.extensions.set(name, false);
    return this.builder.share("materials", {
      pbrMetallicRoughness: {
        baseColorFactor: Array.from(color, (part) => clamp(part, 0, 1)),
        baseColorTexture: uvs && (await this.textureUse(material.texture, 0)),
        // glTF's default is metal, which is black in most scenes.
        metallicFactor: 0,
      },
      emissiveFactor: Array.from(emissive, (part) => Math.max(part / strength, 0)),
      emissiveTexture:
        (emissiveUvs ?? uvs) && (await this.textureUse(material.emissiveTexture, uvs && emissiveUvs ? 1 : 0)),
      alphaMode: alphaMode.toUpperCase(),
      alphaCutoff: alphaMode === "mask" ? Math.max(alphaCutoff, 0) : undefined,
      doubleSided: Boolean(material.doubleSided),
      extensions: Object.keys(extensions).length > 0 ? extensions : undefined,
    });
  }

  private async textureUse(texture: TextureSpec | undefined, texCoord: number): Promise<object | undefined> {
    if (texture === undefined) {
      return undefined;
    }
    const { image, wrap: [across = "repeat", down = "repeat"] = [], filter = "linear" } = texture;
    const { source, isWebp } = this.images.get(image) ?? (await this.addImage(image));
    this.images.set(image, { source, isWebp });
    const sampler = this.builder.share("samplers", {
      ...FILTERS[filter],
      wrapS: WRAPS[across],
      wrapT: WRAPS[down],
    });
    const entry = isWebp ? { sampler, extensions: { EXT_texture_webp: { source } } } : { sampler, source };
    return { index: this.builder.share("textures", entry), texCoord };
  }

  /** A PNG, a JPEG or a WebP is kept as it is, and any other image becomes a PNG. */
  private async addImage(image: TextureSpec["image"]): Promise<{ source: number; isWebp: boolean }> {
    const kind = image instanceof Uint8Array ? imageKindOf(image) : undefined;
    const isKept = image instanceof Uint8Array && (kind === "png" || kind === "jpeg" || kind === "webp");
    const bufferView = this.builder.addView(isKept ? image : await encodePng(pixelsOf(image)));
    if (kind === "webp") {
      this.builder.extensions.set("EXT_texture_webp", true);
    }
    const source = this.builder.add("images", { bufferView, mimeType: `image/${isKept ? kind : "png"}` });
    return { source, isWebp: kind === "webp" };
  }
}

function pixelsOf(image: TextureSpec["image"]): RgbaImage {
  if (!(image instanceof Uint8Array)) {
    return image;
  }
  const kind = imageKindOf(image);
  if (kind === undefined) {
    throw new CelworkError("unsupported-format", "a texture is not a PNG, JPEG, WebP, GIF or BMP image");
  }
  return (kind === "bmp" ? decodeBmp : decodeFirstFrame)(image, (width, height) =>
    checkPixelLimit("a texture", width, height),
  );
}
