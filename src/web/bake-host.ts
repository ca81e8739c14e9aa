import type { BakeHost } from "../bake/host.js";
import { resolveUrl, webPlatform } from "./platform.js";

export function webBakeHost(): BakeHost {
  return {
    decodeImage: webPlatform.decodeImage,
    read: (location, signal) => webPlatform.read(resolveUrl(location), signal),
    cores: navigator.hardwareConcurrency,
    startThread(code, { onMessage, onFailure }) {
      const url = URL.createObjectURL(new Blob([code, ";worker.serve(self)"], { type: "text/javascript" }));
      try {
        const worker = new Worker(url);
        worker.onmessage = ({ data }) => onMessage(data);
        worker.onerror = (event) => {
          event.preventDefault();
          onFailure();
        };
        return { post: (message) => worker.postMessage(message), stop: () => worker.terminate() };
      } finally {
        URL.revokeObjectURL(url);
      }
    },
  };
}
