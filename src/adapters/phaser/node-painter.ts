import * as Phaser from "phaser";
import type { Layer, Part } from "../hosting/layer.js";
import type { Triangles } from "../hosting/triangles.js";
import { BlendBatch } from "./blend-batch.js";
import type { Layers } from "./layers.js";
import type { Painter } from "./painter.js";
import { blendModeOf, Quad, Tinter } from "./quad.js";
import type { PageFrame } from "./textures.js";
import { type QuadBatch, replaceQuad } from "./vertices.js";

type Image = Phaser.GameObjects.Image;
type Camera = Phaser.Cameras.Scene2D.Camera;
type Matrix = Phaser.GameObjects.Components.TransformMatrix;
type DrawingContext = Phaser.Renderer.WebGL.DrawingContext;
type DefaultNodes = {
  readonly Submitter: { run(...parts: unknown[]): void };
  readonly BatchHandler: QuadBatch;
};

const NO_NODES = {};

/**
 * For the WebGL of Phaser 4. It gives an image's submitter what a texturer, a transformer and a tinter would. One image
 * stands in for all sprites there, since reading the tables of render nodes of thousands would wait for memory.
 */
export class NodePainter implements Painter<DrawingContext> {
  private readonly view = new Phaser.GameObjects.Components.TransformMatrix();
  private readonly quad = new Quad();
  private readonly tinter = new Tinter();
  private readonly image: Image;
  private blendBatch: BlendBatch | undefined;

  /** The scene must last as long as the game. */
  constructor(scene: Phaser.Scene) {
    this.image = new Phaser.GameObjects.Image(scene, 0, 0, "__DEFAULT");
  }

  paint(
    sprite: Image,
    layers: Layer<PageFrame> | undefined,
    base: DrawingContext,
    parent: Matrix | undefined,
  ): void {
    const { quad, image, tinter } = this;
    const { Submitter } = image.defaultRenderNodes as DefaultNodes;
    this.begin(sprite, base, parent);
    for (let layer = layers; layer !== undefined; layer = layer.next) {
      const { frame } = layer.shown;
      const context = this.contextFor(layer, base, false);
      frame.page.upload();
      if (sprite.willRoundVertices(base.camera as Camera, quad.place(layer))) quad.round();
      Submitter.run(context, image, undefined, 0, frame, quad, tinter.read(sprite, layer));
    }
  }

  /** A quad with no area opens the batch for each run, with all the settings that Phaser gives an image. */
  paintSkeleton(
    { view: sprite }: Layers,
    triangles: Triangles<PageFrame>,
    base: DrawingContext,
    parent: Matrix | undefined,
  ): void {
    const { quad, image, tinter } = this;
    const { Submitter, BatchHandler } = image.defaultRenderNodes as DefaultNodes;
    this.begin(sprite, base, parent);
    quad.quad.fill(0);
    for (let run = triangles.first; run !== undefined; run = run.next) {
      const { frame } = run.shown;
      const context = this.contextFor(run, base, triangles.hasDark);
      const batch = (image.customRenderNodes as Partial<DefaultNodes>).BatchHandler ?? BatchHandler;
      frame.page.upload();
      for (let index = run.firstIndex; index < run.endIndex; ) {
        Submitter.run(context, image, undefined, 0, frame, quad, tinter.readRun(sprite, run));
        // The batch is empty if that quad filled it.
        if (batch.instanceCount > 0) index = replaceQuad(batch, triangles, index, run.endIndex, quad.matrix);
      }
    }
  }

  private begin(sprite: Image, base: DrawingContext, parent: Matrix | undefined): void {
    const { view, image } = this;
    const camera = base.camera as Camera;
    camera.addToRenderList(sprite);
    view.copyWithScrollFactorFrom(
      camera.getViewMatrix(!base.useCanvas),
      camera.scrollX,
      camera.scrollY,
      sprite.scrollFactorX,
      sprite.scrollFactorY,
    );
    if (parent) view.multiply(parent);
    this.quad.begin(sprite, view);
    image.setLighting(sprite.lighting);
    image.selfShadow = sprite.selfShadow;
  }

  /** Also sets the image's batch. Phaser's main one takes no dark colours. */
  private contextFor(part: Part<PageFrame>, base: DrawingContext, hasDark: boolean): DrawingContext {
    const blendMode = blendModeOf(part, base.blendMode);
    if (blendMode === base.blendMode && !hasDark) {
      this.image.customRenderNodes = NO_NODES;
      return base;
    }
    this.blendBatch ??= new BlendBatch(base.renderer.renderNodes);
    this.image.customRenderNodes = this.blendBatch.nodes;
    return this.blendBatch.contextFor(base, blendMode);
  }
}
