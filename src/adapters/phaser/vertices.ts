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
  const { 0: a, 1: b, 2: c, 3: d, 4: e, 5: f } = matrix;
  let quads = batch.instanceCount - 1;
  let to = quads * 4 * WORDS;
  const unit = words[to + 4] | 0;
  const effect = words[to + 5] | 0;
  const tint = words[to + 6] | 0;
  let at = start;
  // Phaser draws a batch when its own quad fills it, so the last place stays free.
  for (; at < end && quads < batch.instancesPerBatch - 1; quads++) {
    // A quad is a strip: the triangle `p, q, r`, and then `q, r, s`, which has no area unless the next one fits.
    let p = indices[at];
    let q = indices[at + 1];
    let r = indices[at + 2];
    let s = r;
    at += 3;
    if (at < end && p !== q && q !== r && r !== p) {
      const one = indices[at];
      const two = indices[at + 1];
      const three = indices[at + 2];
      const hasP = one === p || two === p || three === p;
      const hasQ = one === q || two === q || three === q;
      const hasR = one === r || two === r || three === r;
      if (hasP ? hasQ !== hasR : hasQ && hasR) {
        const lone = hasP ? (hasQ ? r : q) : p;
        q = lone === q ? p : q;
        r = lone === r ? p : r;
        p = lone;
        s = one + two + three - q - r;
        at += 3;
      }
    }
    for (let corner = 0; corner < 4; corner++, to += WORDS) {
      const from = 2 * (corner === 0 ? p : corner === 1 ? q : corner === 2 ? r : s);
      const x = positions[from];
      const y = positions[from + 1];
      floats[to] = a * x + c * y + e;
      floats[to + 1] = b * x + d * y + f;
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
  const { 0: a, 1: b, 2: c, 3: d, 4: e, 5: f } = matrix;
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
