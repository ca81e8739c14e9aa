import { CelworkError, messageOf } from "../../base/errors.js";
import { WASM_BASE64 } from "./compositor.generated.js";

/** What `kernels/compositor` exports. Addresses are bytes into its memory. */
export interface Kernel {
  readonly SCRATCH_BYTES: WebAssembly.Global;
  readonly TEXTURE_BYTES: WebAssembly.Global;
  setCanvas(address: number, stride: number, scratch: number): void;
  paint(
    commands: number,
    count: number,
    left: number,
    top: number,
    right: number,
    bottom: number,
    clears: boolean,
    background: number,
  ): void;
  premultiply(pixels: number, count: number, key: number, opaque: boolean): void;
  indexBytes(width: number, height: number): number;
  finishTexture(
    address: number,
    width: number,
    height: number,
    left: number,
    top: number,
    right: number,
    bottom: number,
    stride: number,
    smooth: boolean,
  ): number;
}

const PAGE_BYTES = 65_536;

/** Addresses must stay small positive integers. */
export const MOST_BYTES = 2 ** 30;

/**
 * The kernels and a memory of a fixed size. Growing a memory detaches its views, and that slows all typed
 * arrays in the process for good, so a renderer that needs more room moves to a new workspace.
 */
export class Workspace {
  readonly kernel: Kernel;
  readonly words: Int32Array<ArrayBuffer>;
  readonly floats: Float32Array;

  constructor(module: WebAssembly.Module, bytes: number) {
    const pages = Math.ceil(bytes / PAGE_BYTES);
    let memory: WebAssembly.Memory;
    try {
      memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    } catch (cause) {
      const reason = `the renderer could not get ${Math.ceil(bytes / 2 ** 20)} MB of memory: ${messageOf(cause)}`;
      throw new CelworkError("limit-exceeded", reason, { cause });
    }
    this.kernel = new WebAssembly.Instance(module, { env: { memory } }).exports as unknown as Kernel;
    this.words = new Int32Array(memory.buffer);
    this.floats = new Float32Array(memory.buffer);
  }
}

/** Engines keep compiled code by its bytes, so each renderer after the first gets this almost free. */
export function compileKernel(): WebAssembly.Module {
  const text = atob(WASM_BASE64);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  try {
    return new WebAssembly.Module(bytes);
  } catch (cause) {
    const reason = `the software renderer needs WebAssembly with SIMD, which is not available here: ${messageOf(cause)}`;
    throw new CelworkError("tool-failed", reason, { cause });
  }
}
