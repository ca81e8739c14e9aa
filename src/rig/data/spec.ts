import type { RgbaImage } from "../../base/rgba-image.js";
import type { Json } from "../../time/events.js";

/** An array or a typed array. */
export type Numbers = ArrayLike<number>;

/** A bone's name, or its index. */
export type BoneKey = string | number;

/** Either some of translation, rotation and scale, or a matrix. */
export interface RigTransform {
  /** `[x, y, z]`. Default: none. */
  readonly translation?: Numbers;
  /** A quaternion, `[x, y, z, w]`. Default: none. */
  readonly rotation?: Numbers;
  /** One number, or `[x, y, z]`. Default 1. */
  readonly scale?: number | Numbers;
  /** 16 numbers in column-major order, with the translation at 12 to 14. */
  readonly matrix?: Numbers;
}

/** A node of the hierarchy. Its transform is its rest pose, relative to its parent. */
export interface BoneSpec extends RigTransform {
  /** Default: none. Where a joint and another node share a name, the name means the joint. */
  readonly name?: string;
  /** Default: none, which makes it a root. */
  readonly parent?: BoneKey;
  /** One for each morph target of its meshes. Default 0. */
  readonly morphWeights?: Numbers;
}

/** The bones that some skinned meshes follow. */
export interface SkinSpec {
  /** The bones that a mesh's `joints` count. */
  readonly joints: readonly BoneKey[];
  /** 16 numbers for each joint. Default: those that leave the mesh as it is in the rest pose. */
  readonly inverseBindMatrices?: Numbers;
}

/** An image that multiplies a colour. */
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
  /** Linear red, green, blue and alpha, 0..1. Default: white. */
  readonly color?: Numbers;
  /** Multiplies `color`. Default: none. */
  readonly texture?: TextureSpec;
  /** The light that it gives off: linear red, green and blue, which may pass 1. Default: none. */
  readonly emissive?: Numbers;
  /** Multiplies `emissive`. */
  readonly emissiveTexture?: TextureSpec;
  /** "mask" leaves out what is fainter than `alphaCutoff`, and "blend" is translucent. Default "opaque". */
  readonly alphaMode?: "opaque" | "mask" | "blend";
  /** 0..1. Default 0.5. */
  readonly alphaCutoff?: number;
  /** Also draws the backs of triangles. Default false. */
  readonly doubleSided?: boolean;
  /** Shows the base colour alone, whatever the light. Default false. */
  readonly unlit?: boolean;
}

/** Triangles of one material. */
export interface MeshSpec {
  /** Default: its bone's. */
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
  /** For a skinned mesh: indices into its skin's `joints`, as many for one vertex as for the next, and up to 32. */
  readonly joints?: Numbers;
  /** One for each of `joints`. Those of a vertex are scaled to add up to 1. */
  readonly weights?: Numbers;
  /** Offsets that morph weights add to the positions and the normals. */
  readonly targets?: readonly { readonly positions?: Numbers; readonly normals?: Numbers }[];
  /** Two numbers for each vertex, into the material's texture. */
  readonly uvs?: Numbers;
  /** The same, into its emissive texture. Default: `uvs`. */
  readonly emissiveUvs?: Numbers;
  /** Linear red, green, blue and alpha for each vertex. */
  readonly colors?: Numbers;
  /** Default: plain white. */
  readonly material?: MaterialSpec;
}

/** The keys for one property of one bone. */
export interface TrackSpec {
  /** The bone that it moves. */
  readonly bone: BoneKey;
  /** Matrices are split into translation, rotation and scale, so that limbs keep their length. */
  readonly property: "translation" | "rotation" | "scale" | "matrix" | "morphWeights";
  /** Milliseconds from the clip's start. They never fall. */
  readonly times: Numbers;
  /** Flat, or a list for each key. A cubic key has three values: the tangent in, the value, and the tangent out, in units a second. */
  readonly values: Numbers | readonly Numbers[];
  /** Default "linear", which for rotations is slerp by the shorter way. */
  readonly interpolation?: "linear" | "step" | "cubic";
}

/** A named moment of a clip. */
export interface RigEventSpec {
  /** Milliseconds, from 0 to the clip's duration. */
  readonly at: number;
  /** What listeners hear. */
  readonly name: string;
  /** Handed to listeners. Default 0. */
  readonly userData?: Json;
}

/** A clip as plain data. */
export interface RigClipSpec {
  /** No two clips of a rig have the same. */
  readonly name: string;
  /** They bind to bones by name or by index. */
  readonly tracks: readonly TrackSpec[];
  /** Milliseconds. Default: the time of its last key. */
  readonly duration?: number;
  /** They come on each pass. Default: none. */
  readonly events?: readonly RigEventSpec[];
}

/** A rig as plain data. It follows glTF: y is up, and matrices are column-major. Times are milliseconds. */
export interface RigSpec {
  /** Every node of the hierarchy. */
  readonly bones: readonly BoneSpec[];
  /** Default: none. */
  readonly skins?: readonly SkinSpec[];
  /** Default: none. */
  readonly meshes?: readonly MeshSpec[];
  /** Default: none. */
  readonly clips?: readonly RigClipSpec[];
  /** Which bone is which part of a body, by VRM 1.0's names: `hips`, `spine`, `leftUpperArm` and so on. Default: told from the bones' names. */
  readonly humanoid?: Readonly<Record<string, BoneKey>>;
}
