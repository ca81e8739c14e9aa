// The build bundles this file into `worker.generated.ts`, so that a worker needs no file of its own.

import { Painter, type Task } from "./painter.js";
import type { RasterScene, Shot } from "./scene.js";

interface Port {
  onmessage: (event: { readonly data: RasterScene | Task }) => void;
  postMessage(shots: Shot[], transfer: ArrayBuffer[]): void;
}

/** The first message is the scene. Each later one is a task, which is answered with its shots. */
export function serve(port: Port): void {
  let painter: Painter | undefined;
  port.onmessage = ({ data }) => {
    if ("parts" in data) {
      painter = new Painter(data);
    } else if (painter !== undefined) {
      const shots = painter.paint(data);
      const buffers = shots.map((shot) => shot.colors.buffer);
      port.postMessage(shots, buffers);
    }
  };
}
