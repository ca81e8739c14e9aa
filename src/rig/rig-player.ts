import { knownOptions, refuse, whole } from "../base/arguments.js";
import { checkAttachment } from "../base/attachment.js";
import { CelworkError } from "../base/errors.js";
import type { Clock } from "../time/playhead.js";
import { Character } from "./character.js";
import type { BoneKey, Numbers, RigTransform } from "./data/spec.js";
import type { SkinnedVertices } from "./kernel/skinner.js";
import { Repertoire } from "./play/repertoire.js";
import { Troupe } from "./play/troupe.js";
import type { RigData } from "./rig-data.js";

/** Each option is also a property of the player, and can be set later. */
export interface RigPlayerOptions {
  /** Its place in the world: a matrix, or translation, rotation and scale. Default: the origin. */
  readonly transform?: RigTransform | Numbers;
  /** 1, the default, is the clips' own pace, and a negative speed runs backwards. */
  readonly speed?: number;
  /** Plays clips in place: true, or the bone that carries the character. Default false. */
  readonly rootMotion?: BoneKey | boolean;
}

/** An upright box in world space. */
export interface RigBounds {
  /** The least x, y and z. */
  readonly min: readonly [number, number, number];
  /** The greatest x, y and z. */
  readonly max: readonly [number, number, number];
}

const NO_CHILDREN: readonly RigPlayer[] = [];

/**
 * One character. It starts stopped, in the rest pose. Matrices are column-major and in world space. Every answer
 * is for the latest update's time, with each property as it is now, and is the caller's to keep.
 *
 * @example
 * const guard = new RigPlayer(await loadRig("knight.glb"));
 * guard.play("Walking_A", { startTime: 0 });
 * guard.update(350);
 * guard.boneMatrix("head");
 */
export class RigPlayer extends Character {
  /** @internal */
  declare clock: Troupe<RigPlayer> | undefined;
  /** @internal */
  declare holder: { readonly parent: RigPlayer; readonly socket: string } | undefined;
  private seat = -1;
  private children = NO_CHILDREN;

  constructor(rig: RigData, options: RigPlayerOptions = {}) {
    super(Repertoire.of(rig));
    knownOptions(options, ["transform", "speed", "rootMotion"]);
    const { transform, speed = 1, rootMotion = false } = options;
    if (transform !== undefined) {
      this.transform = transform;
    }
    this.speed = speed;
    this.rootMotion = rootMotion;
  }

  /** Its place in its crowd's buffers, which it keeps; -1 if it stands alone. */
  get index(): number {
    return this.seat;
  }

  /** Moves a player that is in no crowd to a time, in milliseconds on any clock, and delivers its events. */
  update(time: number): void {
    this.checkAlive();
    if (this.seat >= 0 || this.holder !== undefined) {
      const owner = this.seat >= 0 ? "in a crowd; update that" : "attached; update its parent";
      throw new CelworkError("invalid-argument", `this player is ${owner} instead`);
    }
    const troupe = this.clock ?? new Troupe<RigPlayer>();
    if (this.clock === undefined) {
      troupe.members.push(this);
      this.setClock(troupe);
    }
    troupe.update(time);
  }

  /** A bone's world matrix. */
  boneMatrix(bone: BoneKey): Float32Array {
    const index = this.rig.skeleton.indexOf(bone);
    return this.pose().worlds.slice(index * 16, index * 16 + 16);
  }

  /** The world matrix of each of the rig's `bones` in turn. */
  get boneMatrices(): Float32Array {
    return this.pose().worlds.slice();
  }

  /** A socket's world matrix. `name` is one that the rig's `addSocket` was given, or a bone's. */
  socketMatrix(name: string): Float32Array {
    return new Float32Array(this.socketWorld(name));
  }

  /** The rig's `matrixCount` matrices, which take its meshes' vertices from rest to the world. */
  get skinMatrices(): Float32Array {
    return this.pose().skinMatrices.slice();
  }

  /** The rig's `morphCount` weights. A bone's own start at its `firstMorph`. */
  get morphWeights(): Float32Array {
    return this.pose().morphWeights.slice();
  }

