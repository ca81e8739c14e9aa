// The records that the kernels keep in memory. `src/bake/raster/records.ts` lists the same fields, in the same order.

export const ALPHA_OPAQUE = 0;
export const ALPHA_MASK = 1;

/** What a part is in one picture. The kernel notes how much of each pixel the marked parts make up. */
export const ROLE_ABSENT = 0;
export const ROLE_MARKED = 2;
/** Only its shape counts, from either side. */
export const ROLE_SHADOW = 3;

export const WRAP_REPEAT = 0;
export const WRAP_CLAMP = 1;

/** Entries in the table from linear light to sRGB. */
export const ENCODE_STEPS: f32 = 16383;

/** The translucent surfaces that one sample keeps: the nearest. */
export const MOST_LAYERS = 8;
/** Each is a depth and the address of a face. */
export const LAYER_BYTES: i32 = MOST_LAYERS * 8;

/** All that one picture is made from. Vectors are in view space: x to the right, y up, z to the viewer. */
@unmanaged
export class Scene {
  /** Where the model's x, y and z axes point. */
  axisX: v128;
  axisY: v128;
  axisZ: v128;
  /** The model's origin, in samples from the top-left corner. */
  origin: v128;
  /** Samples for each unit of the model; negative in y. */
  zoom: v128;
  /** Towards the key light. */
  light: v128;
  ambient: f32;
  intensity: f32;
  /** Levels of light, or 0 for smooth shading. */
  bands: i32;
  /** Whether a pixel takes one of its samples, instead of their mean. */
  isCrisp: i32;
  /** Along each side of a pixel. */
  samples: i32;
  width: i32;
  height: i32;
  /** Samples in one band at most. Its buffers also have room to round it up to whole strips. */
  bandSamples: i32;
  parts: usize;
  partCount: i32;
  vertices: usize;
  /** The pose: three floats for each vertex. */
  positions: usize;
  normals: usize;
  faces: usize;
  /** For each sample of a band: the nearest opaque depth and face, and the translucent layers, if any part has them. */
  depths: usize;
  owners: usize;
  layerCounts: usize;
  layers: usize;
  /** Tables: 256 floats from sRGB to linear light, and bytes back. */
  decode: usize;
  encode: usize;
  /** The result: straight RGBA, in rows as wide as the area below. The second may be 0. */
  colorPixels: usize;
  normalPixels: usize;
  /** A `Surface` for each pixel, or 0 if they are not wanted. */
  surfaces: usize;
  /** The pixels that may be drawn. Afterwards, those that were. */
  left: i32;
  top: i32;
  right: i32;
  bottom: i32;
}

/** What a pixel shows. All but `depth` and `marked` are set only in a crisp picture. */
@unmanaged
export class Surface {
  /** The base colour in sRGB, or 0 if the pixel's colour is not just that under the light. */
  base: u32;
  /** The cosine to the key light, or 0 on the far side. */
  facing: f32;
  /** In samples: of the nearest marked surface, or else of the opaque one. */
  depth: f32;
  /** The share of the pixel that marked parts make up. */
  marked: f32;
  /** The `node` of the opaque part. */
  node: i32;
}

/** How a texture is read. */
@unmanaged
export class Sampler {
  /** The address of the texture's first `Level`, or 0 for no texture. */
  levels: usize;
  levelCount: i32;
  wrapU: i32;
  wrapV: i32;
  isNearest: i32;
}

/** One mesh and its material. In memory its two samplers follow it. */
@unmanaged
export class Part {
  color: v128;
  /** Linear light, which may pass 1. */
  emissive: v128;
  indices: usize;
  triangleCount: i32;
  alphaMode: i32;
  isDoubleSided: i32;
  isUnlit: i32;
  isFlat: i32;
  hasColors: i32;
  /** Set for each pose: a mirror turns its triangles inside out. */
  isMirrored: i32;
  /** Set for each picture. */
  role: i32;
  alphaCutoff: f32;
  firstVertex: i32;
  vertexCount: i32;
  /** The same for the parts of one node. */
  node: i32;

  @inline get baseSampler(): Sampler {
    return changetype<Sampler>(changetype<usize>(this) + offsetof<Part>());
  }

  @inline get emissiveSampler(): Sampler {
    return changetype<Sampler>(changetype<usize>(this) + offsetof<Part>() + offsetof<Sampler>());
  }
}

/** One size of a texture: sRGB with straight alpha. */
@unmanaged
export class Level {
  pixels: usize;
  width: i32;
  height: i32;
}

@unmanaged
export class Vertex {
  /** x and y in samples, and z growing towards the viewer. */
  position: v128;
  normal: v128;
  color: v128;
  /** u and v for the base texture, and then for the emissive one. */
  uv: v128;
}

/** A triangle that may cover a sample. Its corners are sorted from the top down. */
@unmanaged
export class Face {
  /** How the weights of `middle` and `last`, and the depth, change with each sample across and down. */
  perX: v128;
  perY: v128;
  /** Its own unit normal, on the side that is seen. The last lane is -1 if that is its back, else 1. */
  normal: v128;
  first: Vertex;
  middle: Vertex;
  last: Vertex;
  part: Part;
  /** For each of its textures, the address of the `Level` that suits its size, or 0. */
  level: usize;
  emissiveLevel: usize;
  /** The rows of samples that it crosses. */
  top: i32;
  bottom: i32;
}

export const PART_BYTES: i32 = (<i32>(offsetof<Part>() + 2 * offsetof<Sampler>()) + 15) & ~15;
export const LEVEL_BYTES: i32 = <i32>offsetof<Level>();
export const VERTEX_BYTES: i32 = <i32>offsetof<Vertex>();
export const SURFACE_BYTES: i32 = <i32>offsetof<Surface>();
export const FACE_BYTES: i32 = <i32>offsetof<Face>();
