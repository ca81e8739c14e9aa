import { batch, type ReadonlySignal, signal } from "@preact/signals";
import { clamp } from "./clamp.js";

/** A frame that comes later than this, in milliseconds, follows a hidden tab. */
const LONGEST_STEP = 250;

/** The playhead, for a clip of an animation or of a 3D model. */
export class Clock {
  /** Milliseconds from the clip's start: 0..`span`. It changes on every frame, so read it in few places. */
  readonly time = signal(0);
  readonly isPlaying = signal(false);
  readonly speed = signal(1);
  readonly loops = signal(true);
  /** Whether the playhead may go past the span's end, where a key lengthens the clip. */
  readonly isOpenEnded = signal(false);
  /** Milliseconds for which playing goes on after the span, while the playhead waits at its end. */
  readonly runsOn = signal(0);
  /** How much of that has been played. */
  readonly overrun = signal(0);
  private request = 0;

  /** `span` is the time that the timeline shows, in milliseconds. */
  constructor(readonly span: ReadonlySignal<number>) {}

  seek(time: number): void {
    batch(() => {
      this.time.value = clamp(time, 0, this.isOpenEnded.peek() ? Infinity : this.span.peek());
      if (time < this.span.peek()) {
        this.overrun.value = 0;
      }
    });
  }

  /** Stops playing, and goes to a time. */
  pauseAt(time: number): void {
    this.pause();
    this.seek(time);
  }

  play(): void {
    this.pause();
    this.isPlaying.value = true;
    if (this.time.peek() >= this.span.peek()) {
      this.seek(0);
    }
    let latest: number | undefined;
    const step = (now: number): void => {
      this.request = requestAnimationFrame(step);
      this.advance(Math.min(now - (latest ?? now), LONGEST_STEP));
      latest = now;
    };
    this.request = requestAnimationFrame(step);
  }

  pause(): void {
    cancelAnimationFrame(this.request);
    batch(() => {
      this.isPlaying.value = false;
      this.overrun.value = 0;
    });
  }

  toggle(): void {
    if (this.isPlaying.peek()) {
      this.pause();
    } else {
      this.play();
    }
  }

  private advance(elapsed: number): void {
    const span = this.span.peek();
    const whole = span + this.runsOn.peek();
    const played = this.time.peek() + this.overrun.peek() + elapsed * this.speed.peek();
    const time = this.loops.peek() && whole > 0 ? played % whole : played;
    batch(() => {
      this.seek(Math.min(time, span));
      this.overrun.value = Math.max(time - span, 0);
      if (!this.loops.peek() && time >= whole) {
        this.pause();
      }
    });
  }
}
