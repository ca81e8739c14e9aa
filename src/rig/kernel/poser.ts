import { Cursor } from "../../time/cursor.js";
import type { RigClip } from "../data/rig-clip.js";
import type { Track } from "../data/track.js";
import type { RigData } from "../rig-data.js";
import { type ClipTable, writeClip } from "./clip-table.js";
import {
  AFFINE_GROUP_BYTES,
  GROUP_BYTES,
  Heap,
  offsetOfSlot,
  PROPERTY_OFFSETS,
} from "./heap.js";
import { writeJoints } from "./joints.js";
import { type SkinnedVertices, Skinner } from "./skinner.js";

/** The kinds of `Step` in `kernels/rig/records.ts`. */
export const StepKind = {
  Base: 0,
  Override: 1,
  Difference: 2,
  ApplyOverride: 3,
  ApplyAdditive: 4,
  Shift: 5,
} as const;

const STEP_BYTES = 48;
/** Room to begin with, which doubles whenever layers, crossfades and blends fill it. */
const FIRST_STEPS = 256;
/** Room to begin with for the tables of clips and meshes, which are written when they are first used. */
const TABLE_BYTES = 2 ** 20;
const CONSTRAINT_BYTES = 8192;

/** A cursor that also carries the numbers of the next step. */
export class StepCursor extends Cursor {
  weight = 0;
  x = 0;
  y = 0;
  z = 0;
}

/** Views of the latest pose, good until the next use of the poser. */
export interface Results {
  readonly space: Heap["space"];
  /** Local translations, rotations and scales, four bones to a group. */
  readonly pose: Float32Array;
  readonly worlds: Float32Array;
  readonly skinMatrices: Float32Array;
  readonly morphWeights: Float32Array;
}

/**
 * The kernels with one rig's tables, shared by all of its players. It poses one character at a time, from steps
 * that are added and then run, so all that it touches stays in the processor's cache.
 */
export class Poser {
  readonly heap: Heap;
  readonly cursor = new StepCursor();
  /** The addresses of the rest pose, and of the world matrices: one for each bone, then the character's own. */
  readonly rest: number;
  /** The addresses of the kernel's `Rig`, and of room for the record of one constraint. */
  readonly record: number;
  readonly constraint: number;
  /** Changes whenever it starts on a character. */
  begun = 0;
  private readonly worlds: number;
  private readonly pose: number;
  private readonly skinMatrices: number;
  private readonly morphWeights: number;
  private results: Results | undefined = undefined;
  private readonly poseBytes: number;
  private steps: number;
  private stepBytes = FIRST_STEPS * STEP_BYTES;
  private readonly normalMatrices: number;
  private stepsEnd: number;
  private readonly tables = new WeakMap<readonly Track[], ClipTable>();
  private readonly masks = new WeakMap<readonly number[], number>();
  private readonly equalMasks = new Map<string, number>();
  private readonly skinners: Skinner[] = [];

  constructor(readonly rig: RigData) {
    const { skeleton, palette, matrixCount, morphCount } = rig;
    const groups = Math.max(Math.ceil(skeleton.slots.length / 4), 1);
    const heap = new Heap(FIRST_STEPS * STEP_BYTES + groups * 2048 + matrixCount * 256 + TABLE_BYTES);
    this.heap = heap;
    this.poseBytes = groups * GROUP_BYTES;
    this.steps = heap.allocate(FIRST_STEPS * STEP_BYTES);
    this.stepsEnd = this.steps;
    this.rest = this.writeRestPose(groups);
    this.worlds = heap.allocate((rig.bones.length + 1) * 64);
    this.normalMatrices = heap.allocate(matrixCount * 64);

    const [pose, layer, sample] = [0, 1, 2].map(() => heap.allocate(this.poseBytes));
    this.pose = pose;
    const locals = heap.allocate(groups * AFFINE_GROUP_BYTES);
    this.skinMatrices = heap.allocate(matrixCount * 64);
    const joints = writeJoints(heap, rig, locals, this.worlds, this.skinMatrices);
    const morphs = rig.bones.flatMap(({ morphWeights }, bone) =>
      morphWeights.map(
        (_, index) =>
          pose + offsetOfSlot(skeleton.morphSlots[bone] + Math.floor(index / 3)) + (index % 3) * 16,
      ),
    );
    this.record = heap.putWords([
      ...[this.poseBytes, pose, layer, sample, locals],
      ...joints,
      ...[heap.putWords(morphs), morphCount],
      ...[heap.putWords(rig.bones.map(({ parent }) => parent)), this.worlds + rig.bones.length * 64],
    ]);
    this.constraint = heap.allocate(CONSTRAINT_BYTES);
    this.morphWeights = heap.allocate(morphCount * 4);
  }

  tableOf(clip: RigClip): ClipTable {
    const { tracks } = clip;
    let table = this.tables.get(tracks);
    if (table === undefined) {
      table = writeClip(this.heap, tracks, this.rest, this.poseBytes);
      this.tables.set(tracks, table);
    }
    return table;
  }

