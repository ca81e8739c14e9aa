import { knownOptions, refuse } from "../base/arguments.js";
import { CelworkError } from "../base/errors.js";
import { Attachments, checkAttachment, unlink } from "../playback/attachments.js";
import type { Cue } from "../playback/cue.js";
import { Playback } from "../playback/playback.js";
import type { Crossfade } from "../playback/playhead.js";
import type { Schedule } from "../playback/schedule.js";
import type { RigEvents } from "../time/events.js";
import { addSteps, moveToClock } from "./character.js";
import { CompiledRig, type PlayableClip } from "./compiled-rig.js";
import { BonePoseConstraint } from "./constraints/bone-pose.js";
import { addConstraint, NO_CONSTRAINTS, poseConstrained } from "./constraints/constraint-list.js";
import { FootPlacementConstraint } from "./constraints/foot-placement.js";
import { IkConstraint } from "./constraints/ik.js";
import { LookAtConstraint } from "./constraints/look-at.js";
import type {
  BonePose,
  BonePoseOptions,
  FootPlacement,
  FootPlacementOptions,
  RigIk,
  RigIkOptions,
  RigLookAt,
  RigLookAtOptions,
} from "./constraints/options.js";
import { RIG_LIMITS } from "./data/checks.js";
import type { BoneKey, Numbers, RigTransform } from "./data/spec.js";
import { identity, matrixOf, product } from "./data/transforms.js";
import { findRoot } from "./find-root.js";
import type { Results, SkinResults } from "./kernel/poser.js";
import type { SkinnedVertices } from "./kernel/skinner.js";
import { setPlacement } from "./placement.js";
import { boundsOfPlaces, boundsOfPose, type RigBounds, verticesFor } from "./posed-meshes.js";
import { RigClock } from "./rig-clock.js";
import type { RigData } from "./rig-data.js";
import { RigLayer, type RigLayerOptions } from "./rig-layer.js";
import { Travel } from "./travel.js";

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
  /** @internal */
  constraints = NO_CONSTRAINTS;
  /**
   * Only with root motion.
   * @internal
   */
  trip: Travel | undefined = undefined;
  private readonly matrix = Float64Array.from(identity());
  private ownLayers = NO_LAYERS;
  private crowdIndex = -1;

  /** A player that stands alone, with its own `update`. `crowd.add` makes one on a crowd's clock. */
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
    this.trip?.keep();
    this.matrix.set(matrix);
    this.clock?.touchPlacement(this);
  }

  /** A quick way to set `transform`. `yaw` is degrees about the y axis, anticlockwise seen from above. Defaults: 0 and 1. */
  place(x: number, y: number, z: number, yaw = 0, scale = 1): void {
    this.trip?.keep();
    setPlacement(this.matrix, x, y, z, yaw, scale);
    this.clock?.touchPlacement(this);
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
    const layer = new RigLayer(this, options, (leaving) => {
      this.ownLayers = this.ownLayers.filter((other) => other !== leaving);
      this.touch();
    });
    this.clock?.add(layer);
    this.ownLayers = [...this.ownLayers, layer];
    return layer;
  }

  /**
   * Turns the bones above one, so that it reaches a point of the world.
   * @example const grip = guard.addIk({ bone: "hand.r", target: [0.3, 1, 0.4] });
   */
  addIk(options: RigIkOptions): RigIk {
    return addConstraint(this, new IkConstraint(this.rig, options));
  }

  /**
   * Turns a bone towards a point of the world.
   * @example guard.addLookAt({ bone: "head", target: camera.position, limit: 70 });
   */
  addLookAt(options: RigLookAtOptions): RigLookAt {
    return addConstraint(this, new LookAtConstraint(this.rig, options));
  }

  /**
   * Fits the feet to uneven ground, and lowers the hips as needed. The game still sets the character's own height.
   * @example guard.addFootPlacement({ ground: (x, z) => terrain.heightAt(x, z) });
   */
  addFootPlacement(options: FootPlacementOptions): FootPlacement {
    return addConstraint(this, new FootPlacementConstraint(this.rig, options));
  }

  /**
   * Sets or offsets a bone, for this character alone.
   * @example guard.addBonePose({ bone: "head", scale: 1.5 });
   */
  addBonePose(options: BonePoseOptions): BonePose {
    return addConstraint(this, new BonePoseConstraint(this.rig, options));
  }

  /**
   * Plays clips in place, and hands their movement over the ground to the game in `travel`. Set it to the bone that
   * carries the character, or to true to have that found. It reads as true or false. Default false.
   */
  get rootMotion(): boolean {
    return this.trip !== undefined;
  }

  set rootMotion(root: BoneKey | boolean) {
    const { rig } = this;
    const bone = root === false ? undefined : rig.skeleton.indexOf(root === true ? findRoot(rig) : root);
    this.trip =
      bone === undefined ? undefined : new Travel(this.compiled.rootMotion(bone), this, this.matrix);
    this.clock?.watch(this, bone !== undefined);
    this.touch();
  }

  /** With `rootMotion`: the index of the bone that carries it. */
  get rootBone(): number | undefined {
    return this.trip?.root.bone;
  }

  /** With `rootMotion`: how far the latest update would have moved it, turned and scaled by its `transform`. */
  get travel(): [number, number, number] {
    return this.trip?.way ?? [0, 0, 0];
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
      moveToClock(this, clock);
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
    return this.poseSkin().skinMatrices.slice();
  }

  /** The rig's `morphCount` weights. A bone's own start at its `firstMorph`. */
  get morphWeights(): Float32Array {
    return this.poseSkin().morphWeights.slice();
  }

  /** The vertices of one of the rig's `meshes`, morphed and posed. Pass an earlier result as `into` to reuse it. */
  skin(mesh: number, into?: SkinnedVertices): SkinnedVertices {
    const result = verticesFor(this.rig, mesh, into);
    this.poseSkin();
    this.compiled.poser.skin(mesh, result);
    return result;
  }

  /**
   * The tightest box around its posed vertices, or around its bones if it has no mesh. It skins every mesh, so keep it
   * off a crowd's hot path.
   */
  get bounds(): RigBounds {
    const { meshes, bones } = this.rig;
    if (!meshes.some(({ positions }) => positions.length > 0)) {
      return boundsOfPlaces(bones.length > 0 ? this.pose().worlds : this.placement());
    }
    this.poseSkin();
    return boundsOfPose(this.compiled.poser);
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
    child.touch();
    if (child.crowdIndex < 0) {
      moveToClock(child, this.clock);
    }
  }

  /** Takes this player off the socket that holds it, if any. */
  detach(): void {
    if (unlink<RigPlayer>(this)) {
      this.touch();
      if (this.crowdIndex < 0) {
        moveToClock(this, undefined);
      }
    }
  }

  /** The player that it is attached to. */
  get parent(): RigPlayer | undefined {
    return this.attachments?.parent;
  }

  /** Gives up its place in its crowd, lets go of its layers, its constraints and what is attached, and stops for good. The rig stays usable. */
  override dispose(): void {
    for (const player of [this, ...(this.attachments?.children ?? [])]) {
      player.detach();
    }
    for (const part of [...this.ownLayers, ...this.constraints]) {
      part.dispose();
    }
    if (this.crowdIndex >= 0) {
      this.clock?.vacate?.(this.crowdIndex);
    }
    this.crowdIndex = -1;
    moveToClock(this, undefined);
    super.dispose();
  }

  /** @internal */
  join(clock: RigClock, crowdIndex: number): void {
    this.crowdIndex = crowdIndex;
    moveToClock(this, clock);
  }

  /** @internal */
  touch(): void {
    this.clock?.touch(this.row);
  }

  /**
   * Runs the kernels for the clock's time. `reader` is the constraint that asks, if any.
   * @internal
   */
  pose(reader?: object): Results {
    if (this.constraints.length > 0) {
      return poseConstrained(this, reader);
    }
    const matrix = this.placement(reader);
    const { poser } = this.compiled;
    addSteps(this, matrix, poser.boneSpace);
    return poser.run();
  }

  /**
   * Likewise, but quicker, for those who need no bones.
   * @internal
   */
  poseSkin(): SkinResults {
    if (this.constraints.length > 0) {
      return this.pose();
    }
    const matrix = this.placement();
    const { poser } = this.compiled;
    return addSteps(this, matrix, poser.bindSpace) ? poser.run() : this.pose();
  }

  /**
   * Its transform, through any socket that holds it.
   * @internal
   */
  placement(reader?: object): Numbers {
    const { attachments } = this;
    return attachments?.parent === undefined
      ? this.matrix
      : product(attachments.parent.socketWorld(attachments.socket, reader), this.matrix);
  }

  /**
   * The velocity at which each clip carries it over the ground, for a blend space.
   * @internal
   */
  measure(clips: readonly string[]): [number, number][] {
    const root = this.trip?.root ?? this.compiled.rootMotion(findRoot(this.rig));
    return clips.map((clip) => root.velocityOf(this.rig.clip(clip)));
  }

  /** @internal */
  override catchUp(): void {
    this.trip?.catchUp();
  }

  /** @internal */
  scheduleFor(cues: readonly Cue[], origin: number): Schedule<PlayableClip> {
    return this.compiled.schedules.get(cues, origin);
  }

  /** @internal */
  checkedName(clip: string | undefined): string {
    return this.compiled.checkName(clip);
  }

  private socketWorld(name: string, reader?: object): number[] {
    const { bone, offset } = this.rig.socket(name);
    return product(this.pose(reader).worlds.subarray(bone * 16, bone * 16 + 16), offset);
  }
}
