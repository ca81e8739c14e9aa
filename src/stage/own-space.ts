import { Matrix } from "../base/matrix.js";
import { type MotionSpace, STEP } from "../paths/motion.js";
import type { PathCursor } from "../paths/trajectory.js";
import type { Evaluator } from "./evaluator.js";
import type { Hosting, HostObject } from "./host-object.js";
import type { Sprite } from "./sprite.js";
import { carrierOf, findToWorld, LocalMatrix } from "./tree.js";

export interface Evaluated extends Sprite {
  readonly clock: (Sprite["clock"] & Hosting) | undefined;
  /** Brings it and all that hold it to the clock's time first. */
  evaluator(): Evaluator;
}

/** The space of a sprite's `x` and `y`: that of its group, or of the socket that holds it. */
export class OwnSpace implements MotionSpace {
  private matrix: Matrix | undefined = undefined;
  private scratch: LocalMatrix | undefined = undefined;

  constructor(private readonly sprite: Evaluated) {}

  get isAttached(): boolean {
    return this.sprite.extras?.attachments?.parent !== undefined;
  }

  /** The object of another engine that shows the sprite, if any. */
  get host(): HostObject | undefined {
    return this.sprite.clock?.hostOf?.(this.sprite);
  }

  /** In a host, the world is the space of its object's `x, y`, or with `isThroughContainers` the host's own. */
  findToWorld(isThroughContainers = false): Matrix | undefined {
    const { host } = this;
    if (host !== undefined) {
      return this.findInHost(host, isThroughContainers);
    }
    return this.isAttached || this.sprite.space?.node !== undefined ? this.findFor(this.sprite) : undefined;
  }

  findDrift(cursor: PathCursor, isThroughContainers = false): void {
    const { sprite } = this;
    const carrier = this.isAttached ? carrierOf(sprite).extras?.follower : undefined;
    let vx = 0;
    let vy = 0;
    if (carrier?.course.motion !== undefined && sprite.clock !== undefined) {
      cursor.time = sprite.clock.now;
      carrier.course.peek(cursor);
      const { pathX, pathY } = cursor;
      cursor.time += STEP;
      carrier.course.peek(cursor);
      vx = (cursor.pathX - pathX) * (1000 / STEP);
      vy = (cursor.pathY - pathY) * (1000 / STEP);
    }
    const matrix = (carrier?.space as OwnSpace | undefined)?.findToWorld(isThroughContainers);
    cursor.pathX = matrix === undefined ? vx : matrix.a * vx + matrix.c * vy;
    cursor.pathY = matrix === undefined ? vy : matrix.b * vx + matrix.d * vy;
  }

  private findInHost(host: HostObject, isThroughContainers: boolean): Matrix | undefined {
    if (!(this.isAttached || isThroughContainers)) {
      return undefined;
    }
    const matrix = this.findFor(this.sprite);
    const outer = new Matrix();
    if (this.isAttached) {
      host.findPlacement(outer);
      matrix.setProduct(outer, matrix);
    }
    if (isThroughContainers) {
      host.findContainer(outer);
      matrix.setProduct(outer, matrix);
    }
    return matrix;
  }

  /** While a socket does not show, the parent's own place stands for it. */
  private findFor({ extras, space }: Sprite): Matrix {
    this.matrix ??= new Matrix();
    this.scratch ??= new LocalMatrix();
    const { matrix, scratch } = this;
    const attachments = extras?.attachments;
    const parent = attachments?.parent;
    if (attachments === undefined || parent === undefined) {
      findToWorld(space, matrix, scratch);
      return matrix;
    }
    const evaluator = (parent as Evaluated).evaluator();
    if (evaluator.findSocket(parent, attachments.socket)) {
      matrix.copy(evaluator.socket);
    } else {
      matrix.setProduct(this.findFor(parent), scratch.read(parent));
    }
    return matrix;
  }
}
