import * as Phaser from "phaser";
import type { Layer, Part } from "../hosting/layer.js";
import type { Triangles } from "../hosting/triangles.js";
import { BlendPipeline, type Pipeline, type PipelineRenderer } from "./blend-pipeline.js";
import { DARK_SHADERS } from "./dark-shaders.js";
import type { Layers } from "./layers.js";
import type { Painter } from "./painter.js";
import { blendModeOf, darkOf, Quad, tintOf } from "./quad.js";
import type { PageFrame } from "./textures.js";
import { addRun } from "./vertices.js";

type Image = Phaser.GameObjects.Image;
type Camera = Phaser.Cameras.Scene2D.Camera;
type Matrix = Phaser.GameObjects.Components.TransformMatrix;
type Phaser3Parts = { readonly pipeline: Pipeline; readonly tintFill: boolean };

/** For the WebGL of Phaser 3. */
export class PipelinePainter implements Painter<Camera> {
  private readonly view = new Phaser.GameObjects.Components.TransformMatrix();
  private readonly quad = new Quad();
  private blendPipeline: BlendPipeline | undefined;
  private darkPipeline: BlendPipeline | undefined;

  constructor(private readonly renderer: PipelineRenderer) {}

  paint(
    sprite: Image,
    layers: Layer<PageFrame> | undefined,
    camera: Camera,
    parent: Matrix | undefined,
  ): void {
    const { quad, renderer } = this;
    const { pipeline: own, tintFill } = sprite as Image & Phaser3Parts;
    this.begin(sprite, camera, parent);
    for (let layer = layers; layer !== undefined; layer = layer.next) {
      const { page, frame } = layer.shown.frame;
      const pipeline = renderer.pipelines.set(this.pipelineFor(layer) ?? own, sprite);
      const corners = quad.quad;
      page.upload();
      quad.place(layer);
      if (camera.renderRoundPixels) quad.round();
      if (pipeline.shouldFlush(6)) pipeline.flush();
      // biome-ignore format: the arguments come in rows
      pipeline.batchQuad(
        sprite,
        corners[0], corners[1], corners[2], corners[3], corners[4], corners[5], corners[6], corners[7],
        frame.u0, frame.v0, frame.u1, frame.v1,
        tintOf(layer, sprite.tintTopLeft, camera.alpha * sprite.alphaTopLeft),
        tintOf(layer, sprite.tintTopRight, camera.alpha * sprite.alphaTopRight),
        tintOf(layer, sprite.tintBottomLeft, camera.alpha * sprite.alphaBottomLeft),
        tintOf(layer, sprite.tintBottomRight, camera.alpha * sprite.alphaBottomRight),
        tintFill, frame.glTexture, pipeline.setGameObject(sprite, frame),
      );
    }
    renderer.pipelines.postBatch(sprite);
  }

  paintSkeleton(
    { view: sprite }: Layers,
    triangles: Triangles<PageFrame>,
    camera: Camera,
    parent: Matrix | undefined,
  ): void {
    const { renderer } = this;
    const { pipelines } = renderer;
    const { pipeline: own, tintFill } = sprite as typeof sprite & Phaser3Parts;
    const isDark = triangles.hasDark && !tintFill;
    this.begin(sprite, camera, parent);
    for (let run = triangles.first; run !== undefined; run = run.next) {
      const pipeline = isDark
        ? this.darkPipelineFor(run)
        : (this.pipelineFor(run) ?? (own.isPreFX ? pipelines.default : own));
      const effect = isDark ? -darkOf(run, sprite) : Number(tintFill);
      const tint = tintOf(run, sprite.tintTopLeft, camera.alpha * sprite.alphaTopLeft);
      pipelines.set(pipeline, sprite);
      run.shown.frame.page.upload();
      addRun(pipeline, sprite, triangles, run, this.quad.matrix, effect, tint);
    }
    pipelines.postBatch(sprite);
  }

  private begin(sprite: Image, camera: Camera, parent: Matrix | undefined): void {
    const { view, quad, renderer } = this;
    camera.addToRenderList(sprite);
    view
      .copyFrom(Reflect.get(camera, "matrix"))
      .translate(-camera.scrollX * sprite.scrollFactorX, -camera.scrollY * sprite.scrollFactorY);
    if (parent) view.multiply(parent);
    quad.begin(sprite, view);
    renderer.pipelines.preBatch(sprite);
  }

  private darkPipelineFor(run: Part<PageFrame>): Pipeline {
    this.darkPipeline ??= new BlendPipeline(this.renderer, DARK_SHADERS);
    return this.darkPipeline.pipelineFor(blendModeOf(run, this.renderer.currentBlendMode));
  }

  /** Undefined for a layer that the sprite's own pipeline draws. */
  private pipelineFor(layer: Part<PageFrame>): Pipeline | undefined {
    const { renderer } = this;
    const blendMode = blendModeOf(layer, renderer.currentBlendMode);
    if (blendMode === renderer.currentBlendMode) {
      return undefined;
    }
    this.blendPipeline ??= new BlendPipeline(renderer);
    return this.blendPipeline.pipelineFor(blendMode);
  }
}
