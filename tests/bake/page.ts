// Runs in the browser.
import { bake, loadRig } from "celwork/web";

export { drawSheet } from "../../bench/bake-page.js";

/** Bakes the knight with his sword. Each file comes back as its name and its bytes in base 64. */
export async function bakeKnight(name, options) {
  const [knight, sword] = await Promise.all([loadRig("/knight.glb"), loadRig("/sword.glb")]);
  const threads = new Set();
  const NativeWorker = Worker;
  globalThis.Worker = class extends NativeWorker {
    constructor(...args) {
      super(...args);
      this.addEventListener("message", () => threads.add(this));
    }
  };
  const result = await bake(knight, name, { ...options, attach: { "handslot.r": sword } });
  globalThis.Worker = NativeWorker;
  const read = async (file) => {
    const bytes = new Uint8Array(await file.arrayBuffer());
    return [file.name, btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))];
  };
  const areFiles = result.files.every((file) => file instanceof File);
  return { ...result, areFiles, busyThreads: threads.size, files: await Promise.all(result.files.map(read)) };
}
