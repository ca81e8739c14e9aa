import { finite } from "../base/arguments.js";
import type { CelworkError } from "../base/errors.js";
import { REFLECTED, ReflectingElement } from "./attributes.js";
import { Session } from "./session.js";
import { Shell } from "./shell.js";

const SETTABLE = [...REFLECTED, "playbackRate", "currentTime"];
const HAVE_NOTHING = 0;
const HAVE_ENOUGH_DATA = 4;

/**
 * Plays one clip of a file, with the manners of a `<video>`.
 *
 * @example <cel-player src="hero.cel.json" clip="walk" alt="A girl walks" autoplay></cel-player>
 */
export class CelPlayerElement extends ReflectingElement {
  /** @internal */
  static readonly observedAttributes = [...REFLECTED, "aria-label", "aria-labelledby"];
  readonly #shell = new Shell(this);
  #session = new Session(this, this.#shell);

  constructor() {
    super();
    // What was set before the element was defined hides the accessors.
    for (const name of SETTABLE.filter((name) => Object.hasOwn(this, name))) {
      const value: unknown = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      try {
        Reflect.set(this, name, value);
      } catch (error) {
        reportError(error);
      }
    }
  }

  /** True unless it plays, or is about to. */
  get paused(): boolean {
    return this.#session.paused;
  }

  /** Whether it stands at the end of a clip that does not loop. */
  get ended(): boolean {
    return !this.loop && this.#session.projector?.screening.isAtEnd === true;
  }

  /** Seconds, through any `next` clips; for an endless clip, one seamless loop. NaN until it has loaded. */
  get duration(): number {
    return (this.#session.projector?.screening.duration ?? NaN) / 1000;
  }

  /** Seconds, from 0 to `duration`. It can be set before the file has loaded. */
  get currentTime(): number {
    const { projector, startAt = 0 } = this.#session;
    return (projector?.screening.time ?? startAt) / 1000;
  }

  set currentTime(seconds: number) {
    const session = this.#session;
    const time = finite(Number(seconds), "currentTime") * 1000;
    if (session.projector === undefined) {
      session.startAt = time;
      return;
    }
    session.projector.screening.time = time;
    session.sync();
    for (const type of ["seeking", "timeupdate", "seeked"] as const) {
      session.notify(type);
    }
  }

  /** A media element's `HAVE_NOTHING`, and then its `HAVE_ENOUGH_DATA`. */
  get readyState(): 0 | 4 {
    return this.#session.projector ? HAVE_ENOUGH_DATA : HAVE_NOTHING;
  }

  /** Why it shows no picture, or null. */
  get error(): CelworkError | null {
    return this.#session.error;
  }

  /**
   * Plays on, or from the start if it has ended. Resolves once it plays, which needs the element to be in a document.
   * Rejects with the load's error, or with "aborted" if `pause`, another load or removal comes first.
   */
  play(): Promise<void> {
    return this.#session.play();
  }

  /** Stays on the current picture. It overrules `autoplay`. */
  pause(): void {
    this.#session.pause();
  }

  /** Forgets everything and loads `src` again, which is how to retry after a failure. */
  load(): void {
    const { hasBegun } = this.#session;
    this.#session.dispose();
    this.#shell.clear();
    this.#session = new Session(this, this.#shell);
    if (hasBegun) {
      this.#session.notify("emptied");
    }
    this.#beginSoon();
  }

  /** @internal */
  connectedCallback(): void {
    this.#shell.refresh();
    this.#beginSoon();
  }

  /** @internal */
  disconnectedCallback(): void {
    // A move is a removal and an insertion in one breath.
    queueMicrotask(() => {
      if (!this.isConnected) {
        this.load();
      }
    });
  }

  /** @internal */
  attributeChangedCallback(name: string, before: string | null, after: string | null): void {
    const session = this.#session;
    if (name === "src" && session.hasBegun && (before !== after || session.error)) {
      this.load();
    } else if (name === "src") {
      this.#beginSoon();
    } else if (before !== after) {
      this.#takeUp(name);
    }
  }

  #takeUp(attribute: string): void {
    const session = this.#session;
    if (attribute === "clip") {
      session.showClip();
    } else if (attribute === "renderer") {
      session.projector?.changeRenderer();
    } else if (attribute === "speed") {
      session.notify("ratechange");
    } else {
      this.#shell.refresh();
    }
    session.sync();
  }

  /** Not at once, so that a script can set several attributes, or change its mind. */
  #beginSoon(): void {
    queueMicrotask(() => this.#session.begin());
  }
}
