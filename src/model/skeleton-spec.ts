// The skeleton of a `.cel.json` file of version 2. Lengths are pixels, angles are degrees clockwise, and y points down.
import type { Blend } from "../base/color.js";
import type { Json } from "../time/events.js";
import type { ConstraintSpec } from "./constraint-spec.js";

/** Bones, the slots that they carry, and the skins that fill those slots. It is stored in its set-up pose. */
export interface SkeletonSpec {
  /** Each comes after its parent. */
  bones: BoneSpec[];
  /** In draw order, bottom first. */
  slots?: SlotSpec[];
  /** The one called "default" is always worn, below any others. */
  skins?: SkinSpec[];
  /** The skins that a new player wears. Default: none but "default". */
  wears?: string[];
  /** In the order in which they apply. */
  constraints?: ConstraintSpec[];
  /** Add-ins' own values, by their names. */
  extensions?: Record<string, Json>;
}

/** A place within a bone. The x axis points at `rotation + shearX`, and the y axis at `rotation + 90 + shearY`. */
export interface TransformSpec {
  /** Pixels. Default 0. */
  x?: number;
  /** Pixels. Default 0. */
  y?: number;
  /** Degrees clockwise. Default 0. */
  rotation?: number;
  /** A factor; a negative one flips. Default 1. */
  scaleX?: number;
  /** A factor; a negative one flips. Default 1. */
  scaleY?: number;
  /** Degrees by which the x axis alone turns. Default 0. */
  shearX?: number;
  /** Degrees by which the y axis alone turns. Default 0. */
  shearY?: number;
}

/**
 * What a bone takes from its parent besides its position.
 * - "all", or with "position" nothing more.
 * - "noRotation": all, once the parent's angle is taken off its own. "noRotationOrReflection" drops mirroring and shear too.
 * - "noScale": it points as under "all", but keeps its own size. "noScaleOrReflection" drops mirroring too.
 * - "angle": the parent's angle is added to its own, and it mirrors with it, all but its shear. "angleNoReflection" does not mirror.
 */
export type Inherit =
  | "all"
  | "position"
  | "noRotation"
  | "noRotationOrReflection"
  | "noScale"
  | "noScaleOrReflection"
  | "angle"
  | "angleNoReflection";

/** One bone. Its transform is in the space of its parent, or without one in clip space. */
export interface BoneSpec extends TransformSpec {
  /** No two bones have the same. */
  name: string;
  /** The name of a bone that comes before it. Default: none, which makes it a root. */
  parent?: string;
  /** Pixels along its x axis. Constraints aim its far end. Default 0. */
  length?: number;
  /** Default "all". */
  inherit?: Inherit;
}

/** A place in the draw order that shows one attachment at a time. */
export interface SlotSpec {
  /** No two slots have the same. */
  name: string;
  /** The name of the bone that carries it. */
  bone: string;
  /** The name under which the worn skins hold what it shows. Default: nothing. */
  attachment?: string;
  /** A hex colour, with alpha, that multiplies the picture. Default "#ffffff". */
  color?: string;
  /** The hex colour that black becomes, while white becomes `color`. Default "#000000". */
  dark?: string;
  /** Default "normal". */
  blend?: Blend;
}

/** A set of attachments that a player can wear. */
export interface SkinSpec {
  /** No two skins have the same. */
  name: string;
  /** The names of bones that are switched on only while a skin that lists them is worn. Default: none. */
  bones?: string[];
  /** The same for constraints. */
  constraints?: string[];
  /** By the name of the slot, and then by the name that the slot and its keys use. */
  attachments?: Record<string, Record<string, AttachmentSpec>>;
}

/** Something that a slot can show. */
export type AttachmentSpec =
  | PictureAttachmentSpec
  | MeshAttachmentSpec
  | LinkedMeshAttachmentSpec
  | BoxAttachmentSpec
  | ClippingAttachmentSpec
  | PathAttachmentSpec
  | PointAttachmentSpec
  | NestedAttachmentSpec;

/** The pixels of an attachment: one of `image`, `sprite` and `sequence`. */
export interface AttachmentArtSpec {
  /** A name in `images`. */
  image?: string;
  /** A name in `sprites`. Its pivot is not used. */
  sprite?: string;
  /** Names in `sprites`, of which `frame` keys pick one. All are shown at the size of the first. */
  sequence?: string[];
  /** The one of `sequence` that shows without keys. Default 0. */
  frame?: number;
  /** A hex colour, with alpha, that multiplies the slot's. Default "#ffffff". */
  color?: string;
}

/** Points that bones move: either `vertices`, or `bones` with `weights`. */
export interface VerticesSpec {
  /** `x, y` for each vertex, in the space of the slot's bone. */
  vertices?: number[];
  /** The names of the bones that `weights` count. */
  bones?: string[];
  /** For each vertex, four numbers for each bone that moves it: its index in `bones`, `x, y` in its space, and its weight. */
  weights?: number[][];
}

/** A picture. The transform places the centre of the untrimmed picture within the slot's bone. */
export interface PictureAttachmentSpec extends AttachmentArtSpec, TransformSpec {
  /** The kind of attachment. */
  type: "picture";
}

/** A picture on triangles that bend. */
export interface MeshAttachmentSpec extends AttachmentArtSpec, VerticesSpec {
  /** The kind of attachment. */
  type: "mesh";
  /** `u, v` for each vertex: from 0 to 1 across and down the untrimmed picture. */
  uvs: number[];
  /** Three vertices for each triangle, bottom first. */
  triangles: number[];
}

/** Another picture on the vertices and the triangles of a mesh. */
export interface LinkedMeshAttachmentSpec extends AttachmentArtSpec {
  /** The kind of attachment. */
  type: "linkedMesh";
  /** The name of an attachment of the type "mesh". */
  mesh: string;
  /** The slot that has that mesh. Default: its own. */
  slot?: string;
  /** The skin that has that mesh. Default "default". */
  skin?: string;
  /** Whether it takes that mesh's keys, and has none of its own. Default true. */
  sharesKeys?: boolean;
}

/** A polygon that `player.box` finds while the slot shows it. */
export interface BoxAttachmentSpec extends VerticesSpec {
  /** The kind of attachment. It has 3 or more vertices. */
  type: "box";
}

/** A polygon that masks the slots above its own. */
export interface ClippingAttachmentSpec extends VerticesSpec {
  /** The kind of attachment. It has 3 or more vertices. */
  type: "clipping";
  /** The last slot that it masks. Default: all above it. */
  end?: string;
}

/** Bézier curves for a path constraint. Each knot has three vertices: the handle before it, itself, and the handle after it. */
export interface PathAttachmentSpec extends VerticesSpec {
  /** The kind of attachment. */
  type: "path";
  /** Default false. */
  closed?: boolean;
  /** The distance from the start to the end of each curve. With these, it is not measured, and speed varies within a curve. */
  lengths?: number[];
}

/** A place that `player.socket` finds. */
export interface PointAttachmentSpec extends Pick<TransformSpec, "x" | "y" | "rotation"> {
  /** The kind of attachment. */
  type: "point";
}

/** Another skeleton, which plays a clip of its own from when the slot begins to show it. */
export interface NestedAttachmentSpec extends TransformSpec {
  /** The kind of attachment. */
  type: "skeleton";
  /** A name in `nested`. */
  skeleton: string;
  /**
   * One of its clips. Default: it stays in its set-up pose. While the slot still shows it from the set-up pose, its clip
   * with the name of the outer one plays in place of this.
   */
  clip?: string;
}
