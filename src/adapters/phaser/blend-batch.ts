import * as Phaser from "phaser";
import { darkAddition } from "./dark-shaders.js";

type DrawingContext = Phaser.Renderer.WebGL.DrawingContext;

/**
 * The batch for layers that have a blend mode of their own. Phaser's main batch would have to be drawn after each
 * sprite, to put the mode back. This one stays open from sprite to sprite, and is drawn when another takes over.
 * It also draws dark colours.
 */
export class BlendBatch {
  /** The custom render nodes of an image that is to join it. */
  readonly nodes: { readonly BatchHandler: Phaser.Renderer.WebGL.RenderNodes.BatchHandlerQuad };
  /** What the open batch's context is a copy of. */
  private base: DrawingContext | undefined;

  constructor(private readonly manager: Phaser.Renderer.WebGL.RenderNodes.RenderNodeManager) {
    this.nodes = { BatchHandler: new Phaser.Renderer.WebGL.RenderNodes.BatchHandlerQuad(manager) };
    const { programManager } = this.nodes.BatchHandler;
    programManager.addAddition(darkAddition(), programManager.getAdditionIndex("Tint") + 1);
  }

  /** The context to draw the next layer in. */
  contextFor(base: DrawingContext, blendMode: number): DrawingContext {
    const { currentBatchNode, currentBatchDrawingContext: open } = this.manager;
    if (currentBatchNode === this.nodes.BatchHandler && this.base === base && open?.blendMode === blendMode) {
      return open;
    }
    const context = base.getClone();
    context.setBlendMode(blendMode);
    context.use();
    this.base = base;
    return context;
  }
}
