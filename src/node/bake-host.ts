import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { BakeHost } from "../bake/host.js";
import { sourceOf } from "./load.js";
import { nodePlatform } from "./platform.js";
import { textureDecoder } from "./texture-decoder.js";

export function nodeBakeHost(): BakeHost {
  return {
    decodeImage: textureDecoder(),
    read: (location, signal) => nodePlatform.read(sourceOf(location).location, signal),
    cores: availableParallelism(),
    startThread(code, { onMessage, onFailure }) {
      const script = `${code};worker.serve(require("node:worker_threads").parentPort)`;
      // The caller's flags, such as a loader's, would only slow its start or change how the script is read.
      const worker = new Worker(script, { eval: true, execArgv: [] });
      worker.on("message", onMessage).on("error", onFailure);
      return { post: (message) => worker.postMessage(message), stop: () => void worker.terminate() };
    },
  };
}
