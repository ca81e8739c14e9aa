import { hasSignature } from "../../codecs/image-kind.js";
import { isObject } from "../../model/schema/parts.js";

/** A VRM avatar is a GLB. */
export type ModelFormat = "gltf" | "glb" | "fbx" | "bvh";

/** For messages. */
export const MODEL_KINDS: Readonly<Record<ModelFormat, string>> = {
  gltf: "a glTF model",
  glb: "a glTF model",
  fbx: "an FBX model",
  bvh: "a BVH motion capture",
};

export function isBinaryFbx(bytes: Uint8Array): boolean {
  return hasSignature(bytes, "Kaydara FBX Binary");
}

/** Tells a 3D file of any version by its content, without loading its reader. */
export function modelFormatOf(file: {
  readonly bytes: Uint8Array;
  readonly head: string | undefined;
  readonly json: unknown;
}): ModelFormat | undefined {
  const { bytes, head = "", json } = file;
  if (isObject(json)) {
    const hasVersion = isObject(json.asset) && "version" in json.asset;
    const hasParts = "accessors" in json || "bufferViews" in json || ("nodes" in json && "scenes" in json);
    return (hasVersion || hasParts) && !("clips" in json || "frames" in json) ? "gltf" : undefined;
  }
  if (isBinaryFbx(bytes) || /^(; FBX \d|(;.*[\r\n]\s*)*FBXHeaderExtension:)/.test(head)) {
    return "fbx";
  }
  return hasSignature(bytes, "glTF") ? "glb" : /^HIERARCHY\s+(ROOT\s|$)/i.test(head) ? "bvh" : undefined;
}
