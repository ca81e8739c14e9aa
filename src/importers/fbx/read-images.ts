import type { FBXTextureRef } from "@babylonjs/loaders/FBX/interpreter/materials.js";
import { findChildByName } from "@babylonjs/loaders/FBX/types/fbxTypes.js";
import { CelworkError } from "../../base/errors.js";
import { quote } from "../../base/suggest.js";
import { imageKindOf } from "../../codecs/image-kind.js";
import { baseName, stemOf } from "../../loader/file-names.js";
import { describeNonContent, describeUnsupportedBytes } from "../../loader/unsupported.js";
import { isWebUrl } from "../../loader/uri-kind.js";
import { textOf } from "./document.js";
import type { FbxScene } from "./scene.js";

/** A path that only the artist's machine has: from a root or a drive, or above the model's folder. */
const ELSEWHERE = /^([a-z]+:|[\\/]|\.\.[\\/]\.\.)/i;

/** Finds the images of textures. A rig moves as well without one, so trouble only warns. */
export class Images {
  /** By path. Only one of the textures that share an image embeds it. */
  private readonly embedded = new Map<string, Uint8Array>();
  private readonly found = new Map<string | Uint8Array, Uint8Array | undefined>();

  constructor(private readonly scene: FbxScene) {
    for (const { node } of scene.all("Video")) {
      const content = findChildByName(node, "Content")?.properties[0]?.value;
      if (content instanceof Uint8Array && content.length > 0) {
        this.embedded.set(textOf(node, "RelativeFilename"), content).set(textOf(node, "Filename"), content);
      }
    }
    this.embedded.delete("");
  }

  async read({ relativeFileName, fileName, embeddedData }: FBXTextureRef): Promise<Uint8Array | undefined> {
    const path = [relativeFileName, fileName].find((each) => typeof each === "string" && each !== "") ?? "";
    const inside = embeddedData ?? this.embedded.get(fileName) ?? this.embedded.get(relativeFileName);
    const key = inside ?? path;
    if (!this.found.has(key) && key !== "") {
      this.found.set(key, await this.load(path, inside));
    }
    return this.found.get(key);
  }

  private async load(path: string, inside: Uint8Array | undefined): Promise<Uint8Array | undefined> {
    const { file } = this.scene;
    let bytes = inside ?? (await this.search(path));
    // Artists often keep a PNG beside a TGA or a PSD.
    if (bytes instanceof CelworkError || imageKindOf(bytes) === undefined) {
      const copy = /\.png$/i.test(path) ? bytes : await this.search(path.replace(/(\.\w+)?$/, ".png"));
      if (copy !== bytes && copy instanceof Uint8Array) {
        file.warn(`the texture ${quote(path)} cannot be loaded, so the PNG of its name was used`);
        bytes = copy;
      }
    }
    if (bytes instanceof Uint8Array && imageKindOf(bytes) !== undefined) {
      // A copy, so that the rig does not keep the whole file alive.
      return new Uint8Array(bytes);
    }
    const reason =
      bytes instanceof CelworkError
        ? bytes.faults[0].reason
        : (describeNonContent(bytes) ??
          describeUnsupportedBytes(bytes) ??
          "it is not a PNG, JPEG, WebP or BMP image; save a PNG of that name beside the model");
    file.warn(`the texture ${quote(path)} cannot be loaded: ${reason}; the model is loaded without it`);
    return undefined;
  }

  /** Tries the path, the file's name beside the model, and the folders that exporters and artists use. */
  private async search(path: string): Promise<Uint8Array | CelworkError> {
    const { file, budget } = this.scene;
    budget.spend("links", 1000);
    const name = baseName(path);
    const others = [`${stemOf(file.location)}.fbm`, "textures", "Textures", "../textures", "../Textures"].map(
      (folder) => `${folder}/${name}`,
    );
    // A server is asked for one name, so that must be the likeliest.
    const reference = isWebUrl(file.location) && ELSEWHERE.test(path) ? name : path;
    // Progress counts the file as done even if it is missing.
    return file.session.count(file.locate(reference), () =>
      file
        .follow(reference, file.scope, others, async ({ bytes }) => bytes, true)
        .catch((error: unknown) => {
          if (!(error instanceof CelworkError) || error.code === "aborted") throw error;
          return error;
        }),
    );
  }
}
