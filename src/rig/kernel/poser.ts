import { Cursor } from "../../time/cursor.js";
import { IDENTITY } from "../data/transforms.js";
import type { RigData } from "../rig-data.js";
import { BindSpace } from "./bind-space.js";
import type { ClipTable } from "./clip-table.js";
import { AFFINE_GROUP_BYTES, GROUP_BYTES, Heap, offsetOfSlot } from "./heap.js";
import { PoseSpace, type Scratch } from "./pose-space.js";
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

/** Views of what moves the meshes in the latest pose, good until the next use of the poser. */
export interface SkinResults {
  readonly skinMatrices: Float32Array;
  readonly morphWeights: Float32Array;
}

/** Likewise for its bones too, which only a pose in `boneSpace` has. */
export interface Results extends SkinResults {
  readonly space: Heap["space"];
  /** Local translations, rotations and scales, four bones to a group. */
  readonly pose: Float32Array;
  readonly worlds: Float32Array;
}

/**
 * The kernels with one rig's tables, shared by all of its players. It poses one character at a time, from steps
 * that are added and then run, so all that it touches stays in the processor's cache.
 */
export class Poser {
  readonly heap: Heap;
  readonly cursor = new StepCursor();
  /** Each bone relative to its parent, as constraints and questions about bones need. */
  readonly boneSpace: PoseSpace;
  /** The space of the character that it is on. */
  current: PoseSpace;
  /** The addresses of the kernel's `Rig` for constraints, and of room for the record of one. */
  readonly record: number;
  readonly constraint: number;
  /** Changes whenever it starts on a character. */
  begun = 0;
  private madeBindSpace: PoseSpace | undefined = undefined;
  private readonly scratch: Scratch;
  /** The place in floats of the character's own matrix. */
  private readonly placement: number;
  private readonly morphWeights: number;
  private results: Results | undefined = undefined;
  private steps: number;
  private stepBytes = FIRST_STEPS * STEP_BYTES;
  private readonly normalMatrices: number;
  private stepsEnd: number;
  private readonly masks = new WeakMap<readonly number[], number>();
  private readonly equalMasks = new Map<string, number>();
  private readonly skinners: Skinner[] = [];

  constructor(readonly rig: RigData) {
    const { skeleton, bones, matrixCount, morphCount } = rig;
    const groups = Math.max(Math.ceil(skeleton.slots.length / 4), 1);
    const heap = new Heap(FIRST_STEPS * STEP_BYTES + groups * 2048 + matrixCount * 256 + TABLE_BYTES);
    this.heap = heap;
    this.steps = heap.allocate(FIRST_STEPS * STEP_BYTES);
    this.stepsEnd = this.steps;
    const [pose, layer, sample] = [0, 1, 2].map(() => heap.allocate(groups * GROUP_BYTES));
    const locals = heap.allocate(groups * AFFINE_GROUP_BYTES);
    const worlds = heap.allocate((bones.length + 1) * 64);
    const skinMatrices = heap.allocate(matrixCount * 64);
    this.scratch = { groups, pose, layer, sample, locals, worlds, skinMatrices };
    this.placement = (worlds >> 2) + bones.length * 16;
    heap.space.floats[this.placement + 15] = 1;
    this.normalMatrices = heap.allocate(matrixCount * 64);
    this.morphWeights = heap.allocate(morphCount * 4);
    this.constraint = heap.allocate(CONSTRAINT_BYTES);
    this.boneSpace = new PoseSpace(heap, rig, this.scratch);
    this.current = this.boneSpace;
    this.record = this.boneSpace.record;
  }

  /** It gives only skin matrices and morph weights, with half as many products. */
  get bindSpace(): PoseSpace {
    this.madeBindSpace ??= new PoseSpace(this.heap, this.rig, this.scratch, new BindSpace(this.rig));
    return this.madeBindSpace;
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
    const { x, y, z } = this.cursor;
    const outer = this.current.binds?.outerMatrix(bone) ?? IDENTITY;
    for (let axis = 0; axis < 3; axis++) {
      floats[at + 8 + axis] = outer[axis] * x + outer[4 + axis] * y + outer[8 + axis] * z;
    }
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

  /** Starts on a character, with its own matrix, which is affine. */
  begin(matrix: ArrayLike<number>, space: PoseSpace): void {
    const { floats } = this.heap.space;
    const at = this.placement;
    for (let column = 0; column < 16; column += 4) {
      floats[at + column] = matrix[column];
      floats[at + column + 1] = matrix[column + 1];
      floats[at + column + 2] = matrix[column + 2];
    }
    this.current = space;
    this.stepsEnd = this.steps;
    this.begun = (this.begun + 1) & 0xfffffff;
  }

  run(): Results {
    this.heap.space.kernel.pose(this.current.record, this.steps, this.stepsEnd, this.morphWeights);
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
    const { rig, heap, scratch } = this;
    if (this.results?.space !== heap.space) {
      this.results = {
        space: heap.space,
        pose: heap.view(scratch.pose, (scratch.groups * GROUP_BYTES) / 4),
        worlds: heap.view(scratch.worlds, rig.bones.length * 16),
        skinMatrices: heap.view(scratch.skinMatrices, rig.matrixCount * 16),
        morphWeights: heap.view(this.morphWeights, rig.morphCount),
      };
    }
    return this.results;
  }

  /** Skins a mesh in the pose that was last run. */
  skin(index: number, into: SkinnedVertices): void {
    const { matrixCount, meshes, bones } = this.rig;
    const { heap, normalMatrices } = this;
    const { skinMatrices } = this.scratch;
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
}