  /** The address of a weight for each bone. */
  maskOf(weights: readonly number[]): number {
    let address = this.masks.get(weights);
    if (address === undefined) {
      const key = weights.join();
      address =
        this.equalMasks.get(key) ??
        this.heap.put(Float32Array.from(this.rig.skeleton.slots, ({ bone }) => weights[bone]));
      this.equalMasks.set(key, address);
      this.masks.set(weights, address);
    }
    return address;
  }

  /** Adds a step that samples a clip at `cursor.time`, with `cursor.weight`. */
  addSample(kind: number, table: ClipTable, other: number): void {
    const { cursor } = this;
    const times = table.axis.positions;
    cursor.probe = cursor.time;
    const key = table.axis.find(cursor);
    const next = key + 1 < times.length ? key + 1 : key;
    const at = this.addStep(kind, other);
    const { words, floats, doubles } = this.heap.space;
    doubles[at >> 1] = cursor.time;
    words[at + 5] = table.record;
    words[at + 6] = table.keys + key * table.keyBytes;
    words[at + 7] = table.keys + next * table.keyBytes;
    floats[at + 11] = next === key ? 0 : (cursor.time - times[key]) / (times[next] - times[key]);
  }

  /** Adds a step that moves a bone by the cursor's `x, y, z`. */
  addShift(bone: number): void {
    const at = this.addStep(StepKind.Shift, offsetOfSlot(bone));
    const { floats } = this.heap.space;
    floats[at + 8] = this.cursor.x;
    floats[at + 9] = this.cursor.y;
    floats[at + 10] = this.cursor.z;
  }

  /** Adds a step with `cursor.weight`, and returns its place in words. */
  addStep(kind: number, other: number): number {
    if (this.stepsEnd - this.steps === this.stepBytes) {
      this.growSteps();
    }
    const { words, floats } = this.heap.space;
    const at = this.stepsEnd >> 2;
    words[at + 2] = kind;
    floats[at + 3] = this.cursor.weight;
    words[at + 4] = other;
    this.stepsEnd += STEP_BYTES;
    return at;
  }

  /** Starts on a character, with its own matrix. */
  begin(matrix: ArrayLike<number>): void {
    const { floats } = this.heap.space;
    const at = (this.worlds >> 2) + this.rig.bones.length * 16;
    for (let index = 0; index < 16; index++) {
      floats[at + index] = matrix[index];
    }
    this.stepsEnd = this.steps;
    this.begun = (this.begun + 1) & 0xfffffff;
  }

  run(): Results {
    this.heap.space.kernel.pose(this.record, this.steps, this.stepsEnd, this.morphWeights);
    return this.latest();
  }

  /** This and `finish` are the two halves of `run`. Constraints apply between them. */
  sample(): void {
    this.heap.space.kernel.sample(this.record, this.steps, this.stepsEnd);
  }

  finish(): Results {
    this.heap.space.kernel.finish(this.record, this.morphWeights);
    return this.latest();
  }

  private latest(): Results {
    const { rig, heap } = this;
    if (this.results?.space !== heap.space) {
      this.results = {
        space: heap.space,
        pose: heap.view(this.pose, this.poseBytes / 4),
        worlds: heap.view(this.worlds, rig.bones.length * 16),
        skinMatrices: heap.view(this.skinMatrices, rig.matrixCount * 16),
        morphWeights: heap.view(this.morphWeights, rig.morphCount),
      };
    }
    return this.results;
  }

  /** Skins a mesh in the pose that was last run. */
  skin(index: number, into: SkinnedVertices): void {
    const { matrixCount, meshes, bones } = this.rig;
    const { heap, skinMatrices, normalMatrices } = this;
    this.skinners[index] ??= new Skinner(heap, meshes[index], matrixCount);
    const skinner = this.skinners[index];
    const isUneven = heap.space.kernel.isUneven(skinMatrices, matrixCount);
    if (isUneven) {
      heap.space.kernel.makeNormalMatrices(skinMatrices, matrixCount, normalMatrices);
    }
    skinner.run(
      skinMatrices,
      isUneven ? normalMatrices : 0,
      this.morphWeights + bones[meshes[index].bone].firstMorph * 4,
      into,
    );
  }

  private growSteps(): void {
    const steps = this.heap.allocate(2 * this.stepBytes);
    this.heap.space.words.copyWithin(steps >> 2, this.steps >> 2, this.stepsEnd >> 2);
    this.steps = steps;
    this.stepsEnd = steps + this.stepBytes;
    this.stepBytes *= 2;
  }

  private writeRestPose(groups: number): number {
    const rest = this.heap.allocate(groups * GROUP_BYTES);
    const unused = { translation: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };
    for (let slot = 0; slot < groups * 4; slot++) {
      const parts = this.rig.skeleton.slots[slot] ?? unused;
      for (const property of ["translation", "rotation", "scale"] as const) {
        parts[property].forEach((value, axis) => {
          this.heap.space.floats[(rest + offsetOfSlot(slot) + PROPERTY_OFFSETS[property] + axis * 16) >> 2] =
            value;
        });
      }
    }
    return rest;
  }
}
