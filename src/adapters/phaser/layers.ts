import type * as Phaser from "phaser";
import type { Matrix } from "../../base/matrix.js";
import type { Player } from "../../stage/player.js";
import { type Affine, copyAffine, UNMOVED } from "../hosting/affine.js";
import type { HostClock } from "../hosting/host-clock.js";
import { HostedPlayer, RESIZED } from "../hosting/hosted-player.js";
import { extentOf, type Layer } from "../hosting/layer.js";
import { placementOf } from "./spaces.js";
import type { PageFrame } from "./textures.js";

/** A `CelSprite`, as its layers see it. */
interface View extends Phaser.GameObjects.Image {
  /** The bottom layer, or undefined if it has to be asked for or the sprite shows a skeleton. */
  celLayer: Layer<PageFrame> | undefined;
}

/** A sprite's player. It keeps the sprite's size and origin those of the picture. */
export class Layers extends HostedPlayer<PageFrame> {
  constructor(
    readonly view: View,
    player: Player,
    ownsPlayer: boolean,
    clock: HostClock<PageFrame>,
  ) {
    super(player, ownsPlayer, clock);
  }

  get container(): unknown {
    return this.view.parentContainer;
  }

  protected get placement(): Affine {
    return placementOf(this.view);
  }

  findContainer(matrix: Matrix): void {
    const { parentContainer } = this.view;
    if (parentContainer) copyAffine(parentContainer.getWorldTransformMatrix(), matrix);
    else matrix.reset();
  }

  hold(isHeld: boolean): void {
    this.clock.hold(this, isHeld);
  }

  override invalidate(): void {
    super.invalidate();
    this.view.celLayer = undefined;
  }

  protected override redraw(): void {
    super.redraw();
    this.view.celLayer = this.first;
  }

  protected show(change: number): void {
    if (change & RESIZED) {
      const { view } = this;
      const { x, y, width, height } = this.triangles?.extent(UNMOVED) ?? extentOf(this.first);
      if (width !== view.width || height !== view.height) {
        view.frame.setSize(width, height);
        view.setSize(width, height);
      }
      view.setOrigin(width > 0 ? -x / width : 0, height > 0 ? -y / height : 0);
    }
  }
}
