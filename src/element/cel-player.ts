import { finite } from "../base/arguments.js";
import type { CelworkError } from "../base/errors.js";
import type { PlayableData } from "../model/playable-data.js";
import type { Art } from "../runtime/art.js";
import { REFLECTED, ReflectingElement } from "./attributes.js";
import { MediaResource } from "./media-resource.js";
import { ShadowContent } from "./shadow-content.js";

const SETTABLE = [...REFLECTED, "art", "playbackRate", "currentTime"];
const HAVE_NOTHING = 0;
const HAVE_ENOUGH_DATA = 4;

/**
 * Plays one clip of a file, and behaves like a `<video>`.
 *
 * @example <cel-player src="hero.cel.json" clip="walk" alt="A girl walks" autoplay></cel-player>
 */
export class CelPlayerElement extends ReflectingElement {
  /** @internal */
  static readonly observedAttributes = [...REFLECTED, "aria-label", "aria-labelledby"];
  readonly #content = new ShadowContent(this);
  #art: Art | PlayableData | null = null;
  #resource = new MediaResource(this, this.#content);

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

  /**
   * Compiled art, or data that is loaded already, to show in place of `src`. The element follows its edits and hot
   * swaps, and never disposes of data that it was given. Default null.
   */
  get art(): Art | PlayableData | null {
    return this.#art;
  }

  set art(art: Art | PlayableData | null) {
    // Frameworks give undefined or "" for a value that is gone.
    if ((art || null) !== this.#art) {
      this.#art = art || null;
      this.#restart();
    }
  }

  /** True unless it plays, or is about to. */
  get paused(): boolean {
    return this.#resource.paused;
  }

  /** Whether it stands at the end of a clip that does not loop. */
  get ended(): boolean {
    return !this.loop && this.#resource.view?.isAtEnd === true;
  }

  /** Seconds, through any `next` clips; for an endless clip, one seamless loop. NaN until it has loaded. */
  get duration(): number {
    return (this.#resource.view?.duration ?? NaN) / 1000;
  }

  /** Seconds, from 0 to `duration`; in an endless clip it wraps. It can be set before the file has loaded. */
  get currentTime(): number {
    const { view, startAt = 0 } = this.#resource;
    return (view?.time ?? startAt) / 1000;
  }

  set currentTime(seconds: number) {
    const resource = this.#resource;
    const time = finite(Number(seconds), "currentTime") * 1000;
    if (resource.view === undefined) {
      resource.startAt = time;
      return;
    }
    resource.view.time = time;
    resource.sync();
    for (const type of ["seeking", "timeupdate", "seeked"] as const) {
      resource.notify(type);
    }
  }

  /** A media element's `HAVE_NOTHING`, and then its `HAVE_ENOUGH_DATA`. */
  get readyState(): 0 | 4 {
    return this.#resource.view ? HAVE_ENOUGH_DATA : HAVE_NOTHING;
  }

  /** Why it shows no picture, or null. */
  get error(): CelworkError | null {
    return this.#resource.error;
  }

  /**
   * Plays on, or from the start if it has ended. Resolves once it plays, which needs the element to be in a document.
   * Rejects with the load's error, or with "aborted" if `pause`, another load or removal comes first.
   */
  play(): Promise<void> {
    return this.#resource.play();
  }

  /** Stays on the current picture. It overrules `autoplay`. */
  pause(): void {
    this.#resource.pause();
  }

  /** The state that its `machine` is in; null until it runs one. */
  get state(): string | null {
    return this.#resource.view?.machine?.state ?? null;
  }

  /** Gives a parameter of its `machine` a value. That can be done before the file has loaded, and lasts until the next load. */
  set(name: string, value: number | boolean): void {
    this.#resource.give(name, value);
  }

  /** Gives a trigger of its `machine`. One that comes before the file has loaded is given then. */
  trigger(name: string): void {
    this.#resource.give(name, undefined);
  }

  /** Forgets everything and loads `art` or `src` again, which is how to retry after a failure. */
  load(): void {
    const { hasBegun } = this.#resource;
    this.#resource.dispose();
    this.#content.clear();
    this.#resource = new MediaResource(this, this.#content);
    if (hasBegun) {
      this.#resource.notify("emptied");
    }
    this.#beginSoon();
  }

  /** @internal */
  connectedCallback(): void {
    this.#content.refresh();
    this.#beginSoon();
  }

  /** @internal */
  disconnectedCallback(): void {
    // A move is a removal and an insertion in the same task, and must not unload it.
    queueMicrotask(() => {
      if (!this.isConnected) {
        this.load();
      }
    });
  }

  /** @internal */
  attributeChangedCallback(name: string, before: string | null, after: string | null): void {
    const resource = this.#resource;
    if (name === "src") {
      if (this.#art === null && (before !== after || resource.error)) this.#restart();
    } else if (before !== after) {
      this.#apply(name);
    }
  }

  /** Until a load has begun, what was asked of the element stands, such as a `play()` or a `currentTime`. */
  #restart(): void {
    if (this.#resource.hasBegun) {
      this.load();
    } else {
      this.#beginSoon();
    }
  }

  #apply(attribute: string): void {
    const resource = this.#resource;
    if (attribute === "clip" || attribute === "machine") {
      resource.showClip();
    } else if (attribute === "skin") {
      resource.showSkin();
    } else if (attribute === "renderer") {
      resource.view?.changeRenderer();
    } else if (attribute === "speed") {
      resource.notify("ratechange");
    } else {
      this.#content.refresh();
    }
    resource.sync();
  }

  /** Not at once, so that a script can set several attributes first. */
  #beginSoon(): void {
    queueMicrotask(() => this.#resource.begin());
  }
}
