import { Device } from "./device.js";

/** A host's context. It remembers what each texture unit had before: only a few are in use, so only those need putting back. */
export class GuestDevice extends Device {
  private readonly before = new Map<number, WebGLTexture | null>();

  override bind(unit: number, texture: WebGLTexture | null): void {
    const { gl, before } = this;
    gl.activeTexture(gl.TEXTURE0 + unit);
    if (!before.has(unit)) {
      before.set(unit, gl.getParameter(gl.TEXTURE_BINDING_2D));
    }
    gl.bindTexture(gl.TEXTURE_2D, texture);
  }

  restore(): void {
    for (const [unit, texture] of this.before) {
      this.bind(unit, texture);
    }
    this.before.clear();
  }

  dispose(): void {}
}
