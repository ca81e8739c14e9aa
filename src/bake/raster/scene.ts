// What a rasteriser is given, as plain data that can be posted to another thread.

import type { Rect } from "../../base/geometry.js";
import type { RgbaImage } from "../../base/rgba-image.js";
import type { RigMesh } from "../../rig/data/meshes.js";
import type { MaterialSpec, TextureSpec } from "../../rig/data/spec.js";
import type { LookOptions } from "../options.js";

export type Vector = readonly [number, number, number];

export type DecodedTexture = TextureSpec & { readonly image: RgbaImage };

export const BODY = -1;
/** The disc that a blob shadow is drawn from. */
export const BLOB = -2;

/** A mesh without its pose. */
export interface Part extends MaterialSpec, Pick<RigMesh, "indices" | "uvs" | "emissiveUvs" | "colors"> {
  readonly vertexCount: number;
  readonly isFlat: boolean;
  /** The same for the meshes of one node of one model. */
  readonly node: number;
  /** `BODY`, `BLOB`, or the index of its piece of equipment. */
  readonly layer: number;
  readonly texture: DecodedTexture | undefined;
  readonly emissiveTexture: DecodedTexture | undefined;
}

/** The options of a look, checked and with their defaults. */
export interface Look extends Required<Omit<LookOptions, "look" | "outlineColor" | "light" | "palette">> {
  /** Whether a pixel takes one of its samples, instead of their mean. */
  readonly isCrisp: boolean;
  /** Packed. */
  readonly outlineColor: number;
  /** Towards the key light, in view space. */
  readonly light: Vector;
}

/** The colours that pictures are limited to, packed. */
export interface Palette {
  readonly colors: readonly number[];
  /** Empty unless the light falls in bands on crisp pixels. */
  readonly ramps: readonly Ramp[];
}

/** How a base colour, and those near it, are drawn. */
export interface Ramp {
  readonly base: number;
  /** One for each band of light, darkest first. */
  readonly shades: readonly number[];
  /** Of its edge, where it passes in front of something. */
  readonly line: number;
}

/** A shadow on the ground. */
export interface Shadow {
  /** Whether it is of the `BLOB`, and not of the body. */
  readonly isBlob: boolean;
  /** Packed. */
  readonly color: number;
}

/** All that stays the same from one picture to the next. */
export interface RasterScene {
  readonly parts: readonly Part[];
  readonly look: Look;
  readonly width: number;
  readonly height: number;
  readonly hasNormals: boolean;
  /** Pieces of equipment. */
  readonly pieceCount: number;
  readonly palette: Palette | undefined;
  readonly shadow: Shadow | undefined;
}

/** The vertices of all the parts in turn, relative to the pivot. */
export interface RasterPose {
  readonly positions: Float32Array<ArrayBuffer>;
  readonly normals: Float32Array<ArrayBuffer>;
  /** For each part. */
  readonly mirrored: readonly boolean[];
}

/** Orthographic. View space has x to the right, y up and z to the viewer. */
export interface Camera {
  /** Where the model's x, y and z axes point, in view space. */
  readonly axes: readonly [Vector, Vector, Vector];
  /** Like `axes`, but they take each point to its shadow on the ground. Needed if the scene has a shadow. */
  readonly shadowAxes?: readonly [Vector, Vector, Vector];
  /** Pixels for each unit of the model. */
  readonly scale: number;
  /** The pixel of the pivot. */
  readonly anchor: readonly [number, number];
}

/** The part of a canvas that a picture reaches: straight RGBA, packed. It may be empty. */
export interface RasterImage extends Rect {
  readonly colors: Uint32Array<ArrayBuffer>;
  readonly normals: Uint32Array<ArrayBuffer> | undefined;
}

/** A piece of equipment, to be laid over the body. */
export interface PieceImage extends RasterImage {
  /** For each pixel that shows. They grow towards the viewer. */
  readonly depths: Float32Array<ArrayBuffer>;
}

/** The layers of one pose, from one side. */
export interface RasterFrame {
  readonly shadow: RasterImage | undefined;
  readonly body: RasterImage;
  readonly pieces: readonly PieceImage[];
}
