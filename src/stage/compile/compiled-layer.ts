import { RGB_MASK } from "../../base/color.js";
import { solveTurn } from "../../base/turn.js";
import { asPair } from "../../model/cell-grid.js";
import type { ResolvedLayer } from "../../model/resolve-layer.js";
import type { Track } from "../../motion/track.js";
import { EPSILON } from "../../time/cursor.js";
import type { Steps } from "../../time/steps.js";
import type { Picture } from "../drawing/picture.js";
import type { Pose } from "../pose.js";
import { CompiledFrame } from "./compiled-frame.js";
import type { PicturePool } from "./picture-pool.js";
import { ValueTrack } from "./value-track.js";

/** What one player shows in place of the data's own choice. -1 leaves the frame or the cell alone. */
export interface LayerChoice {
  readonly frame: number;
  readonly cell: number;
  readonly visible: boolean;
  readonly tint: number;
}

export const NO_CHOICE: LayerChoice = { frame: -1, cell: -1, visible: true, tint: RGB_MASK };

/** A layer as read-only tables. Sampling it keeps no state and allocates nothing. */
export class CompiledLayer {
  readonly source: ResolvedLayer;
  readonly frames: readonly CompiledFrame[];
  readonly hasMarks: boolean;
  private readonly delay: number;
  private readonly freezeAt: number;
  private readonly hideAt: number;
  private readonly isEndless: boolean;

  private readonly playlist: Steps | undefined;
  private readonly cells: Steps | undefined;
  private readonly fade: ValueTrack | undefined;
  private readonly path: Track | undefined;
  private readonly rotate: ValueTrack | undefined;
  private readonly scale: ValueTrack | undefined;
  private readonly orients: boolean;

  // What holds where a channel is absent, disabled or constant.
  private readonly cell: number;
  private readonly alpha: number;
  private readonly angle: number;
  private readonly scaleX: number;
  private readonly scaleY: number;

  private readonly originX: number;
  private readonly originY: number;
  private readonly rotateCenterX: number;
  private readonly rotateCenterY: number;
  private readonly scaleCenterX: number;
  private readonly scaleCenterY: number;

  constructor(source: ResolvedLayer, pool: PicturePool) {
    const { spec } = source;
    const [fade, rotate, scale] = [ifEnabled(spec.fade), ifEnabled(spec.rotate), ifEnabled(spec.scale)];
    this.source = source;
    this.frames = spec.frames.map((_, index) => new CompiledFrame(source, index, pool));
    this.hasMarks = spec.frames.some((frame) => frame.sockets !== undefined || frame.boxes !== undefined);
    this.delay = source.delay;
    this.freezeAt = source.freezeAt;
    this.hideAt = source.hideAt;
    this.isEndless = source.end === Infinity;

    const single = (value: number): number[] => [value];
    this.playlist = source.playlist;
    this.cells = source.cells?.steps;
    this.fade = source.fade && fade && new ValueTrack(source.fade, fade.values.map(single));
    this.path = source.path;
    this.rotate = source.rotate && rotate && new ValueTrack(source.rotate, rotate.values.map(single));
    this.scale = source.scale && scale && new ValueTrack(source.scale, scale.values.map(asPair));
    this.orients = spec.path?.orient === true;

    this.cell = source.cells?.first ?? 0;
    this.alpha = fade?.values[0] ?? 1;
    this.angle = rotate?.values[0] ?? 0;
    [this.scaleX, this.scaleY] = asPair(scale?.values[0] ?? 1);
    [this.originX, this.originY] = spec.origin ?? [0, 0];
    [this.rotateCenterX, this.rotateCenterY] = rotate?.center ?? [0, 0];
    [this.scaleCenterX, this.scaleCenterY] = scale?.center ?? [0, 0];
  }

  /** Fills the pose for its `clipTime`, and returns the picture; undefined if the layer does not show. */
  sample(pose: Pose, choice: LayerChoice): Picture | undefined {
    if (!choice.visible || !this.enter(pose)) {
      return undefined;
    }
    this.step(pose);
    if (choice.frame >= 0 && choice.frame < this.frames.length) {
      pose.frame = choice.frame;
    }
    const frame = this.frames[pose.frame];
    if (choice.cell >= 0 && choice.cell < frame.cellCount) {
      pose.cell = choice.cell;
    }
    pose.tint = choice.tint;
    pose.alpha = frame.ignoresFade ? 1 : this.alpha;
    if (this.fade !== undefined && !frame.ignoresFade) {
      const row = this.fade.locate(pose);
      const alpha = this.fade.table[row] + this.fade.table[row + 1] * pose.progress;
      pose.alpha = alpha > 1 ? 1 : Math.max(alpha, 0);
    }
    this.place(pose, frame);
    return frame.pictureOf(pose.cell);
  }

  /** Sets `pose.time` to the channels' clock, and returns whether the layer shows then. */
  enter(pose: Pose): boolean {
    // Only a loop that runs backwards gets before the start. What loops goes on there, and the rest waits.
    if (pose.clipTime + EPSILON < 0) {
      pose.time = this.isEndless ? pose.clipTime : 0;
      return this.isEndless || this.delay === 0;
    }
    const time = pose.clipTime - this.delay;
    pose.time = Math.min(time, this.freezeAt);
    return time + EPSILON >= 0 && time + EPSILON < this.hideAt;
  }

  /** Sets `pose.frame` and `pose.cell` for `pose.time`. */
  step(pose: Pose): void {
    pose.frame = this.playlist === undefined ? 0 : this.playlist.itemAt(pose);
    pose.cell = this.cells === undefined ? this.cell : this.cells.itemAt(pose);
  }

  /** Offset, then scale, then rotation, then origin and path. */
  private place(pose: Pose, frame: CompiledFrame): void {
    let { scaleX, scaleY, angle, originX, originY } = this;
    if (this.scale !== undefined) {
      const row = this.scale.locate(pose);
      const { table } = this.scale;
      scaleX = table[row] + table[row + 1] * pose.progress;
      scaleY = table[row + 2] + table[row + 3] * pose.progress;
    }
    if (this.rotate !== undefined) {
      const row = this.rotate.locate(pose);
      angle = this.rotate.table[row] + this.rotate.table[row + 1] * pose.progress;
    }
    if (this.path !== undefined) {
      this.path.sample(pose);
      originX += pose.pathX;
      originY += pose.pathY;
      angle += this.orients ? pose.pathAngle : 0;
    }
    let sin = 0;
    let cos = 1;
    if (angle !== 0) {
      pose.angle = angle;
      solveTurn(pose);
      sin = pose.sin;
      cos = pose.cos;
    }
    const x = (frame.x - this.scaleCenterX) * scaleX + this.scaleCenterX - this.rotateCenterX;
    const y = (frame.y - this.scaleCenterY) * scaleY + this.scaleCenterY - this.rotateCenterY;
    const matrix = pose.layer;
    matrix.a = cos * scaleX;
    matrix.b = sin * scaleX;
    matrix.c = -sin * scaleY;
    matrix.d = cos * scaleY;
    matrix.e = cos * x - sin * y + this.rotateCenterX + originX;
    matrix.f = sin * x + cos * y + this.rotateCenterY + originY;
  }
}

function ifEnabled<Spec extends { enabled?: boolean }>(spec: Spec | undefined): Spec | undefined {
  return spec?.enabled === false ? undefined : spec;
}
