import type { Turn } from "../base/turn.js";
import { PathCursor } from "../motion/track.js";
import { COLOR_WORD, type DrawList, ITEM_WORDS } from "./drawing/draw-list.js";
import type { Picture } from "./drawing/picture.js";

/** Maps (x, y) to (a·x + c·y + e, b·x + d·y + f). */
export class Matrix {
  a = 1;
  b = 0;
  c = 0;
  d = 1;
  e = 0;
  f = 0;

  /** Becomes `inner` followed by `outer`. Either may be this matrix itself. */
  setProduct(outer: Matrix, inner: Matrix): void {
    const { a, b, c, d, e, f } = outer;
    const { a: acrossX, b: acrossY, c: downX, d: downY, e: x, f: y } = inner;
    this.a = a * acrossX + c * acrossY;
    this.b = b * acrossX + d * acrossY;
    this.c = a * downX + c * downY;
    this.d = b * downX + d * downY;
    this.e = a * x + c * y + e;
    this.f = b * x + d * y + f;
  }
}

/** One layer of one player at one moment. Sampling fills the same pose again and again. */
export class Pose extends PathCursor implements Turn {
  clipTime = 0;
  angle = 0;
  sin = 0;
  cos = 1;

  /** From clip space to the stage. */
  readonly player = new Matrix();
  playerAlpha = 1;
  /** From the socket that holds the player, if one does, to the stage. */
  readonly socket = new Matrix();
  socketAlpha = 1;

  frame = 0;
  cell = 0;
  /** 0..1. */
  alpha = 1;
  /** Red, green and blue of a packed colour. */
  tint = 0;
  /** From the picture's pixels to clip space. */
  readonly layer = new Matrix();

  /** Adds the layer to a list that has room for it, unless it is too faint to draw. */
  addTo(list: DrawList, picture: Picture): void {
    const opacity = (this.alpha * this.playerAlpha * 255 + 0.5) | 0;
    if (opacity === 0) {
      return;
    }
    const { player, layer } = this;
    const { floats, pictures } = list;
    const index = list.count++;
    const at = index * ITEM_WORDS;
    // Adding 0 turns -0 into 0, so that equal items have equal bits.
    floats[at] = player.a * layer.a + player.c * layer.b + 0;
    floats[at + 1] = player.b * layer.a + player.d * layer.b + 0;
    floats[at + 2] = player.a * layer.c + player.c * layer.d + 0;
    floats[at + 3] = player.b * layer.c + player.d * layer.d + 0;
    floats[at + 4] = player.a * layer.e + player.c * layer.f + player.e;
    floats[at + 5] = player.b * layer.e + player.d * layer.f + player.f;
    list.words[at + COLOR_WORD] = this.tint | (opacity << 24);
    pictures[index] = picture;
  }
}
