import { mat3, vec3 } from "gl-matrix";
import { knownOptions, refuse, whole } from "../base/arguments.js";
import { CelworkError } from "../base/errors.js";
import { Attachments, checkAttachment, unlink } from "../playback/attachments.js";
import type { Cue } from "../playback/cue.js";
import { Playback } from "../playback/playback.js";
import { type Crossfade, nowOf } from "../playback/playhead.js";
import type { Schedule } from "../playback/schedule.js";
import type { RigEvents } from "../time/events.js";
import { boundsOfPose, type RigBounds } from "./bounds.js";
import { CompiledRig, type PlayableClip } from "./compiled-rig.js";
import { RIG_LIMITS } from "./data/checks.js";
import type { BoneKey, Numbers, RigTransform } from "./data/spec.js";
import { identity, matrixOf, product } from "./data/transforms.js";
import { findRoot } from "./find-root.js";
import { type Results, StepKind } from "./kernel/poser.js";
import type { SkinnedVertices } from "./kernel/skinner.js";
import { setPlacement } from "./placement.js";
import { RigClock } from "./rig-clock.js";
import type { RigData } from "./rig-data.js";
import { RigLayer, type RigLayerOptions } from "./rig-layer.js";
import type { RootMotion } from "./root-motion.js";

/** Each option is also a property of the player, and can be set later. */
export interface RigPlayerOptions {
  /** Its place in the world: a matrix, or translation, rotation and scale. Default: the origin. */
  readonly transform?: RigTransform | Numbers;
  /** 1, the default, is the clips' own pace, and a negative speed runs backwards. */
  readonly speed?: number;
  /** Plays clips in place: true, or the bone that carries the character. Default false. */
  readonly rootMotion?: BoneKey | boolean;
}

const NO_LAYERS: readonly RigLayer[] = [];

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
export class RigPlayer extends Playback<RigEvents> {
  /** @internal */
  declare schedule: Schedule<PlayableClip>;
  /** @internal */
  crossfade: Crossfade<PlayableClip> | undefined = undefined;
  /** @internal */
  declare clock: RigClock | undefined;
  /** @internal */
  attachments: Attachments<RigPlayer> | undefined = undefined;
  /** @internal */
  readonly compiled: CompiledRig;
  private readonly matrix = Float64Array.from(identity());
  private ownLayers = NO_LAYERS;
  private crowdIndex = -1;
  private root: RootMotion | undefined = undefined;
  /** With `root`: the way that it has come in this update, in the model's space, and up to which time. */
  private moved: number[] | undefined = undefined;
  private movedUntil = NaN;
  /** The part of that way, in the world, that came before a listener turned or scaled it. */
  private kept: number[] | undefined = undefined;

  constructor(rig: RigData, options: RigPlayerOptions = {}) {
    const compiled = CompiledRig.of(rig);
    super(compiled.restSchedule);
    this.compiled = compiled;
    knownOptions(options, ["transform", "speed", "rootMotion"]);
    const { transform, speed = 1, rootMotion = false } = options;
    if (transform !== undefined) {
      this.transform = transform;
    }
    this.speed = speed;
    this.rootMotion = rootMotion;
  }

  /** The data that it plays. */
  get rig(): RigData {
    return this.compiled.rig;
  }

  /**
   * Its place in the world, or on the socket that holds it. It reads as a matrix, and takes a matrix, or
   * translation, rotation and scale.
   * @example guard.transform = { translation: [4, 0, 2], scale: 0.5 };
   */
  get transform(): number[] {
    return [...this.matrix];
  }

  set transform(transform: RigTransform | Numbers) {
    const matrix = matrixOf(transform, "transform");
    this.keepTravel();
    this.matrix.set(matrix);
    this.clock?.touch(this.row);
  }

  /** A quick way to set `transform`. `yaw` is degrees about the y axis, anticlockwise seen from above. Defaults: 0 and 1. */
  place(x: number, y: number, z: number, yaw = 0, scale = 1): void {
    this.keepTravel();
    setPlacement(this.matrix, x, y, z, yaw, scale);
    this.clock?.touch(this.row);
  }

