import type { Container, Matrix, Texture } from "pixi.js";
import type { Run, Triangles } from "../hosting/triangles.js";
import { BatchElement } from "./batch-element.js";
import { DARK_BATCHER } from "./dark-batcher.js";

/** A run of a skeleton's triangles in a batch. */
export class RunElement extends BatchElement<Run<Texture>> {
  /** An element for each run. It reuses the `old` ones that it can. */
  static chain(
    view: Container,
    triangles: Triangles<Texture>,
    old: BatchElement | undefined,
  ): RunElement | undefined {
    const head: Pick<BatchElement, "next"> = { next: old };
    let last = head;
    for (let run = triangles.first; run !== undefined; run = run.next) {
      // A mask may leave nothing, and PixiJS draws its whole buffer for a batch of no size.
      if (run.firstIndex === run.endIndex) continue;
      const { next } = last;
      const element =
        next instanceof RunElement && next.source === run ? next : new RunElement(view, run, triangles);
      element.texture = run.shown.frame;
      last = last.next = element;
    }
    last.next = undefined;
    return head.next as RunElement | undefined;
  }

  constructor(
    view: Container,
    run: Run<Texture>,
    private readonly triangles: Triangles<Texture>,
  ) {
    super(view, run);
  }

  /** One batcher takes all of a sprite, so that it stays one draw call. */
  get batcherName(): string {
    return this.triangles.hasDark ? DARK_BATCHER : "default";
  }

  get dark(): number {
    return this.source.dark === 0 ? 0 : this.colored(this.source.dark | (255 << 24));
  }

  get transform(): Matrix {
    return this.renderable.groupTransform;
  }

  get packAsQuad(): false {
    return false;
  }

  get positions(): Float32Array {
    return this.triangles.positions;
  }

  get uvs(): Float32Array {
    return this.triangles.uvs;
  }

  get indices(): Int32Array {
    return this.triangles.indices;
  }

  get attributeOffset(): number {
    return this.source.firstVertex;
  }

  get attributeSize(): number {
    return this.source.endVertex - this.source.firstVertex;
  }

  get indexOffset(): number {
    return this.source.firstIndex;
  }

  get indexSize(): number {
    return this.source.endIndex - this.source.firstIndex;
  }
}
