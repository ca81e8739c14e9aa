import {
  type CanvasRenderer,
  extensions,
  type Instruction,
  type InstructionSet,
  type Renderer,
  type RenderGroup,
} from "pixi.js";
import { REGROUPED, REPAGED } from "../hosting/hosted-player.js";
import { DarkBatcher } from "./dark-batcher.js";
import type { View } from "./layers.js";
import { colorOf, paintOnCanvas } from "./on-canvas.js";

export const PIPE = "celSprite";

/** The display status of an object that is visible, renderable and not culled. */
const SHOWN = 0b111;

export type Pipes = Renderer["renderPipes"];

/** Puts sprites' quads in a renderer's batches, and keeps them up to date there. */
class SpritePipe {
  private readonly isCanvas: boolean;

  constructor(private readonly pipes: Pipes) {
    this.isCanvas = pipes.batch.renderer.name === "canvas";
    extensions.add(DarkBatcher);
  }

  /** Whether the batches have to be built again. */
  validateRenderable(view: View): boolean {
    const { celLayers: layers } = view;
    layers.refresh();
    // PixiJS does not update a hidden render group's own quads, nor build them again when it shows.
    if (layers.pending & REGROUPED || (view.renderGroup && view.globalDisplayStatus !== SHOWN)) {
      return true;
    }
    for (
      let quad = layers.pending & REPAGED ? view.celQuads : undefined;
      quad !== undefined;
      quad = quad.next
    ) {
      if (!quad._batcher.checkAndUpdateTexture(quad, quad.texture)) return true;
    }
    layers.pending = 0;
    return false;
  }

  addRenderable(view: View, instructions: InstructionSet): void {
    const { batch } = this.pipes;
    if (view.didViewUpdate) {
      view.celLayers.refresh();
      view.celLayers.pending = 0;
    }
    if (this.isCanvas && view.celLayers.triangles !== undefined) {
      batch.break(instructions);
      instructions.add({ renderPipeId: PIPE, canBundle: false, view } as Instruction);
      return;
    }
    for (let quad = view.celQuads; quad !== undefined; quad = quad.next) {
      quad.roundPixels = (batch.renderer._roundPixels | view._roundPixels) as 0 | 1;
      batch.addToBatch(quad, instructions);
    }
  }

  updateRenderable(view: View): void {
    for (let quad = view.celQuads; quad !== undefined; quad = quad.next) {
      // A sprite that was left out of the build has no place in a batch.
      quad._batcher?.updateElement(quad);
    }
  }

  /** Paints a skeleton in the canvas renderer, whose batches take no triangles. */
  execute({ view }: { readonly view: View }): void {
    paintOnCanvas(this.pipes.batch.renderer as CanvasRenderer, view, (context, matrix) =>
      view.celLayers.paintCanvas(context, matrix, colorOf(this.pipes.batch.renderer, view)),
    );
  }

  /** PixiJS calls these two. A sprite's quads go with it, and hold nothing to free. */
  destroyRenderable(): void {}

  destroy(): void {}
}

/** Those of the renderer that last drew a group, or one above it. */
export function pipesOf(group: RenderGroup | null | undefined): Pipes | undefined {
  return group ? (group.instructionSet.renderPipes ?? pipesOf(group.renderGroupParent)) : undefined;
}

/** A pipe that is registered as an extension reaches only renderers that are made later, so it is added on first use. */
export function installPipe(pipes: Pipes | undefined): void {
  if (pipes && !(PIPE in pipes)) {
    Object.assign(pipes, { [PIPE]: new SpritePipe(pipes) });
  }
}
