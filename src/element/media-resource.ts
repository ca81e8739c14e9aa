import { CelworkError, messageOf } from "../base/errors.js";
import { edits, PlayableData } from "../model/playable-data.js";
import type { ReadyAnimation } from "../model/ready-animation.js";
import type { Art } from "../runtime/art.js";
import { load as loadArt } from "../runtime/load.js";
import { load } from "../web/load.js";
import type { ReflectingElement } from "./attributes.js";
import { ClipView } from "./clip-view.js";
import type { Notify } from "./events.js";
import type { MachineControl } from "./machine-control.js";
import type { ShadowContent } from "./shadow-content.js";

const LOADED_EVENTS = ["loadedmetadata", "loadeddata", "canplay", "canplaythrough"] as const;

interface PlayPromise {
  readonly resolve: () => void;
  readonly reject: (error: CelworkError) => void;
}

/** The loading and the play state of one `src` or `art` of an element, until that is replaced or the element is removed. */
export class MediaResource {
  hasBegun = false;
  paused = true;
  error: CelworkError | null = null;
  view: ClipView | undefined;
  /** Milliseconds to seek to once the data is there. */
  startAt: number | undefined;
  /** Undefined until `play` or `pause` is called; till then `autoplay` decides. */
  private wantsToPlay: boolean | undefined;
  private hasEnded = false;
  private data: PlayableData | undefined;
  private ownsData = false;
  /** The version of the data that it has prepared for; undefined until it has loaded. */
  private version: ReadyAnimation | undefined;
  /** The code for machines is loaded only with data that has some. */
  private Control: typeof MachineControl | undefined;
  /** What was given before there was a machine. A trigger has no value. */
  private readonly earlyInputs = new Map<string, number | boolean | undefined>();
  private reducedMotion: MediaQueryList | undefined;
  private readonly playPromises: PlayPromise[] = [];
  private readonly disposal = new AbortController();

  constructor(
    private readonly host: ReflectingElement & { readonly art: Art | PlayableData | null },
    private readonly content: ShadowContent,
  ) {}

  private get hasSource(): boolean {
    return this.host.art !== null || this.host.src !== "";
  }

  /** Events wait until the state is settled, so a listener may do anything. Those of a disposed resource are dropped. */
  readonly notify: Notify = (type, detail) => {
    const event = detail === undefined ? new Event(type) : new CustomEvent(type, { detail });
    queueMicrotask(() => {
      if (!this.disposal.signal.aborted) {
        this.host.dispatchEvent(event);
      }
    });
  };

  /** Loads, if there is an `art` or a `src`, the element is in a document, and that has not been done. */
  async begin(): Promise<void> {
    const { host } = this;
    const { signal } = this.disposal;
    if (this.hasBegun || signal.aborted || !host.isConnected || !this.hasSource) {
      return;
    }
    this.hasBegun = true;
    this.reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
    this.reducedMotion.addEventListener("change", () => this.sync(), { signal });
    this.notify("loadstart");
    try {
      const { art, src } = host;
      const onProgress = (): void => this.notify("progress");
      this.data =
        art instanceof PlayableData ? art : await (art ? loadArt(art) : load(src, { signal, onProgress }));
      this.ownsData = this.data !== art;
    } catch (error) {
      this.fail(error);
      return;
    }
    if (signal.aborted) {
      this.dispose();
      return;
    }
    edits.watchers.add(this.takeUpEdits);
    await this.takeUpEdits();
  }

  /** Shows the latest version of the data. A paused element has no frame in which it could notice one. */
  private readonly takeUpEdits = async (): Promise<void> => {
    // Several edits in a row then count as one.
    await undefined;
    const { data } = this;
    if (data === undefined) {
      return;
    }
    try {
      if (Object.keys(data.resolved.spec.machines ?? {}).length > 0) {
        this.Control ??= (await import("./machine-control.js")).MachineControl;
      }
      if (this.disposal.signal.aborted || data.resolved === this.version) {
        return;
      }
      this.version = data.resolved;
      if (this.view === undefined) {
        this.showClip();
        return;
      }
      this.view.changeData();
      this.notify("durationchange");
      this.notify("resize");
      this.sync();
    } catch (error) {
      this.fail(error);
    }
  };

