import type { Course } from "./course.js";
import { FloatTexture } from "./float-texture.js";
import { determinantOf, stretchOf } from "./model-bounds.js";
import type { SampledClip } from "./sampled-clips.js";

const RECORD = 16;
/**
 * The shader's floats put a character up to 0.004 ms, and a few units in the last place of its progress, from where
 * it is. So it picks its pair of poses a little further on, and a loop or a step key that has been reached always shows.
 */
export const LEAD_MS = 0.005;
export const LEAD_PROGRESS = 2e-7;

/**
 * Where each character is, and where the shader finds its pose. A record is four texels: three rows of its transform,
 * and then the address of its sampled clip, its progress at the shader's time 0, its rate, and the clip's number of
 * poses, which is negative if it loops. With 0 poses the address is an exact pose's, or -1 for nothing to draw.
 */
export class CharacterTable {
  readonly texture = new FloatTexture();
  /** The x, y, z and radius of a sphere around each character. A free place has the radius `-Infinity`. */
  readonly spheres: Float32Array;
  /** Each one's radius before its transform. */
  readonly radii: Float32Array;
  /** The places in use, gaps included. */
  extent = 0;
  /** Whether any transform has ever been a mirror. */
  hasMirrors = false;
  private hasChanged = false;

  constructor(capacity: number) {
    this.spheres = new Float32Array(capacity * 4);
    this.radii = new Float32Array(capacity);
  }

  resize(extent: number): void {
    this.extent = extent;
    this.texture.reserve(extent * RECORD);
  }

  place(index: number, matrix: ArrayLike<number>): void {
    const { spheres } = this;
    const { numbers } = this.texture;
    const at = index * RECORD;
    for (let row = 0; row < 3; row++) {
      numbers[at + row * 4] = matrix[row];
      numbers[at + row * 4 + 1] = matrix[row + 4];
      numbers[at + row * 4 + 2] = matrix[row + 8];
      numbers[at + row * 4 + 3] = matrix[row + 12];
      spheres[index * 4 + row] = matrix[row + 12];
    }
    spheres[index * 4 + 3] = this.radii[index] * stretchOf(matrix, 0);
    this.hasMirrors ||= determinantOf(matrix, 0) < 0;
    this.hasChanged = true;
  }

  /** Gives a character a sphere that is in every view, or with `-Infinity` in none. */
  setRadius(index: number, radius: number): void {
    this.spheres[index * 4 + 3] = radius;
  }

  /** `time` is the shader's. */
  setCourse(index: number, { progress, rate, loops }: Course, clip: SampledClip, time: number): void {
    const start = progress - rate * time + Math.abs(rate) * LEAD_MS + LEAD_PROGRESS;
    const { numbers } = this.texture;
    const at = index * RECORD + 12;
    numbers[at] = clip.address;
    numbers[at + 1] = loops ? start - Math.floor(start) : start;
    numbers[at + 2] = rate;
    numbers[at + 3] = loops ? -clip.count : clip.count;
    this.hasChanged = true;
  }

  setExactPose(index: number, address: number): void {
    this.texture.numbers[index * RECORD + 12] = address;
    this.texture.numbers[index * RECORD + 15] = 0;
    this.hasChanged = true;
  }

  /** Has any changes uploaded before the next draw. */
  flush(): void {
    if (this.hasChanged) {
      this.texture.refresh(this.extent * RECORD);
      this.hasChanged = false;
    }
  }
}
