import { AnimationData } from "celwork";
import { messageOf } from "../state/errors.js";
import { carryOut, type Reply, type Request } from "./order.js";

const reply = (message: Reply): void => self.postMessage(message);

self.onmessage = async ({ data: { order, spec, images } }: MessageEvent<Request>): Promise<void> => {
  let data: AnimationData;
  try {
    if (spec.skeleton !== undefined) {
      (await import("celwork/skeleton")).enableSkeletons();
    }
    data = new AnimationData(spec, images);
  } catch {
    reply({ kind: "declined" });
    return;
  }
  try {
    const onProgress = (done: number, total: number): void => reply({ kind: "progress", done, total });
    reply({ kind: "done", product: await carryOut(order, data, { onProgress }) });
  } catch (error) {
    reply({ kind: "failed", message: messageOf(error) });
  }
};
