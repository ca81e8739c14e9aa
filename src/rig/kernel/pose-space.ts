import type { Track } from "../data/track.js";
import type { RigData } from "../rig-data.js";
import type { BindSpace } from "./bind-space.js";
import { type ClipTable, writeClip } from "./clip-table.js";
import { GROUP_BYTES, type Heap, offsetOfSlot, PROPERTY_OFFSETS } from "./heap.js";
import { type MatrixAddresses, writeJoints } from "./joints.js";

/** The addresses of the scratch that a rig's spaces share, and its size in groups of four slots. */
export interface Scratch extends MatrixAddresses {
  readonly groups: number;
  readonly pose: number;
  readonly layer: number;
  readonly sample: number;
}

const UNUSED_SLOT = { translation: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };

/** A rig's tables for the kernels, with transforms relative to each bone's parent or, given `binds`, in bind space. */
export class PoseSpace {
  /** The addresses of the rest pose, and of the kernel's `Rig`. */
  readonly rest: number;
  readonly record: number;
  private readonly poseBytes: number;
  private readonly tables = new WeakMap<readonly Track[], ClipTable | null>();

  constructor(
    private readonly heap: Heap,
    rig: RigData,
    scratch: Scratch,
    readonly binds?: BindSpace,
  ) {
    const { groups, pose, layer, sample, locals, worlds } = scratch;
    const { bones, skeleton } = rig;
    this.poseBytes = groups * GROUP_BYTES;
    this.rest = this.writeRestPose(rig, groups);
    const morphs = bones.flatMap(({ morphWeights }, bone) =>
      morphWeights.map(
        (_, index) =>
          pose + offsetOfSlot(skeleton.morphSlots[bone] + Math.floor(index / 3)) + (index % 3) * 16,
      ),
    );
    this.record = heap.putWords([
      ...[this.poseBytes, pose, layer, sample, locals],
      ...writeJoints(heap, rig, scratch, binds),
      ...[heap.putWords(morphs), morphs.length],
      ...[heap.putWords(bones.map(({ parent }) => parent)), worlds + bones.length * 64],
      binds === undefined ? 0 : heap.put(pivotsOf(binds, groups)),
    ]);
  }

  /** It is written when it is first used. Null for a clip that bind space cannot hold. */
  tableOf(tracks: readonly Track[]): ClipTable | null {
    let table = this.tables.get(tracks);
    if (table === undefined) {
      const own = this.binds === undefined ? tracks : this.binds.convertTracks(tracks);
      table = own === undefined ? null : writeClip(this.heap, own, this.rest, this.poseBytes);
      this.tables.set(tracks, table);
    }
    return table;
  }

  private writeRestPose({ skeleton }: RigData, groups: number): number {
    const floats = new Float32Array(this.poseBytes / 4);
    for (let slot = 0; slot < groups * 4; slot++) {
      for (const property of ["translation", "rotation", "scale"] as const) {
        const value = [...(skeleton.slots[slot] ?? UNUSED_SLOT)[property]];
        this.binds?.convert(slot, property, value);
        value.forEach((number, axis) => {
          floats[(offsetOfSlot(slot) + PROPERTY_OFFSETS[property] + axis * 16) >> 2] = number;
        });
      }
    }
    return this.heap.put(floats);
  }
}

function pivotsOf(binds: BindSpace, groups: number): Float32Array {
  const pivots = new Float32Array(groups * 12);
  for (let slot = 0; slot < groups * 4; slot++) {
    for (let axis = 0; axis < 3; axis++) {
      pivots[(slot >> 2) * 12 + axis * 4 + (slot & 3)] = binds.of(slot).matrix[12 + axis];
    }
  }
  return pivots;
}
