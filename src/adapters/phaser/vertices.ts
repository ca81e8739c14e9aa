// Phaser has no call for textured triangles in all of its versions, so these write them into its batches.
import type * as Phaser from "phaser";
import type { Run, Triangles } from "../hosting/triangles.js";
import type { Pipeline } from "./blend-pipeline.js";
import type { PageFrame } from "./textures.js";

/** In both versions, a vertex is `x, y, u, v`, the texture's unit, the tint's effect and the tint. */
const WORDS = 7;

/** What is used of Phaser 4's batch of quads. */
export interface QuadBatch {
  instanceCount: number;
  readonly instancesPerBatch: number;
  readonly currentBatchEntry: { count: number };
  readonly vertexBufferLayout: {
    readonly buffer: { readonly viewF32: Float32Array; readonly viewU32: Uint32Array };
  };
}

/**
 * For Phaser 4. Replaces the latest quad of a batch by triangles with its texture and tints, from the index `start`
 * for as long as there is room. Returns the index that is next. `matrix` maps them to the canvas.
 */
export function replaceQuad(
  batch: QuadBatch,
  { positions, uvs, indices }: Triangles<PageFrame>,
  start: number,
  end: number,
  matrix: Float64Array,
): number {
  const { viewF32: floats, viewU32: words } = batch.vertexBufferLayout.buffer;
  const [a, b, c, d, e, f] = matrix;
  let quads = batch.instanceCount - 1;
  let to = quads * 4 * WORDS;
  const [unit, effect, tint] = [words[to + 4], words[to + 5], words[to + 6]];
  let at = start;
  // Phaser draws a batch when its own quad fills it, so the last place stays free.
  for (; at < end && quads < batch.instancesPerBatch - 1; quads++) {
    // A quad is a strip: the triangle `p, q, r`, and then `q, r, s`, which has no area unless the next one fits.
    let p = indices[at++];
    let q = indices[at++];
    let r = indices[at++];
    let s = r;
    for (let turn = 0; turn < 3 && at < end; turn++) {
      const [one, two, three] = [indices[at], indices[at + 1], indices[at + 2]];
      if (q !== r && (one === q || two === q || three === q) && (one === r || two === r || three === r)) {
        s = one + two + three - q - r;
        at += 3;
        break;
      }
      [p, q, r] = [q, r, p];
    }
    for (let corner = 0; corner < 4; corner++, to += WORDS) {
      const from = 2 * (corner === 0 ? p : corner === 1 ? q : corner === 2 ? r : s);
      floats[to] = a * positions[from] + c * positions[from + 1] + e;
      floats[to + 1] = b * positions[from] + d * positions[from + 1] + f;
      floats[to + 2] = uvs[from];
      floats[to + 3] = 1 - uvs[from + 1];
      words[to + 4] = unit;
      words[to + 5] = effect;
      words[to + 6] = tint;
    }
  }
  batch.currentBatchEntry.count += quads - batch.instanceCount;
  batch.instanceCount = quads;
  return at;
}

/** For Phaser 3. Adds a run to a pipeline, and draws that whenever it is full. */
export function addRun(
  pipeline: Pipeline,
  sprite: Phaser.GameObjects.Image,
  { positions, uvs, indices }: Triangles<PageFrame>,
  { shown, firstIndex, endIndex }: Run<PageFrame>,
  matrix: Float64Array,
  effect: number,
  tint: number,
): void {
  const [a, b, c, d, e, f] = matrix;
  for (let at = firstIndex; at < endIndex; ) {
    if (pipeline.shouldFlush(3)) pipeline.flush();
    const unit = pipeline.setGameObject(sprite, shown.frame.frame);
    const room = pipeline.vertexAvailable();
    for (const end = Math.min(endIndex, at + room - (room % 3)); at < end; at++) {
      const from = 2 * indices[at];
      const x = a * positions[from] + c * positions[from + 1] + e;
      const y = b * positions[from] + d * positions[from + 1] + f;
      pipeline.batchVert(x, y, uvs[from], uvs[from + 1], unit, effect, tint);
    }
  }
}
