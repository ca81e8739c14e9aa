import type { Container, Texture } from "pixi.js";
import type { Matrix } from "../../base/matrix.js";
import type { Player } from "../../stage/player.js";
import { type Affine, copyAffine } from "../hosting/affine.js";
import type { HostClock } from "../hosting/host-clock.js";
import { HostedPlayer, REGROUPED } from "../hosting/hosted-player.js";
import type { BatchElement } from "./batch-element.js";
import { Quad } from "./quad.js";
import { RunElement } from "./run-element.js";
import { globalMatrixOf, placementOf } from "./spaces.js";

/** A `CelSprite`, as its layers and its render pipe see it. */
export interface View extends Container {
  /** The bottom one. */
  celQuads: BatchElement | undefined;
  readonly celLayers: Layers;
  readonly _roundPixels: 0 | 1;
  onViewUpdate(): void;
}

/** A sprite's player. It keeps the sprite's quads up to date. */
export class Layers extends HostedPlayer<Texture> {
  /** The changes that the batches have not taken up yet. */
  pending = REGROUPED;

  constructor(
    readonly view: View,
    player: Player,
    ownsPlayer: boolean,
    clock: HostClock<Texture>,
  ) {
    super(player, ownsPlayer, clock);
  }

  get container(): unknown {
    return this.view.parent;
  }

  protected get placement(): Affine {
    return placementOf(this.view);
  }

  findContainer(matrix: Matrix): void {
    copyAffine(globalMatrixOf(this.view.parent), matrix);
  }

  /** The game may give commands after the tick. This has the next render ask for the layers. */
  override invalidate(): void {
    super.invalidate();
    this.view.onViewUpdate();
  }

  override readAhead(): number {
    return super.readAhead() + +this.view.didChange + (this.view.celQuads?._textureId ?? 0);
  }

  protected show(change: number): void {
    const { view, first, triangles } = this;
    if (triangles === undefined) {
      view.celQuads = first && Quad.chain(view, first, view.celQuads);
    } else if (change & REGROUPED) {
      view.celQuads = RunElement.chain(view, triangles, view.celQuads);
    }
    this.pending |= change;
    // PixiJS writes the quads of a sprite that has moved in any case.
    if (change !== 0 || !view.didChange || view.renderGroup) {
      view.onViewUpdate();
    }
  }
}
