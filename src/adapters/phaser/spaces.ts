import * as Phaser from "phaser";

type Image = Phaser.GameObjects.Image;
type Matrix = Phaser.GameObjects.Components.TransformMatrix;

/** From a sprite's space to its parent's. It flips about the anchor, as a Phaser frame with a pivot does. */
export function placementOf(
  { x, y, rotation, scaleX, scaleY, flipX, flipY }: Image,
  matrix = new Phaser.GameObjects.Components.TransformMatrix(),
): Matrix {
  return matrix.applyITRS(x, y, rotation, flipX ? -scaleX : scaleX, flipY ? -scaleY : scaleY);
}

export function worldMatrixOf(sprite: Image): Matrix {
  const matrix = placementOf(sprite);
  sprite.parentContainer?.getWorldTransformMatrix().multiply(matrix, matrix);
  return matrix;
}

/** From a sprite's space to the canvas, through the topmost camera that shows it under the pointer. Use it at once. */
export function screenMatrixOf(sprite: Image): Matrix {
  const { cameras, input } = sprite.scene;
  const camera =
    cameras.getCamerasBelowPointer(input.activePointer).find((below) => sprite.willRender(below)) ??
    cameras.main;
  return canvasMatrixOf(sprite, camera, sprite.parentContainer?.getWorldTransformMatrix());
}

/** From a sprite's space to the canvas, through a camera. Use it at once. */
export function canvasMatrixOf(
  sprite: Image,
  camera: Phaser.Cameras.Scene2D.Camera,
  parent: Matrix | undefined,
): Matrix {
  return Phaser.GameObjects.GetCalcMatrix(sprite, camera, parent).calc.scale(
    sprite.flipX ? -1 : 1,
    sprite.flipY ? -1 : 1,
  );
}
