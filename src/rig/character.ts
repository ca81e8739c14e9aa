import { mat3, vec3 } from "gl-matrix";
import { CelworkError } from "../base/errors.js";
import { type Clock, FIRST_OWN_SLOT } from "../time/playhead.js";
import { RIG_LIMITS } from "./data/checks.js";
import type { BoneKey, Numbers, RigTransform } from "./data/spec.js";
import { identity, matrixOf, product } from "./data/transforms.js";
import type { Results } from "./kernel/poser.js";
import { findRoot } from "./play/find-root.js";
import type { Repertoire } from "./play/repertoire.js";
import { RigLayer, type RigLayerOptions } from "./play/rig-layer.js";
import { RigPlayback } from "./play/rig-playback.js";
import { PLAIN, type Sampling } from "./play/sampler.js";
import type { RigData } from "./rig-data.js";

const TRANSFORM = FIRST_OWN_SLOT;
const NO_LAYERS: readonly RigLayer[] = [];

/** A rig's playhead with a place and layers: the per-frame work of a rig player. */
export abstract class Character extends RigPlayback {
  /** @internal */
  declare protected readonly numbers: number[];
  /**
   * The socket that holds it.
   * @internal
   */
  protected holder: { readonly parent: Character; readonly socket: string } | undefined = undefined;
  private ownLayers = NO_LAYERS;
  private sampling: Sampling = PLAIN;
  private moved: number[] | undefined = undefined;

  /** @internal */
  constructor(repertoire: Repertoire) {
    super(repertoire, identity());
  }

  /** The data that it plays. */
  get rig(): RigData {
    return this.repertoire.rig;
  }

  /**
   * Its place in the world, or on the socket that holds it. It reads as a matrix, and takes a matrix, or
   * translation, rotation and scale.
   * @example guard.transform = { translation: [4, 0, 2], scale: 0.5 };
   */
  get transform(): number[] {
    return this.numbers.slice(TRANSFORM, TRANSFORM + 16);
  }

  set transform(transform: RigTransform | Numbers) {
    matrixOf(transform, "transform").forEach((value, index) => {
      this.numbers[TRANSFORM + index] = value;
    });
    this.touch();
  }

  /** A quick way to set `transform`. `yaw` is degrees about the y axis, anticlockwise seen from above. Defaults: 0 and 1. */
  place(x: number, y: number, z: number, yaw = 0, scale = 1): void {
    const areFinite =
      Number.isFinite(x) &&
      Number.isFinite(y) &&
      Number.isFinite(z) &&
      Number.isFinite(yaw) &&
      Number.isFinite(scale);
    if (!areFinite || Math.abs(x) + Math.abs(y) + Math.abs(z) + Math.abs(scale) > RIG_LIMITS.magnitude) {
      throw new CelworkError(
        "invalid-argument",
        "x, y, z, yaw and scale must be finite numbers within ±1e12",
      );
    }
    const { numbers } = this;
    const sin = Math.sin((yaw * Math.PI) / 180) * scale;
    const cos = Math.cos((yaw * Math.PI) / 180) * scale;
    numbers.fill(0, TRANSFORM, TRANSFORM + 12);
    numbers[TRANSFORM] = cos;
    numbers[TRANSFORM + 2] = 0 - sin;
    numbers[TRANSFORM + 5] = scale;
    numbers[TRANSFORM + 8] = sin;
    numbers[TRANSFORM + 10] = cos;
    numbers[TRANSFORM + 12] = x;
    numbers[TRANSFORM + 13] = y;
    numbers[TRANSFORM + 14] = z;
    this.touch();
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
    const layer = new RigLayer(this.repertoire, options, (leaving) => {
      this.ownLayers = this.ownLayers.filter((other) => other !== leaving);
      this.touch();
    });
    layer.setClock(this.clock);
    this.ownLayers = [...this.ownLayers, layer];
    return layer;
  }

  /**
   * Plays clips in place, and hands their movement over the ground to the game in `travel`. Set it to the bone that
   * carries the character, or to true to have that found. It reads as true or false. Default false.
   */
  get rootMotion(): boolean {
    return this.sampling.root !== undefined;
  }

  set rootMotion(root: BoneKey | boolean) {
    const { rig } = this;
    const bone = root === false ? undefined : rig.skeleton.indexOf(root === true ? findRoot(rig) : root);
    this.sampling = bone === undefined ? PLAIN : this.repertoire.inPlace(bone);
    this.moved = bone === undefined ? undefined : [0, 0, 0];
    this.touch();
  }

  /** With `rootMotion`: the index of the bone that carries it. */
  get rootBone(): number | undefined {
    return this.sampling.root?.bone;
  }

  /** With `rootMotion`: how far the latest update would have moved it, turned and scaled by its `transform`. */
  get travel(): [number, number, number] {
    const [x, y, z] = vec3.transformMat3([], this.moved ?? [0, 0, 0], mat3.fromMat4([], this.transform));
    return [x + 0, y + 0, z + 0];
  }

  /** Also disposes of its layers. */
  override dispose(): void {
    for (const layer of this.ownLayers) {
      layer.dispose();
    }
    super.dispose();
  }

  /** @internal */
  override setClock(clock: Clock | undefined): void {
    super.setClock(clock);
    for (const layer of this.ownLayers) {
      layer.setClock(clock);
    }
  }

  /** @internal */
  override advance(clock: Clock): void {
    super.advance(clock);
    for (let index = 0; index < this.ownLayers.length; index++) {
      this.ownLayers[index].advance(clock);
    }
    if (this.moved !== undefined) {
      this.measureTravel(this.moved, clock);
    }
  }

  /** @internal */
  override takeChange(): boolean {
    let hasChanged = super.takeChange() || this.holder !== undefined;
    for (let index = 0; index < this.ownLayers.length; index++) {
      hasChanged = this.ownLayers[index].takeChange() || hasChanged;
    }
    return hasChanged;
  }

  /**
   * Runs the kernels for the clock's time. `inModelSpace` leaves its own transform out.
   * @internal
   */
  pose(inModelSpace = false): Results {
    const { poser } = this.repertoire;
    if (inModelSpace || this.holder !== undefined) {
      poser.begin(inModelSpace ? identity() : this.worldTransform(), 0);
    } else {
      poser.begin(this.numbers, TRANSFORM);
    }
    this.addOwnSamples(this.sampling);
    if (this.sampling.root !== undefined) {
      poser.addShift(this.sampling.root.bone);
    }
    for (let index = 0; index < this.ownLayers.length; index++) {
      this.ownLayers[index].addSteps(this.sampling.root);
    }
    return poser.run();
  }

  /**
   * Its transform, through any socket that holds it.
   * @internal
   */
  worldTransform(): number[] {
    const { holder } = this;
    return holder === undefined
      ? this.transform
      : product(holder.parent.socketWorld(holder.socket), this.transform);
  }

  /** @internal */
  protected socketWorld(name: string): number[] {
    const { bone, offset } = this.rig.socket(name);
    return product(this.pose().worlds.subarray(bone * 16, bone * 16 + 16), offset);
  }

  private measureTravel(sum: number[], { cursor, previous, now }: Clock): void {
    // What lies before the previous update is not travelled, however long ago the clip is said to have started.
    cursor.time = Number.isNaN(previous) ? now : previous;
    this.position(cursor);
    const from = cursor.time;
    cursor.time = now;
    this.position(cursor);
    this.sampling.root?.addTravel(sum.fill(0), this.schedule, this.fade, from, cursor.time, 1);
  }
}
