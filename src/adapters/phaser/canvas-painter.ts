import * as Phaser from "phaser";
import { RGB_MASK } from "../../base/color.js";
import type { Layer } from "../hosting/layer.js";
import type { Layers } from "./layers.js";
import type { Painter } from "./painter.js";
import { blendModeOf } from "./quad.js";
import { canvasMatrixOf, placementOf } from "./spaces.js";
import type { PageFrame } from "./textures.js";

type Image = Phaser.GameObjects.Image;
type Camera = Phaser.Cameras.Scene2D.Camera;
type Matrix = Phaser.GameObjects.Components.TransformMatrix;

/** Draws each layer as the same plain image, under a parent matrix of its own. */
export class CanvasPainter implements Painter<Camera> {
  private readonly placement = new Phaser.GameObjects.Components.TransformMatrix();
  private readonly matrix = new Phaser.GameObjects.Components.TransformMatrix();
  private readonly image: Image;

  /** The scene must last as long as the game. */
  constructor(
    private readonly renderer: Phaser.Renderer.Canvas.CanvasRenderer,
    scene: Phaser.Scene,
  ) {
    this.image = new Phaser.GameObjects.Image(scene, 0, 0, "__DEFAULT").setOrigin(0);
  }

  paint(
    sprite: Image,
    layers: Layer<PageFrame> | undefined,
    camera: Camera,
    parent: Matrix | undefined,
  ): void {
    const { image, matrix, placement, renderer } = this;
    camera.addToRenderList(sprite);
    placementOf(sprite, placement);
    parent?.multiply(placement, placement);
    image.setScrollFactor(sprite.scrollFactorX, sprite.scrollFactorY);
    sprite.mask?.preRenderCanvas(renderer, sprite, camera);
    for (let layer = layers; layer !== undefined; layer = layer.next) {
      const { frame, corner } = layer.shown.frame;
      const { a, b, c, d, tx, ty } = layer;
      image.alpha = (sprite.alphaTopLeft * (layer.tint >>> 24)) / 255;
      image.blendMode = blendModeOf(layer, sprite.blendMode as number);
      matrix.copyFrom(placement).transform(a, b, c, d, tx, ty).translate(corner.x, corner.y);
      renderer.batchSprite(image, frame, camera, matrix);
    }
    sprite.mask?.postRenderCanvas(renderer);
  }

  /** Like Phaser's own objects on a canvas, it takes no tint from the sprite. */
  paintSkeleton(hosted: Layers, _: unknown, camera: Camera, parent: Matrix | undefined): void {
    const { renderer } = this;
    const { view: sprite } = hosted;
    const context = renderer.currentContext;
    const alpha = Math.round(255 * sprite.alphaTopLeft * camera.alpha);
    camera.addToRenderList(sprite);
    sprite.mask?.preRenderCanvas(renderer, sprite, camera);
    context.save();
    context.globalCompositeOperation = renderer.blendModes[sprite.blendMode as number];
    hosted.paintCanvas(context, canvasMatrixOf(sprite, camera, parent), RGB_MASK | (alpha << 24));
    context.restore();
    sprite.mask?.postRenderCanvas(renderer);
  }
}
