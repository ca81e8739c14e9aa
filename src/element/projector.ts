import type { AnimationData } from "../model/animation-data.js";
import { Stage } from "../stage/stage.js";
import { Loop } from "../web/mount/loop.js";
import { makeRenderer } from "../web/mount/mount.js";
import type { ReflectingElement } from "./attributes.js";
import type { Notify } from "./events.js";
import { Screening } from "./screening.js";
import type { Shell } from "./shell.js";

/** What a projector tells its element. */
interface Audience {
  readonly notify: Notify;
  /** Play reached the end, and does not loop. */
  readonly onEnd: () => void;
  readonly onError: (error: unknown) => void;
}

/** Shows loaded data in an element. While it is paused, it asks for no frames. */
export class Projector {
  screening: Screening;
  private readonly stage = new Stage({ width: 1, height: 1 });
  private loop: Loop;

  constructor(
    private readonly host: ReflectingElement,
    private readonly shell: Shell,
    private readonly data: AnimationData,
    private readonly audience: Audience,
  ) {
    this.screening = this.screen();
    this.loop = this.mount();
  }

  /** Shows the element's clip, paused at its start. */
  changeClip(): void {
    const { player } = this.screening;
    this.screening = this.screen();
    player.dispose();
    this.shell.setSize(this.stage.width, this.stage.height);
  }

  changeRenderer(): void {
    this.loop.dispose();
    this.loop = this.mount();
  }

  /** Draws what has changed, and plays on from there or not. */
  run(isPlaying: boolean): void {
    const { player } = this.screening;
    player.speed = this.host.speed;
    if (isPlaying) {
      player.resume();
    } else {
      player.pause();
    }
    this.loop.runsFreely = isPlaying;
    this.loop.wake();
  }

  dispose(): void {
    this.loop.dispose();
    this.screening.player.dispose();
  }

  private screen(): Screening {
    const { clip, speed } = this.host;
    return new Screening(this.stage, this.data, clip || undefined, speed, this.audience.notify);
  }

  private mount(): Loop {
    const { host, shell, stage } = this;
    const renderer = makeRenderer(shell.showCanvas(), host.renderer === "canvas" ? "canvas" : undefined);
    const loop = new Loop(renderer, stage, false, this.audience.onError);
    shell.setSize(stage.width, stage.height);
    loop.afterUpdate = () => this.follow();
    return loop;
  }

  private follow(): void {
    const { screening, audience } = this;
    const { time, runsFreely } = this.loop;
    if (!runsFreely) {
      return;
    }
    if (screening.isAtEnd && !(this.host.loop && screening.duration > 0)) {
      audience.onEnd();
      return;
    }
    if (screening.isAtEnd) {
      screening.restart(time);
    }
    audience.notify("timeupdate");
  }
}