  /** Starts the element's clip afresh. That also mends the failure of a clip that did not exist. */
  showClip(): void {
    const { data, notify } = this;
    if (data === undefined || this.version === undefined) {
      return;
    }
    const isFirst = this.view === undefined;
    try {
      this.view?.changeClip();
      const listener = { notify, onEnd: () => this.end(), onError: (error: unknown) => this.fail(error) };
      this.view ??= new ClipView(this.host, this.content, data, listener, () => this.Control);
      for (const [name, value] of this.view.machine ? this.earlyInputs : []) {
        this.earlyInputs.delete(name);
        this.give(name, value);
      }
    } catch (error) {
      this.fail(error);
      return;
    }
    if (this.startAt !== undefined) {
      this.view.time = this.startAt;
    }
    this.startAt = undefined;
    this.error = null;
    this.hasEnded = false;
    notify("durationchange");
    notify("resize");
    for (const type of isFirst ? LOADED_EVENTS : []) {
      notify(type);
    }
    this.sync(isFirst);
  }

  /** Changes to the element's skin, and plays on. That also mends the failure of a skin that did not exist. */
  showSkin(): void {
    if (this.view === undefined) {
      this.showClip();
      return;
    }
    try {
      this.view.changeSkin();
      this.notify("resize");
    } catch (error) {
      this.fail(error);
    }
  }

  give(name: string, value: number | boolean | undefined): void {
    const { view } = this;
    if (view?.machine === undefined) {
      this.earlyInputs.set(name, value);
    } else if (value === undefined) {
      view.machine.trigger(name);
    } else {
      view.machine.set(name, value);
    }
    view?.requestFrame();
  }

  play(): Promise<void> {
    const { error, view } = this;
    if (error || !this.hasSource) {
      return Promise.reject(
        error ?? new CelworkError("invalid-argument", "there is nothing to play; set src or art"),
      );
    }
    if (view?.isAtEnd) {
      view.restart();
    }
    this.wantsToPlay = true;
    this.hasEnded = false;
    const promise = new Promise<void>((resolve, reject) => {
      this.playPromises.push({ resolve, reject });
    });
    // An effect that is undone at once interrupts its own play(), and a failed load has an event: neither is uncaught.
    promise.catch(() => {});
    this.sync();
    return promise;
  }

  pause(): void {
    this.wantsToPlay = false;
    this.sync();
    this.interrupt("pause()");
  }

  /** Brings play in line with what was asked for, and with the attributes. */
  sync(isNewlyLoaded = false): void {
    const { view, notify } = this;
    const playsUnasked = this.host.autoplay && view !== undefined && !this.reducedMotion?.matches;
    const plays = (this.wantsToPlay ?? playsUnasked) && !this.hasEnded && !this.error;
    const changes = plays === this.paused;
    this.paused = !plays;
    view?.run(plays, !plays && this.wantsToPlay === undefined && this.host.autoplay);
    if (changes) {
      notify(plays ? "play" : "pause");
    }
    if (plays && view) {
      if (changes || isNewlyLoaded) {
        notify("playing");
      }
      for (const { resolve } of this.playPromises.splice(0)) {
        resolve();
      }
    }
  }

  dispose(): void {
    this.disposal.abort();
    this.view?.dispose();
    edits.watchers.delete(this.takeUpEdits);
    if (this.ownsData) this.data?.dispose();
    this.interrupt("a new load, or the element's removal");
  }

  private end(): void {
    this.hasEnded = true;
    this.notify("timeupdate");
    this.sync();
    this.notify("ended");
  }

  private fail(cause: unknown): void {
    if (this.disposal.signal.aborted) {
      return;
    }
    const known = cause instanceof CelworkError ? cause : undefined;
    const reason = known?.message ?? messageOf(cause);
    const { art, src } = this.host;
    const file = art instanceof PlayableData ? undefined : art ? art.name : src;
    this.error = known?.file
      ? known
      : new CelworkError(known?.code ?? "tool-failed", reason, { file, cause });
    this.view?.dispose();
    this.view = undefined;
    this.content.showFailure(this.error.message);
    this.sync();
    this.notify("error");
    this.rejectPlayPromises(this.error);
  }

  private interrupt(cause: string): void {
    if (this.playPromises.length > 0) {
      this.rejectPlayPromises(new CelworkError("aborted", `play() was interrupted by ${cause}`));
    }
  }

  private rejectPlayPromises(error: CelworkError): void {
    for (const { reject } of this.playPromises.splice(0)) {
      reject(error);
    }
  }
}
