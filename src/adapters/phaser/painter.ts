import type * as Phaser from "phaser";
import type { Layer } from "../hosting/layer.js";
import type { Triangles } from "../hosting/triangles.js";
import type { Layers } from "./layers.js";
import type { PageFrame } from "./textures.js";

type Matrix = Phaser.GameObjects.Components.TransformMatrix;

/**
 * Each of Phaser's three renderers takes a sprite in its own way, and batches it with any other images.
 * `target` is a drawing context in the WebGL of Phaser 4, and otherwise a camera.
 */
export interface Painter<Target = Phaser.Cameras.Scene2D.Camera | Phaser.Renderer.WebGL.DrawingContext> {
  paint(
    sprite: Phaser.GameObjects.Image,
    layers: Layer<PageFrame> | undefined,
    target: Target,
    parent: Matrix | undefined,
  ): void;
  paintSkeleton(
    hosted: Layers,
    triangles: Triangles<PageFrame>,
    target: Target,
    parent: Matrix | undefined,
  ): void;
}
