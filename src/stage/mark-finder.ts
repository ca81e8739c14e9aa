import { Matrix } from "../base/matrix.js";
import { solveTurn } from "../base/turn.js";
import type { MarkKind } from "../tables/layer-table.js";
import type { Evaluator, MarkFinder } from "./evaluator.js";
import { Mark } from "./skeletal.js";
import type { Sprite } from "./sprite.js";

/** Looks in the topmost layer that shows a mark, and then in the skeleton. */
export class TopmostMarkFinder implements MarkFinder {
  private readonly mark = new Mark();
  private readonly offset = new Matrix();

  find(evaluator: Evaluator, sprite: Sprite, kind: MarkKind, name: string): Mark | undefined {
    const { mark } = this;
    const { pose } = evaluator;
    const tree = evaluator.describe(sprite, true);
    mark.polygon = undefined;
    for (let index = pose.count - 1; index >= 0; index--) {
      const { layer, frame, matrix, alpha } = pose.layers[index];
      const numbers = layer.frames[frame].marks[kind]?.get(name);
      if (numbers !== undefined) {
        mark.matrix.copy(matrix);
        mark.alpha = alpha;
        mark.numbers = numbers;
        return mark;
      }
    }
    return tree?.findMark(sprite, kind, name, mark) ? mark : undefined;
  }

  enter({ pose, socket }: Evaluator, { numbers, matrix, alpha }: Mark): void {
    const { offset } = this;
    pose.angle = numbers.length > 2 ? numbers[2] : 0;
    solveTurn(pose);
    offset.a = pose.cos;
    offset.b = pose.sin;
    offset.c = -pose.sin;
    offset.d = pose.cos;
    offset.e = numbers[0];
    offset.f = numbers[1];
    socket.setProduct(matrix, offset);
    pose.parent = socket;
    pose.parentAlpha = alpha;
  }
}
