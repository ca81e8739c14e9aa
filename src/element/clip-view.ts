import { unknownName } from "../base/arguments.js";
import { clamp, unite } from "../base/geometry.js";
import type { StateMachine } from "../machine/state-machine.js";
import type { PlayableData } from "../model/playable-data.js";

import { clipBounds, playerInClipSpace } from "../stage/clip-bounds.js";
import { PlaybackTiming } from "../stage/playback-timing.js";
import { Player } from "../stage/player.js";
import { Stage } from "../stage/stage.js";
import { Loop } from "../web/mount/loop.js";
import { makeRenderer } from "../web/mount/mount.js";
import type { ReflectingElement } from "./attributes.js";
import type { Notify } from "./events.js";
import type { MachineControl } from "./machine-control.js";
import type { ShadowContent } from "./shadow-content.js";

interface ClipViewListener {
  readonly notify: Notify;
  /** Play reached the end, and does not loop. */
  readonly onEnd: () => void;
  readonly onError: (error: unknown) => void;
}

/**
 * Plays an element's clip on a canvas, framed and timed as `celwork render` does it. Times are milliseconds. While it
 * is paused, it asks for no frames.
 */
export class ClipView {
  /** To the end, or for an endless clip through one seamless loop. */
  duration = 0;
  /** 0 for a clip that ends. */
  private period = 0;
  private endedAt = -Infinity;
  private readonly stage = new Stage({ width: 1, height: 1 });
  private player: Player;
  private loop: Loop;
  private control: MachineControl | undefined = undefined;

  constructor(
    private readonly host: ReflectingElement,
    private readonly content: ShadowContent,
    private readonly data: PlayableData,
    private readonly listener: ClipViewListener,
    private readonly loadedControl: () => typeof MachineControl | undefined,
  ) {
    this.player = this.addPlayer();
    this.loop = this.mount();
  }

  get machine(): StateMachine | undefined {
    return this.control?.machine;
  }

  /** From 0 to `duration`, round and round an endless clip's loop. */
  get time(): number {
    const { duration, period } = this;
    const { time } = this.player;
    const isWrapped = period > 0 && (time < 0 || time > duration);
    return isWrapped ? duration - period + ((((time - duration) % period) + period) % period) : time;
  }

  set time(time: number) {
    this.player.seek(clamp(time, 0, this.duration));
  }

  get isAtEnd(): boolean {
    const { time, speed, schedule } = this.player;
    return this.control === undefined && (speed < 0 ? time <= schedule.start : time >= schedule.end);
  }

  /** Shows the element's clip, paused at its start. */
  changeClip(): void {
    const { player } = this;
    this.player = this.addPlayer();
    player.dispose();
    this.content.setSize(this.stage.width, this.stage.height);
    this.content.setButton(this.control?.isButton === true);
  }

  requestFrame(): void {
    this.loop.requestFrame();
  }

  changeSkin(): void {
    Object.assign(this.player, this.frame());
    this.content.setSize(this.stage.width, this.stage.height);
  }

  /** After an edit or a hot swap, through which the player has kept its clip and time. */
  changeData(): void {
    this.takeTiming();
    this.changeSkin();
  }

  changeRenderer(): void {
    this.loop.dispose();
    this.loop = this.mount();
  }

  /** Draws what has changed, and plays on from there or not. `isReduced` says that only reduced motion holds it back. */
  run(isPlaying: boolean, isReduced: boolean): void {
    this.player.speed = this.host.speed;
    this.player[isPlaying ? "resume" : "pause"]();
    this.control?.reduceMotion(isReduced);
    this.loop.isContinuous = isPlaying;
    this.loop.requestFrame();
  }

  /** Plays it again. With the stage's time, the new run follows the last with no gap, whatever the frame rate. */
  restart(now?: number): void {
    const { player, duration, endedAt } = this;
    const follows = now !== undefined && Number.isFinite(endedAt) && player.speed !== 0;
    const late = follows ? (now - endedAt) % (duration / Math.abs(player.speed)) : 0;
    this.endedAt = -Infinity;
    player.play(this.host.clip || undefined, { startTime: now === undefined ? undefined : now - late });
    // Backwards, `play` enters at the end of the first clip, and not of those that follow it.
    if (player.speed < 0 && player.schedule.backwardEntry < duration) {
      this.time = duration + late * player.speed;
    }
  }

  dispose(): void {
    this.control?.dispose();
    this.loop.dispose();
    this.player.dispose();
  }

  /** Sizes the stage to the clip in its skin, and returns what puts a player there. */
  private frame(): Pick<Player, "x" | "y" | "skin"> {
    const { data, host } = this;
    const names = host.skin.split(",").map((name) => name.trim());
    const skin = host.skin === "" ? undefined : names;
    const clips = this.control?.clips.length ? this.control.clips : [host.clip || undefined];
    const { x, y, width, height } = clips
      .map((clip) => clipBounds(data, { clip, skin }))
      .reduce((all, box) => unite(all, box));
    this.stage.resize(Math.ceil(width), Math.ceil(height));
    return { x: data.anchor[0] - x, y: data.anchor[1] - y, skin };
  }

  /** Also sizes the stage to the clip, and takes the clip's timing. */
  private addPlayer(): Player {
    const { data, stage, host, listener } = this;
    const player = new Player(data, { speed: host.speed });
    this.control?.dispose();
    this.control = host.machine === "" ? undefined : this.startMachine(player);
    stage.add(Object.assign(player, this.frame()));
    if (this.control === undefined) {
      player.play(host.clip || undefined);
    }
    player.pause();
    this.takeTiming();
    this.endedAt = -Infinity;
    player.on("event", (event) => listener.notify("clipevent", event));
    player.on("end", (event) => {
      this.endedAt = event.time;
      listener.notify("clipend", event);
    });
    return player;
  }

  private takeTiming(): void {
    const probe = this.control
      ? undefined
      : playerInClipSpace(this.data, { clip: this.host.clip || undefined });
    const timing = probe && new PlaybackTiming([probe]);
    this.duration = timing?.endFrom(0) ?? Infinity;
    this.period = timing?.period ?? 0;
    probe?.dispose();
  }

  private startMachine(player: Player): MachineControl {
    const { host, listener } = this;
    const Control = this.loadedControl();
    if (Control === undefined) {
      throw unknownName("stored machine", host.machine, []);
    }
    const update = (): void => {
      try {
        this.stage.update(this.loop.time);
        this.loop.requestFrame();
      } catch (error) {
        listener.onError(error);
      }
    };
    return new Control(host, player, host.machine, { notify: listener.notify, update });
  }

  private mount(): Loop {
    const { host, content, stage } = this;
    const renderer = makeRenderer(content.showCanvas(), host.renderer === "canvas" ? "canvas" : undefined);
    const loop = new Loop(renderer, stage, false, this.listener.onError);
    content.setSize(stage.width, stage.height);
    content.setButton(this.control?.isButton === true);
    loop.afterUpdate = () => loop.isContinuous && this.reportProgress();
    return loop;
  }

  private reportProgress(): void {
    if (this.isAtEnd && !(this.host.loop && this.duration > 0)) {
      this.listener.onEnd();
      return;
    }
    if (this.isAtEnd) {
      this.restart(this.loop.time);
    }
    this.listener.notify("timeupdate");
  }
}