  /** In the order in which they apply. */
  get layers(): readonly RigLayer[] {
    return this.ownLayers;
  }

  /**
   * Adds a playhead whose clips apply over the character's own. There may be up to 8.
   * @example guard.addLayer({ mask: ["spine"] }).play("Wave", { crossfade: 200 });
   */
  addLayer(options: RigLayerOptions = {}): RigLayer {
    this.checkAlive();
    if (this.ownLayers.length === RIG_LIMITS.layers) {
      throw new CelworkError("limit-exceeded", `a character may have at most ${RIG_LIMITS.layers} layers`);
    }
    const layer = new RigLayer(this.compiled, options, (leaving) => {
      this.ownLayers = this.ownLayers.filter((other) => other !== leaving);
      this.clock?.touch(this.row);
    });
    this.clock?.add(layer);
    this.ownLayers = [...this.ownLayers, layer];
    return layer;
  }

  /**
   * Plays clips in place, and hands their movement over the ground to the game in `travel`. Set it to the bone that
   * carries the character, or to true to have that found. It reads as true or false. Default false.
   */
  get rootMotion(): boolean {
    return this.root !== undefined;
  }

  set rootMotion(root: BoneKey | boolean) {
    const { rig } = this;
    const bone = root === false ? undefined : rig.skeleton.indexOf(root === true ? findRoot(rig) : root);
    this.root = bone === undefined ? undefined : this.compiled.rootMotion(bone);
    this.moved = bone === undefined ? undefined : [0, 0, 0];
    this.movedUntil = nowOf(this);
    this.kept = undefined;
    this.clock?.watch(this, bone !== undefined);
    this.clock?.touch(this.row);
  }

  /** With `rootMotion`: the index of the bone that carries it. */
  get rootBone(): number | undefined {
    return this.root?.bone;
  }

  /** With `rootMotion`: how far the latest update would have moved it, turned and scaled by its `transform`. */
  get travel(): [number, number, number] {
    this.catchUp();
    const [x, y, z] = vec3.transformMat3([], this.moved ?? [0, 0, 0], mat3.fromMat4([], this.transform));
    const [keptX, keptY, keptZ] = this.kept ?? [0, 0, 0];
    return [x + keptX + 0, y + keptY + 0, z + keptZ + 0];
  }

  /** Its place in its crowd's buffers, which it keeps; -1 if it stands alone. */
  get index(): number {
    return this.crowdIndex;
  }

  /** Moves a player that is in no crowd to a time, in milliseconds on any clock, and delivers its events. */
  update(time: number): void {
    this.checkAlive();
    if (this.crowdIndex >= 0 || this.parent !== undefined) {
      const owner = this.crowdIndex >= 0 ? "in a crowd; update that" : "attached; update its parent";
      throw new CelworkError("invalid-argument", `this player is ${owner} instead`);
    }
    const clock = this.clock ?? new RigClock();
    if (this.clock === undefined) {
      this.moveToClock(clock);
    }
    clock.update(time);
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
    this.compiled.poser.skin(index, result);
    return result;
  }

  /** The tightest box around its posed vertices, or around its bones if it has no mesh. */
  get bounds(): RigBounds {
    const { worlds } = this.pose();
    return boundsOfPose(this.compiled.poser, worlds.length > 0 ? worlds.slice() : this.worldTransform());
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
    checkAttachment<RigPlayer>(this, child);
    unlink(child);
    child.attachments = Object.assign(child.attachments ?? new Attachments<RigPlayer>(), {
      parent: this,
      socket,
    });
    this.attachments ??= new Attachments();
    this.attachments.children.add(child);
    if (child.crowdIndex < 0) {
      child.moveToClock(this.clock);
    }
  }

  /** Takes this player off the socket that holds it, if any. */
  detach(): void {
    if (unlink<RigPlayer>(this)) {
      this.clock?.touch(this.row);
      if (this.crowdIndex < 0) {
        this.moveToClock(undefined);
      }
    }
  }

  /** The player that it is attached to. */
  get parent(): RigPlayer | undefined {
    return this.attachments?.parent;
  }