  /** The vertices of one of the rig's `meshes`, morphed and posed. Pass an earlier result as `into` to reuse it. */
  skin(mesh: number, into?: SkinnedVertices): SkinnedVertices {
    const { meshes } = this.rig;
    const index =
      meshes.length > 0
        ? whole(mesh, "the mesh", 0, meshes.length - 1)
        : refuse("the mesh", "one of the rig's, and it has none", mesh);
    const { length } = meshes[index].positions;
    if (into !== undefined && !(hasFloats(into?.positions, length) && hasFloats(into.normals, length))) {
      refuse("into", `positions and normals, each a Float32Array of ${length} numbers`, into);
    }
    const result = into ?? { positions: new Float32Array(length), normals: new Float32Array(length) };
    this.pose();
    this.repertoire.poser.skin(index, result);
    return result;
  }

  /** The tightest box around its posed vertices, or around its bones if it has no mesh. */
  get bounds(): RigBounds {
    const min: [number, number, number] = [Infinity, Infinity, Infinity];
    const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
    const include = (points: ArrayLike<number>, first: number, stride: number): void => {
      for (let axis = 0; axis < 3; axis++) {
        for (let at = first + axis; at < points.length; at += stride) {
          min[axis] = Math.min(min[axis], points[at]);
          max[axis] = Math.max(max[axis], points[at]);
        }
      }
    };
    const { meshes } = this.rig;
    const longest = meshes.reduce((most, { positions }) => Math.max(most, positions.length), 0);
    const scratch = { positions: new Float32Array(longest), normals: new Float32Array(longest) };
    this.pose();
    for (const [index, { positions }] of meshes.entries()) {
      this.repertoire.poser.skin(index, scratch);
      include(scratch.positions.subarray(0, positions.length), 0, 3);
    }
    if (min[0] === Infinity) {
      include(this.rig.bones.length > 0 ? this.pose().worlds : this.worldTransform(), 12, 16);
    }
    return { min, max };
  }

  /**
   * Makes another player, of any rig, follow a socket; its `transform` becomes relative to that. One that stands alone
   * goes by this player's clock from then on. Update the crowd of one that does not after this player's.
   */
  attach(child: RigPlayer, socket: string): void {
    this.checkAlive();
    if (!(child instanceof RigPlayer)) {
      refuse("what is attached", "a RigPlayer", child);
    }
    child.checkAlive();
    this.rig.socket(socket);
    checkAttachment(this, child, child.height);
    child.detach();
    child.holder = { parent: this, socket };
    this.children = [...this.children, child];
    if (child.seat < 0) {
      child.setClock(this.clock);
    }
  }

  /** Takes this player off the socket that holds it, if any. */
  detach(): void {
    const { parent } = this;
    if (parent !== undefined) {
      parent.children = parent.children.filter((child) => child !== this);
      this.holder = undefined;
      this.touch();
      if (this.seat < 0) {
        this.setClock(undefined);
      }
    }
  }

  /** The player that it is attached to. */
  get parent(): RigPlayer | undefined {
    return this.holder?.parent;
  }

  /** Gives up its place in its crowd, lets go of what is attached, and stops for good. The rig stays usable. */
  override dispose(): void {
    for (const player of [this, ...this.children]) {
      player.detach();
    }
    if (this.seat >= 0) {
      this.clock?.vacate?.(this.seat);
    }
    this.seat = -1;
    this.setClock(undefined);
    super.dispose();
  }

  /** @internal */
  join(troupe: Troupe<RigPlayer>, seat: number): void {
    troupe.members[seat] = this;
    this.seat = seat;
    this.setClock(troupe);
    this.touch();
  }

  /** @internal */
  override setClock(clock: Clock | undefined): void {
    super.setClock(clock);
    for (const child of this.children.filter(({ seat }) => seat < 0)) {
      child.setClock(clock);
    }
  }

  /** @internal */
  override advance(clock: Clock): void {
    super.advance(clock);
    for (let index = 0; index < this.children.length; index++) {
      if (this.children[index].seat < 0) {
        this.children[index].advance(clock);
      }
    }
  }

  /** How many levels of attachments hang from it. */
  private get height(): number {
    return this.children.reduce((most, child) => Math.max(most, child.height + 1), 0);
  }
}

function hasFloats(floats: unknown, length: number): boolean {
  return floats instanceof Float32Array && floats.length === length;
}
