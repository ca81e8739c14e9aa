import type { SourceFile } from "../../loader/source-file.js";
import { isObject } from "../../model/schema/parts.js";

export function isDragonBones({ json }: SourceFile): boolean {
  return isObject(json) && "armature" in json;
}

export function isDragonBonesAtlas({ json }: SourceFile): boolean {
  return isObject(json) && "SubTexture" in json;
}