  /** Gives up its place in its crowd, lets go of its layers and of what is attached, and stops for good. The rig stays usable. */
  override dispose(): void {
    for (const player of [this, ...(this.attachments?.children ?? [])]) {
      player.detach();
    }
    for (const layer of this.ownLayers) {
      layer.dispose();
    }
    if (this.crowdIndex >= 0) {
      this.clock?.vacate?.(this.crowdIndex);
    }
    this.crowdIndex = -1;
    this.moveToClock(undefined);
    super.dispose();
  }

  /** @internal */
  join(clock: RigClock, crowdIndex: number): void {
    this.crowdIndex = crowdIndex;
    this.moveToClock(clock);
  }

  /**
   * Whether its pose may have changed since this was last asked.
   * @internal
   */
  takeChange(clock: RigClock): boolean {
    let hasChanged = clock.takeChange(this) || this.attachments?.parent !== undefined;
    for (let index = 0; index < this.ownLayers.length; index++) {
      hasChanged = clock.takeChange(this.ownLayers[index]) || hasChanged;
    }
    return hasChanged;
  }

  /**
   * Runs the kernels for the clock's time. `inModelSpace` leaves its own transform out.
   * @internal
   */
  pose(inModelSpace = false): Results {
    const { compiled, root } = this;
    const { poser } = compiled;
    poser.begin(
      inModelSpace
        ? identity()
        : this.attachments?.parent === undefined
          ? this.matrix
          : this.worldTransform(),
    );
    compiled.addSamples(this, StepKind.Base, false, root);
    if (root !== undefined) {
      poser.addShift(root.bone);
    }
    for (let index = 0; index < this.ownLayers.length; index++) {
      this.ownLayers[index].addSteps(root);
    }
    return poser.run();
  }

  /**
   * Its transform, through any socket that holds it.
   * @internal
   */
  worldTransform(): number[] {
    const { parent, socket = "" } = this.attachments ?? {};
    return parent === undefined ? this.transform : product(parent.socketWorld(socket), this.transform);
  }

  /**
   * The velocity at which each clip carries it over the ground, for a blend space.
   * @internal
   */
  measure(clips: readonly string[]): [number, number][] {
    const root = this.root ?? this.compiled.rootMotion(findRoot(this.rig));
    return clips.map((clip) => root.velocityOf(this.rig.clip(clip)));
  }

  /** @internal */
  beginTravel(): void {
    this.moved?.fill(0);
    this.kept = undefined;
    // What lies before the first update is not travelled, however long ago the clip is said to have started.
    this.movedUntil = nowOf(this);
  }

  /**
   * Counts its travel so far, so that a listener's command affects only the rest of the update.
   * @internal
   */
  override catchUp(): void {
    const { clock, moved } = this;
    if (moved !== undefined && clock?.isUpdating && !Number.isNaN(this.movedUntil)) {
      this.root?.addTravel(moved, this, this.movedUntil, clock.now);
      this.movedUntil = clock.now;
    }
  }

  /** @internal */
  scheduleFor(cues: readonly Cue[], origin: number): Schedule<PlayableClip> {
    return this.compiled.schedules.get(cues, origin);
  }

  /** @internal */
  checkedName(clip: string | undefined): string {
    return this.compiled.checkName(clip);
  }

  private keepTravel(): void {
    if (this.moved !== undefined && this.clock?.isUpdating) {
      this.kept = this.travel;
      this.moved.fill(0);
    }
  }

  /** Takes its layers along, and whatever is attached and in no crowd. */
  private moveToClock(clock: RigClock | undefined): void {
    for (const member of [this, ...this.ownLayers]) {
      member.clock?.remove(member);
      clock?.add(member);
    }
    clock?.watch(this, this.root !== undefined);
    this.movedUntil = nowOf(this);
    for (const child of this.attachments?.children ?? []) {
      if (child.crowdIndex < 0) {
        child.moveToClock(clock);
      }
    }
  }

  private socketWorld(name: string): number[] {
    const { bone, offset } = this.rig.socket(name);
    return product(this.pose().worlds.subarray(bone * 16, bone * 16 + 16), offset);
  }
}

function hasFloats(floats: unknown, length: number): boolean {
  return floats instanceof Float32Array && floats.length === length;
}
