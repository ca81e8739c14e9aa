import {
  type BLEND_MODES,
  type CanvasRenderer,
  Matrix,
  type RenderContainer,
  type Renderer,
  State,
  type WebGLRenderer,
  type WebGPURenderer,
} from "pixi.js";
import type { DrawList } from "../../draw/draw-list.js";
import type { Surface } from "../../draw/renderer.js";
import { type Placement, StagePainter, type WebGLTarget } from "../hosting/stage-painter.js";
import { multiplyColors } from "../hosting/tint.js";
import { paintOnCanvas } from "./on-canvas.js";
import { WebGPUBridge } from "./webgpu-bridge.js";

/** Draws a stage in the midst of a PixiJS render, with whichever renderer that has. */
export class StageRenderer {
  private readonly painter = new StagePainter();
  private readonly state = State.for2d();
  private bridge: WebGPUBridge | undefined;

  render(renderer: Renderer, object: RenderContainer, list: DrawList, surface: Surface): void {
    const placement = placementOf(renderer, object);
    const blendMode = object.groupBlendMode;
    if (renderer.name === "webgl") {
      this.painter.paintWebGL(
        list,
        surface,
        placement,
        this.prepareWebGL(renderer as WebGLRenderer, blendMode),
      );
    } else if (renderer.name === "webgpu") {
      this.bridge ??= new WebGPUBridge(this.painter.batcher);
      const target = { renderer: renderer as WebGPURenderer, blendMode, isOpaque: isTargetOpaque(renderer) };
      this.bridge.paint(list, surface, placement, target);
    } else {
      paintOnCanvas(renderer as CanvasRenderer, object, (context, { a, b, c, d, tx: e, ty: f }) =>
        this.painter.paintCanvas(list, surface, { ...placement, view: { a, b, c, d, e, f } }, context),
      );
    }
  }

  dispose(): void {
    this.painter.dispose();
    this.bridge?.dispose();
  }

  private prepareWebGL(renderer: WebGLRenderer, blendMode: BLEND_MODES): WebGLTarget {
    const { renderTarget, viewport, projectionMatrix } = renderer.renderTarget;
    const { x, y, width, height } = viewport;
    this.state.blendMode = blendMode;
    renderer.state.set(this.state);
    return {
      gl: renderer.gl,
      viewport: { x, y: renderTarget.isRoot ? renderTarget.pixelHeight - height - y : y, width, height },
      isFlipped: projectionMatrix.d > 0,
      isOpaque: isTargetOpaque(renderer),
      blendsNormally: blendMode === "normal",
      useHostBlend() {
        // PixiJS skips a mode that it believes to be set.
        renderer.state.setBlendMode(blendMode === "none" ? "normal" : "none");
        renderer.state.setBlendMode(blendMode);
      },
    };
  }
}

/** On WebGPU, `isRoot` is true of textures too. */
function isTargetOpaque(renderer: Renderer): boolean {
  const { colorTexture } = renderer.renderTarget.renderTarget;
  return colorTexture?.resource === renderer.canvas && renderer.background.alpha === 1;
}

function roundsPixels(renderer: Renderer, object: RenderContainer): boolean {
  return renderer.roundPixels || object.roundPixels;
}

/** An object's transform and colour lead to its render group, and the global uniforms go on from there. */
function placementOf(renderer: Renderer, object: RenderContainer): Placement {
  const { worldTransformMatrix, worldColor, offset } = renderer.globalUniforms.globalUniformData;
  const { resolution } = renderer.renderTarget.renderTarget;
  const { a, b, c, d, tx, ty } = new Matrix()
    .appendFrom(object.groupTransform, worldTransformMatrix)
    .translate(-offset.x, -offset.y)
    .scale(resolution, resolution);
  const [e, f] = roundsPixels(renderer, object) ? [Math.round(tx), Math.round(ty)] : [tx, ty];
  return { view: { a, b, c, d, e, f }, color: multiplyColors(object.groupColorAlpha, worldColor) };
}
