// The build bundles this file into `worker.generated.ts`, so that a worker needs no file of its own.

import { Rasteriser, type Task } from "./rasteriser.js";
import type { RasterFrame, RasterScene } from "./scene.js";

interface Port {
  onmessage: (event: { readonly data: RasterScene | Task }) => void;
  postMessage(frames: RasterFrame[], transfer: ArrayBuffer[]): void;
}

/** The first message is the scene. Each later one is a task, which is answered with its frames. */
export function serve(port: Port): void {
  let rasteriser: Rasteriser | undefined;
  port.onmessage = ({ data }) => {
    if ("parts" in data) {
      rasteriser = new Rasteriser(data);
    } else if (rasteriser !== undefined) {
      const frames = rasteriser.draw(data);
      const buffers = frames.map(({ body }) => body.colors.buffer);
      port.postMessage(frames, buffers);
    }
  };
}
