import type { RgbaImage } from "../../base/rgba-image.js";
import type { Json } from "../../time/events.js";

// A rig as plain data. It follows glTF: y is up, rotations are quaternions `[x, y, z, w]`, and matrices have 16
// numbers in column-major order. Times are milliseconds.

export type Numbers = ArrayLike<number>;

/** A bone's name, or its index. */
export type BoneKey = string | number;

/** Either some of translation, rotation and scale, or a matrix. */
export interface Transform {
  readonly translation?: Numbers;
  readonly rotation?: Numbers;
  /** One number, or `[x, y, z]`. */
  readonly scale?: number | Numbers;
  readonly matrix?: Numbers;
}

/** A node of the hierarchy. Its transform is its rest pose, relative to its parent. */
export interface BoneSpec extends Transform {
  readonly name?: string;
  readonly parent?: BoneKey;
  /** One for each morph target of its meshes. Default 0. */
  readonly morphWeights?: Numbers;
}

export interface SkinSpec {
  readonly joints: readonly BoneKey[];
  /** 16 numbers for each joint. Default: those that leave the mesh as it is in the rest pose. */
  readonly inverseBindMatrices?: Numbers;
}

export interface TextureSpec {
  /** The image's file, or its pixels. */
  readonly image: Uint8Array | RgbaImage;
  /** Across and down. Default: both "repeat". */
  readonly wrap?: readonly ["repeat" | "clamp" | "mirror", "repeat" | "clamp" | "mirror"];
  /** Default "linear". */
  readonly filter?: "linear" | "nearest";
}

/** What a mesh looks like. Posing does not use it. */
export interface MaterialSpec {
  /** Linear red, green, blue and alpha, 0..1. */
  readonly color?: Numbers;
  readonly texture?: TextureSpec;
  readonly alphaMode?: "opaque" | "mask" | "blend";
  readonly alphaCutoff?: number;
  readonly doubleSided?: boolean;
  readonly unlit?: boolean;
}

export interface MeshSpec {
  readonly name?: string;
  /** The bone that carries it, and whose morph weights it uses. Its transform has no effect on a skinned mesh. */
  readonly bone: BoneKey;
  /** An index into the rig's skins. Without one, the mesh moves rigidly with its bone. */
  readonly skin?: number;
  /** Three numbers for each vertex. */
  readonly positions: Numbers;
  /** Default: made from the triangles. */
  readonly normals?: Numbers;
  /** Three vertices for each triangle. Default: the vertices in turn. */
  readonly indices?: Numbers;
  /** For a skinned mesh: the same number of each for every vertex. Weights are scaled to add up to 1. */
  readonly joints?: Numbers;
  readonly weights?: Numbers;
  /** Offsets that morph weights add to the positions and the normals. */
  readonly targets?: readonly { readonly positions?: Numbers; readonly normals?: Numbers }[];
  /** Two numbers for each vertex, into the material's texture. */
  readonly uvs?: Numbers;
  /** Linear red, green, blue and alpha for each vertex. */
  readonly colors?: Numbers;
  readonly material?: MaterialSpec;
}

export interface TrackSpec {
  readonly bone: BoneKey;
  /** Matrices are split into translation, rotation and scale, so that limbs keep their length. */
  readonly property: "translation" | "rotation" | "scale" | "matrix" | "morphWeights";
  /** They never fall. */
  readonly times: Numbers;
  /** Flat, or a list for each key. A cubic key has three values: the tangent in, the value, and the tangent out, in units a second. */
  readonly values: Numbers | readonly Numbers[];
  /** Default "linear", which for rotations is slerp by the shorter way. */
  readonly interpolation?: "linear" | "step" | "cubic";
}

export interface RigEventSpec {
  readonly at: number;
  readonly name: string;
  readonly userData?: Json;
}

export interface RigClipSpec {
  readonly name: string;
  readonly tracks: readonly TrackSpec[];
  /** Default: the time of its last key. */
  readonly duration?: number;
  readonly events?: readonly RigEventSpec[];
}

export interface RigSpec {
  readonly bones: readonly BoneSpec[];
  readonly skins?: readonly SkinSpec[];
  readonly meshes?: readonly MeshSpec[];
  readonly clips?: readonly RigClipSpec[];
}
