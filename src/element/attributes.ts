import { finite } from "../base/arguments.js";
import type { CelPlayerListening } from "./events.js";

export const REFLECTED = ["src", "clip", "skin", "machine", "alt", "autoplay", "loop", "speed", "renderer"];

/** A server has no `HTMLElement`, and there the classes are only ever declared. */
const Base = (globalThis.HTMLElement ?? Object) as new () => CelPlayerListening & HTMLElement;

/** The properties of a `<cel-player>` that stand for attributes. */
export abstract class ReflectingElement extends Base {
  /** The URL of a file in any format that `load` reads, as it was written. A change drops a load that is under way. */
  get src(): string {
    return this.getAttribute("src") ?? "";
  }

  set src(src: string) {
    this.#setText("src", src);
  }

  /** A clip's name or alias. A new one plays on, unless the element was paused. Default "", for the data's default clip. */
  get clip(): string {
    return this.getAttribute("clip") ?? "";
  }

  set clip(clip: string) {
    this.#setText("clip", clip);
  }

  /**
   * The skin that a skeleton wears, or several with commas between them. A change keeps the time. Default "", for the
   * data's own.
   */
  get skin(): string {
    return this.getAttribute("skin") ?? "";
  }

  set skin(skin: string) {
    this.#setText("skin", skin);
  }

  /** The name of a state machine that the file stores, which then chooses the clips. Default "", for none. */
  get machine(): string {
    return this.getAttribute("machine") ?? "";
  }

  set machine(machine: string) {
    this.#setText("machine", machine);
  }

  /** What it shows, for those who cannot see it. Without this or an ARIA label, it counts as decoration. */
  get alt(): string {
    return this.getAttribute("alt") ?? "";
  }

  set alt(alt: string) {
    this.#setText("alt", alt);
  }

  /**
   * Whether it plays unasked, until `play` or `pause` is called. It waits while the user prefers reduced motion.
   * Default false.
   */
  get autoplay(): boolean {
    return this.hasAttribute("autoplay");
  }

  set autoplay(autoplay: boolean) {
    this.toggleAttribute("autoplay", Boolean(autoplay));
  }

  /** Whether a clip that ends starts again. An endless clip loops anyway. Default false. */
  get loop(): boolean {
    return this.hasAttribute("loop");
  }

  set loop(loop: boolean) {
    this.toggleAttribute("loop", Boolean(loop));
  }

  /** 1, the default, is the data's own pace, and a negative speed runs backwards. */
  get speed(): number {
    const speed = Number(this.getAttribute("speed")?.trim() || 1);
    return Number.isFinite(speed) ? speed : 1;
  }

  set speed(speed: number) {
    // Frameworks pass on a template's text, and undefined or "" for a value that is gone.
    const text = String(speed ?? "");
    this.#setText("speed", text === "" ? null : String(finite(Number(text), "speed")));
  }

  /** A media element's name for `speed`. */
  get playbackRate(): number {
    return this.speed;
  }

  set playbackRate(rate: number) {
    this.speed = rate;
  }

  /** Default "canvas", since a page has only about 16 WebGL contexts. "webgl" falls back to that. */
  get renderer(): "canvas" | "webgl" {
    return this.getAttribute("renderer") === "webgl" ? "webgl" : "canvas";
  }

  set renderer(renderer: "canvas" | "webgl") {
    this.#setText("renderer", renderer);
  }

  #setText(name: string, text: string | null | undefined): void {
    if (text === null || text === undefined) {
      this.removeAttribute(name);
    } else {
      this.setAttribute(name, text);
    }
  }
}
