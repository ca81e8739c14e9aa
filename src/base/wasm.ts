import { CelworkError, messageOf } from "./errors.js";

const PAGE_BYTES = 65_536;

/**
 * Kernels and a memory of a fixed size. Growing a memory detaches its views, and that slows all typed arrays
 * in the process for good, so whoever needs more room moves to a new workspace.
 */
export class Workspace<Kernel> {
  readonly kernel: Kernel;
  readonly words: Int32Array<ArrayBuffer>;
  readonly floats: Float32Array<ArrayBuffer>;
  readonly doubles: Float64Array<ArrayBuffer>;

  constructor(module: WebAssembly.Module, bytes: number, imports: WebAssembly.Imports = {}) {
    const pages = Math.ceil(bytes / PAGE_BYTES);
    let memory: WebAssembly.Memory;
    try {
      memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    } catch (cause) {
      const reason = `could not get ${Math.ceil(bytes / 2 ** 20)} MB of memory: ${messageOf(cause)}`;
      throw new CelworkError("limit-exceeded", reason, { cause });
    }
    this.kernel = new WebAssembly.Instance(module, { ...imports, env: { memory } }).exports as Kernel;
    this.words = new Int32Array(memory.buffer);
    this.floats = new Float32Array(memory.buffer);
    this.doubles = new Float64Array(memory.buffer);
  }
}

/** Engines keep compiled code by its bytes, so each call after the first is almost free. */
export function compileKernel(hex: string): WebAssembly.Module {
  // The low bits of "a" to "f" count from 1, and the bit for 64 sets them apart from "0" to "9".
  const digit = (at: number): number => (hex.charCodeAt(at) & 15) + 9 * (hex.charCodeAt(at) >> 6);
  const bytes = new Uint8Array(hex.length / 2).map(
    (_, index) => 16 * digit(2 * index) + digit(2 * index + 1),
  );
  try {
    return new WebAssembly.Module(bytes);
  } catch (cause) {
    const reason = `Celwork needs WebAssembly with SIMD, which is not available here: ${messageOf(cause)}`;
    throw new CelworkError("tool-failed", reason, { cause });
  }
}
