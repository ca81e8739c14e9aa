import type {
  AnimationEncoder,
  AnimationFrame,
  AnimationSettings,
} from "../../formats/encoding/animation-encoder.js";
import { OrderedPipeline } from "../../formats/encoding/ordered-pipeline.js";
import { PngEncoder } from "../../formats/png/png-encoder.js";
import { deflatePart } from "./codecs.js";

/** Makes a PNG file of each frame, and hands them to `store` in order, numbered from 0. */
export class PngWriter implements AnimationEncoder {
  private readonly encoder = new PngEncoder(deflatePart);
  private readonly pipeline: OrderedPipeline<Uint8Array>;

  constructor(
    { width, height }: AnimationSettings,
    store: (png: Uint8Array, index: number) => Promise<void>,
  ) {
    let index = 0;
    this.pipeline = new OrderedPipeline(width * height, (png) => store(png, index++));
  }

  add({ image, changed }: AnimationFrame): Promise<void> {
    return this.pipeline.push(this.encoder.encode(image, changed));
  }

  finish(): Promise<void> {
    return this.pipeline.drain();
  }
}
