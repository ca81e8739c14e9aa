import { Matrix } from "../base/matrix.js";
import type { DrawList } from "../draw/draw-list.js";
import { ROW_LENGTH } from "../playback/playhead.js";
import { ALPHA, type Pose, type PosedLayer, placeLayers, UNPLACED } from "../pose/place-layers.js";
import { type LayerChoice, NO_CHOICE } from "../pose/sample-layer.js";
import type { LayerTable, MarkKind } from "../tables/layer-table.js";
import { Mark, type Skeletal, skeletonOf } from "./skeletal.js";
import type { Sprite } from "./sprite.js";
import { LocalMatrix } from "./tree.js";

/** Places a sprite that has a skeleton, or layers with parents: first all in clip space, and then as one. */
export class LayerTree {
  /** Left by `draw`: the latest time of the clock for which what the playhead does not govern holds. */
  until = Infinity;
  /** From clip space to where the sprite is. */
  private readonly root = new LocalMatrix();
  private alpha = 1;
  private skeleton: Skeletal | undefined = undefined;
  private choices: readonly LayerChoice[] | undefined = undefined;
  private readonly bone = new Mark();
  private readonly step = new Matrix();
  private readonly byName = new Map<string | undefined, PosedLayer>();
  /** Whether each layer that has been taken to clip space shows. */
  private readonly joined = new Map<PosedLayer, boolean>();

  constructor(private readonly pose: Pose) {}

  /** Leaves the layers that show in the pose. Without `isPlaced`, they stay in clip space. */
  place(
    sprite: Sprite,
    layers: readonly LayerTable[],
    choices: readonly LayerChoice[] | undefined,
    isPlaced: boolean,
  ): void {
    const { pose } = this;
    this.findRoot(sprite, isPlaced);
    this.choices = choices;
    this.skeleton = skeletonOf(sprite);
    this.skeleton?.pose(sprite);
    pose.count = 0;
    if (layers.length > 0) {
      pose.hasParent = false;
      pose.anchorX = pose.anchorY = 0;
      placeLayers(layers, choices, UNPLACED, 0, pose, undefined);
      this.joinAll(layers);
    }
  }

  /** As `Evaluator.draw`. */
  draw(sprite: Sprite, list: DrawList, first: number, room: number): number {
    const { pose, skeleton } = this;
    const most = pose.count + (skeleton?.listItems(sprite, this.root, this.alpha) ?? 0);
    const start = most <= room ? first : list.count;
    list.reserve(start + most);
    list.count = start;
    skeleton?.draw(list);
    for (let index = 0; index < pose.count; index++) {
      const { layer, frame, cell, matrix, alpha, index: place } = pose.layers[index];
      const { tint, recoloring } = this.choices?.[place] ?? NO_CHOICE;
      const picture = layer.frames[frame].pictureOf(cell);
      const opacity = (alpha * 255 + 0.5) | 0;
      if (opacity !== 0) {
        list.add(matrix, tint | (opacity << 24), recoloring?.variantOf(picture) ?? picture);
      }
    }
    this.until = skeleton?.until ?? Infinity;
    pose.still = skeleton?.isMoving ? 0 : pose.still;
    pose.cornerX = NaN;
    return start;
  }

  findMark({ extras }: Sprite, kind: MarkKind, name: string, mark: Mark): boolean {
    if (!this.skeleton?.findMark(kind, name, mark, extras?.overrides)) {
      return false;
    }
    mark.matrix.setProduct(this.root, mark.matrix);
    mark.alpha = this.alpha;
    return true;
  }

  private findRoot(sprite: Sprite, isPlaced: boolean): void {
    const { pose, root } = this;
    if (!isPlaced) {
      root.reset();
      this.alpha = 1;
      return;
    }
    root.read(sprite);
    this.alpha = sprite.numbers[sprite.row * ROW_LENGTH + ALPHA];
    if (pose.hasParent) {
      root.setProduct(pose.parent, root);
      this.alpha *= pose.parentAlpha;
    }
    if (pose.snaps) {
      root.e = Math.floor(root.e + 0.5);
      root.f = Math.floor(root.f + 0.5);
    }
    root.e -= root.a * pose.anchorX + root.c * pose.anchorY;
    root.f -= root.b * pose.anchorX + root.d * pose.anchorY;
  }

  /** Takes each layer through its parents and the root, and drops those whose parent does not show. */
  private joinAll(all: readonly LayerTable[]): void {
    const { pose, byName, joined } = this;
    const { layers, count } = pose;
    byName.clear();
    joined.clear();
    for (let index = 0; index < count; index++) {
      byName.set(layers[index].layer.name, layers[index]);
    }
    pose.count = 0;
    for (let index = 0; index < count; index++) {
      const posed = layers[index];
      if (this.join(posed, all)) {
        layers[index] = layers[pose.count];
        layers[pose.count++] = posed;
      }
    }
    for (let index = 0; index < pose.count; index++) {
      layers[index].matrix.setProduct(this.root, layers[index].matrix);
      layers[index].alpha *= this.alpha;
    }
  }

  private join(posed: PosedLayer, all: readonly LayerTable[]): boolean {
    const { parent: name } = posed.layer;
    const { joined, step, bone } = this;
    if (name === undefined || joined.has(posed)) {
      return joined.get(posed) ?? true;
    }
    // Two clips that are blended may disagree on which is the parent. The circle then ends here.
    joined.set(posed, true);
    // A layer may be named after the bone that carries it.
    const isBone =
      name === posed.layer.name || !(this.byName.has(name) || all.some((layer) => layer.name === name));
    const parent = isBone ? undefined : this.byName.get(name);
    if (parent !== undefined && this.join(parent, all)) {
      // A parent's space is that of its origin, and not that of its picture's corner.
      const { x, y } = parent.layer.frames[parent.frame];
      step.e = -x;
      step.f = -y;
      posed.matrix.setProduct(step, posed.matrix);
      posed.matrix.setProduct(parent.matrix, posed.matrix);
      posed.alpha *= parent.alpha;
    } else if (isBone && this.skeleton?.findMark("sockets", name, bone)) {
      posed.matrix.setProduct(bone.matrix, posed.matrix);
    } else {
      joined.set(posed, false);
    }
    return joined.get(posed) === true;
  }
}
