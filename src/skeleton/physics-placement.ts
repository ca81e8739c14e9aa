import { Matrix } from "../base/matrix.js";
import { ROW_LENGTH } from "../playback/playhead.js";
import { ROTATION, SCALE_X, X } from "../pose/place-layers.js";
import type { Evaluator } from "../stage/evaluator.js";
import type { Hosting, HostObject } from "../stage/host-object.js";
import type { Sprite } from "../stage/sprite.js";
import { carrierOf, holderOf, LocalMatrix } from "../stage/tree.js";

/** `x, y, rotation, scaleX, scaleY`, as they lie in a row. */
const COLUMNS = 5;

/**
 * The places of a sprite, of all that hold it, and of its host's object. What a game has changed of them between two
 * updates is spread evenly over the second, so that uniform motion feels the same at any frame rate.
 */
export class SpreadMoves {
  /** The host's `x, y` come first. These are as of the end of the latest update. */
  private seen: number[] = [];
  /** What has changed since, or nothing. */
  private moves: number[] | undefined = undefined;

  constructor(private readonly sprite: Sprite) {}

  /** For a sprite that has come to another place in the tree. */
  forget(): void {
    this.seen.length = 0;
    this.moves = undefined;
  }

  /** An update that took no time leaves the moves for the next. */
  endUpdate(scratch: Placer, tookTime: boolean): void {
    if (tookTime || this.seen.length === 0) this.read(this.seen, scratch);
  }

  beginUpdate(scratch: Placer): void {
    const { seen } = this;
    const present = this.read(scratch.numbers, scratch);
    let hasMoves = false;
    for (let at = 0; at < seen.length; at++) {
      const column = X + ((at - 2) % COLUMNS);
      const move = present[at] - seen[at];
      const flips = at >= 2 && column >= SCALE_X && present[at] * seen[at] <= 0;
      // NaN stands for what follows a motion, which is known at every time.
      present[at] = flips ? 0 : (column === ROTATION ? move - 360 * Math.round(move / 360) : move) || 0;
      hasMoves ||= present[at] !== 0;
    }
    this.moves = hasMoves ? present.slice(0, seen.length) : undefined;
  }

  /** Takes back a share of the moves, until `restore` is given the result. */
  takeBack(share: number): number[] | undefined {
    const { sprite, moves } = this;
    for (let link: Sprite | undefined = sprite; link; link = holderOf(link)) {
      link.catchUp();
    }
    if (moves === undefined || share === 0) {
      return undefined;
    }
    const saved = [share * moves[0], share * moves[1]];
    for (let link: Sprite | undefined = sprite; link; link = holderOf(link)) {
      for (let at = link.row * ROW_LENGTH + X, end = at + COLUMNS; at < end; at++) {
        saved.push(link.numbers[at]);
        link.numbers[at] -= share * (moves[saved.length - 1] ?? 0);
      }
    }
    return saved;
  }

  restore(saved: readonly number[] | undefined): void {
    for (let link = saved && this.sprite, from = 2; link && saved; link = holderOf(link)) {
      for (let at = link.row * ROW_LENGTH + X, end = at + COLUMNS; at < end; at++) {
        link.numbers[at] = saved[from++];
      }
    }
  }

  private read(out: number[], { host }: Placer): number[] {
    const { sprite } = this;
    const object = hostOf(sprite);
    object?.findPlacement(host);
    const isHosted = object !== undefined && !follows(carrierOf(sprite));
    out[0] = isHosted ? host.e : NaN;
    out[1] = isHosted ? host.f : NaN;
    let count = 2;
    for (let link: Sprite | undefined = sprite; link; link = holderOf(link)) {
      const led = !follows(link) ? X : link.extras?.follower?.orients ? SCALE_X : ROTATION;
      for (let column = X; column < X + COLUMNS; column++) {
        out[count++] = column < led ? NaN : link.numbers[link.row * ROW_LENGTH + column];
      }
    }
    return out;
  }
}

/** Finds where sprites are in the world. The players of one skeleton share it. */
export class Placer {
  readonly host = new Matrix();
  readonly numbers: number[] = [];
  private readonly local = new LocalMatrix();

  /** Sets a matrix from clip space to the world, with NaN if the sprite does not show. `saved` is from `takeBack`. */
  find(sprite: Sprite, evaluator: Evaluator, toWorld: Matrix, saved?: readonly number[]): void {
    const { pose } = evaluator;
    if (!evaluator.findParent(sprite)) {
      toWorld.a = NaN;
      return;
    }
    toWorld.copy(this.local.read(sprite));
    toWorld.e -= toWorld.a * pose.anchorX + toWorld.c * pose.anchorY;
    toWorld.f -= toWorld.b * pose.anchorX + toWorld.d * pose.anchorY;
    if (pose.hasParent) {
      toWorld.setProduct(pose.parent, toWorld);
    }
    const object = hostOf(sprite);
    if (object !== undefined) {
      object.findPlacement(this.host);
      toWorld.setProduct(this.host, toWorld);
      toWorld.e -= saved?.[0] ?? 0;
      toWorld.f -= saved?.[1] ?? 0;
    }
  }
}

function hostOf(sprite: Sprite): HostObject | undefined {
  return (sprite.clock as Hosting | undefined)?.hostOf?.(sprite);
}

function follows({ extras }: Sprite): boolean {
  return extras?.follower?.course.motion !== undefined;
}

/**
 * Sets `last` to the matrix from an earlier clip space to the present one, and `directions` to one that keeps lengths and
 * takes the world's directions there. A sprite that has flipped has only moved, and one that is flattened has stood still.
 */
export function compare(before: Matrix, now: Matrix, last: Matrix, directions: Matrix): void {
  const { a, b, c, d } = now;
  const area = a * d - b * c;
  last.reset();
  directions.reset();
  if (!(Math.abs(area) > 0 && Math.abs(area) < Infinity)) {
    return;
  }
  const across = Math.sign(area) * Math.sqrt(d * d + b * b);
  const down = Math.sign(area) * Math.sqrt(c * c + a * a);
  directions.a = d / across;
  directions.b = -b / across;
  directions.c = -c / down;
  directions.d = a / down;
  if (Number.isNaN(before.a)) {
    return;
  }
  const [x, y] = [before.e - now.e, before.f - now.f];
  last.e = (d * x - c * y) / area;
  last.f = (a * y - b * x) / area;
  if ((before.a * before.d - before.b * before.c) * area > 0) {
    last.a = (d * before.a - c * before.b) / area;
    last.b = (a * before.b - b * before.a) / area;
    last.c = (d * before.c - c * before.d) / area;
    last.d = (a * before.d - b * before.c) / area;
  }
}
