import { CelworkError, messageOf } from "../base/errors.js";
import type { AnimationData } from "../model/animation-data.js";
import { load } from "../web/load.js";
import type { ReflectingElement } from "./attributes.js";
import type { Notify } from "./events.js";
import { Projector } from "./projector.js";
import type { Shell } from "./shell.js";

const LOADED_EVENTS = ["loadedmetadata", "loadeddata", "canplay", "canplaythrough"] as const;

interface Waiter {
  readonly resolve: () => void;
  readonly reject: (error: CelworkError) => void;
}

/** An element's time with one `src`, from before the load until it is replaced or removed. */
export class Session {
  hasBegun = false;
  paused = true;
  error: CelworkError | null = null;
  projector: Projector | undefined;
  /** Milliseconds to seek to once the data is there. */
  startAt: number | undefined;
  /** Undefined until `play` or `pause` is called; till then `autoplay` decides. */
  private wantsToPlay: boolean | undefined;
  private hasRunOut = false;
  private data: AnimationData | undefined;
  private reducedMotion: MediaQueryList | undefined;
  private readonly waiters: Waiter[] = [];
  private readonly life = new AbortController();

  constructor(
    private readonly host: ReflectingElement,
    private readonly shell: Shell,
  ) {}

  /** Events wait until the state is settled, so a listener may do anything. Those of a disposed session are dropped. */
  readonly notify: Notify = (type, detail) => {
    const event = detail === undefined ? new Event(type) : new CustomEvent(type, { detail });
    queueMicrotask(() => {
      if (!this.life.signal.aborted) {
        this.host.dispatchEvent(event);
      }
    });
  };

  /** Loads, if there is a `src`, the element is in a document, and that has not been done. */
  async begin(): Promise<void> {
    const { host } = this;
    const { signal } = this.life;
    if (this.hasBegun || signal.aborted || !host.isConnected || host.src === "") {
      return;
    }
    this.hasBegun = true;
    this.reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
    this.reducedMotion.addEventListener("change", () => this.sync(), { signal });
    this.notify("loadstart");
    try {
      this.data = await load(host.src, { signal, onProgress: () => this.notify("progress") });
      if (signal.aborted) {
        this.data.dispose();
      } else {
        this.showClip();
      }
    } catch (error) {
      this.fail(error);
    }
  }

  /** Starts the element's clip afresh. That also mends the failure of a clip that did not exist. */
  showClip(): void {
    const { data, notify } = this;
    if (data === undefined) {
      return;
    }
    const isFirst = this.projector === undefined;
    try {
      this.projector?.changeClip();
      const audience = { notify, onEnd: () => this.end(), onError: (error: unknown) => this.fail(error) };
      this.projector ??= new Projector(this.host, this.shell, data, audience);
    } catch (error) {
      this.fail(error);
      return;
    }
    if (this.startAt !== undefined) {
      this.projector.screening.time = this.startAt;
    }
    this.startAt = undefined;
    this.error = null;
    this.hasRunOut = false;
    notify("durationchange");
    notify("resize");
    for (const type of isFirst ? LOADED_EVENTS : []) {
      notify(type);
    }
    this.sync(isFirst);
  }

  play(): Promise<void> {
    const { error, projector } = this;
    if (error || this.host.src === "") {
      return Promise.reject(
        error ?? new CelworkError("invalid-argument", "there is nothing to play; set src"),
      );
    }
    if (projector?.screening.isAtEnd) {
      projector.screening.restart();
    }
    this.wantsToPlay = true;
    this.hasRunOut = false;
    return new Promise((resolve, reject) => {
      this.waiters.push({ resolve, reject });
      this.sync();
    });
  }

  pause(): void {
    this.wantsToPlay = false;
    this.sync();
    this.interrupt("pause()");
  }

  /** Brings play in line with what was asked for, and with the attributes. */
  sync(isNewlyLoaded = false): void {
    const { projector, notify } = this;
    const playsUnasked = this.host.autoplay && projector !== undefined && !this.reducedMotion?.matches;
    const plays = (this.wantsToPlay ?? playsUnasked) && !this.hasRunOut && !this.error;
    const changes = plays === this.paused;
    this.paused = !plays;
    projector?.run(plays);
    if (changes) {
      notify(plays ? "play" : "pause");
    }
    if (plays && projector) {
      if (changes || isNewlyLoaded) {
        notify("playing");
      }
      for (const { resolve } of this.waiters.splice(0)) {
        resolve();
      }
    }
  }

  dispose(): void {
    this.life.abort();
    this.projector?.dispose();
    this.data?.dispose();
    this.interrupt("a new load, or the element's removal");
  }

  private end(): void {
    this.hasRunOut = true;
    this.notify("timeupdate");
    this.sync();
    this.notify("ended");
  }

  private fail(cause: unknown): void {
    if (this.life.signal.aborted) {
      return;
    }
    const known = cause instanceof CelworkError ? cause : undefined;
    const reason = known?.message ?? messageOf(cause);
    this.error = known?.file
      ? known
      : new CelworkError(known?.code ?? "tool-failed", reason, { file: this.host.src, cause });
    this.projector?.dispose();
    this.projector = undefined;
    this.shell.showFailure(this.error.message);
    this.sync();
    this.notify("error");
    this.rejectWaiters(this.error);
  }

  private interrupt(cause: string): void {
    if (this.waiters.length > 0) {
      this.rejectWaiters(new CelworkError("aborted", `play() was interrupted by ${cause}`));
    }
  }

  private rejectWaiters(error: CelworkError): void {
    for (const { reject } of this.waiters.splice(0)) {
      reject(error);
    }
  }
}
