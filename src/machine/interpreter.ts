import { LIMITS } from "../base/limits.js";
import type { Subscriptions } from "../base/subscriptions.js";
import type { Alarm } from "../playback/alarms.js";
import { type PlayheadClock, ROW_LENGTH, SINCE, toClockTime } from "../playback/playhead.js";
import { EPSILON } from "../time/cursor.js";
import type { Blender } from "./blender.js";
import { Chain } from "./chain.js";
import { changeGraph } from "./change-graph.js";
import { isAllowed } from "./conditions.js";
import type { MachineEvent } from "./events.js";
import {
  BLENDS,
  DECIDES,
  type Graph,
  mayDecide,
  PACES,
  type Param,
  type State,
  type Transition,
  UNSET,
} from "./graph.js";
import { graphFor, storedGraph } from "./graph-cache.js";
import type { Head, Host } from "./host.js";
import { InputQueue } from "./input.js";
import { type Owner, Region } from "./region.js";
import { opensAt } from "./windows.js";

/**
 * Runs a graph on a player. It keeps one alarm on the player's clock, for the next time at which anything can happen,
 * and takes one transition each time that rings, so that the new clip's first events come before the next.
 */
export class Interpreter implements Alarm, Owner {
  values: number[];
  regions: Region[];
  /** The first of them. */
  private readonly base: Region;
  inputs: InputQueue | undefined = undefined;
  listeners: Subscriptions<MachineEvent["type"]> | undefined = undefined;
  rank = 0;
  isBusy = true;
  isDisposed = false;
  /** Whether the first states have been announced. */
  isStarted = false;
  /** The time of the clock that a restore stands for, until an update has followed it. */
  restoredAt = NaN;
  /** The time of the latest transition, and those at that time after the first. */
  instant = NaN;
  chain: Chain | undefined = undefined;
  /** For a stored graph: its name, and the version that was last taken up. */
  stored: { readonly name: string; spec: object | undefined } | undefined = undefined;
  private clock: PlayheadClock | undefined = undefined;
  private alarmTime = Infinity;
  /** The update in which it last took a transition, and how many it took there. */
  private update = NaN;
  private count = 0;

  /** `layers` has a layer of the player for each of the graph's. `handle` is kept supplied with the parameters. */
  constructor(
    readonly host: Host,
    public graph: Graph,
    layers: readonly Head[],
    private readonly handle: { params: Graph["params"] },
  ) {
    this.values = [...graph.firstValues];
    this.regions = graph.layers.map((layer, index) => new Region(this, layer, layers[index - 1] ?? host));
    this.base = this.regions[0];
  }

  /** `time` is on the clock that `update` is given; undefined for now. */
  give(param: Param, value: number, time: number | undefined): void {
    if (time === undefined || time <= (this.clock?.now ?? NaN)) {
      this.apply(param, value);
      return;
    }
    this.inputs ??= new InputQueue();
    this.inputs.add({ at: time, param, value });
    this.plan();
  }

  plan(): void {
    if (this.isBusy) {
      return;
    }
    const { clock } = this.host;
    const { regions } = this;
    for (let index = 1; index < regions.length && this.host.animation === undefined; index++) {
      this.isBusy = true;
      regions[index].keepUpWith(regions[0]);
      this.isBusy = false;
    }
    if (clock !== this.clock) {
      this.clock?.setAlarm(this, Infinity);
      this.clock = clock;
      this.rank = clock === undefined ? 0 : clock.drivers++;
      this.alarmTime = Infinity;
    }
    const time = clock === undefined || Number.isNaN(clock.now) ? Infinity : this.nextTime(clock);
    if (time !== this.alarmTime) {
      this.alarmTime = time;
      clock?.setAlarm(this, time);
    }
  }

  ring(failures: unknown[]): void {
    const { now } = this.clock as PlayheadClock;
    this.alarmTime = Infinity;
    this.isBusy = true;
    if (!(Number.isNaN(this.restoredAt) && Number.isNaN(this.base.restoredAt))) {
      this.restoredAt = NaN;
      for (const region of this.regions) {
        region.restoredAt = NaN;
      }
    }
    try {
      this.act(now, failures);
    } catch (error) {
      failures.push(error);
    }
    this.isBusy = this.isDisposed;
    this.plan();
  }

  /** Triggers that were waiting do not follow a clock that goes back, unless they have just been restored. */
  rewind(region: Region): void {
    for (const { index, type } of Number.isNaN(region.restoredAt) ? this.graph.params.values() : []) {
      this.values[index] = type === "trigger" ? UNSET : this.values[index];
    }
    this.instant = NaN;
    this.update = NaN;
  }

  dispose(): void {
    if (this.isDisposed) {
      return;
    }
    this.isDisposed = this.isBusy = true;
    this.clock?.setAlarm(this, Infinity);
    this.handle.params = new Map();
    this.listeners?.clear();
    this.inputs = undefined;
    for (const region of this.regions) {
      region.release();
    }
    for (const { head } of this.regions.slice(1)) {
      head.dispose();
    }
  }

  /** The same transitions may now lead elsewhere. A listener's input is still part of the chain, which it may keep going. */
  noteInput(): void {
    if (this.clock?.isUpdating) {
      this.chain?.noteInput();
    } else {
      this.instant = NaN;
    }
  }

  /** The first of a region's transitions that can be taken now. */
  dueIn(region: Region, now: number): Transition | undefined {
    const { exits } = region.state;
    for (let index = 0; index < exits.length && !region.isStuck; index++) {
      const { transition } = exits[index];
      if (
        isAllowed(exits[index], this) &&
        (!transition.isTimed || opensAt(region.head, transition.spec, now) <= now + EPSILON)
      ) {
        return transition;
      }
    }
    return undefined;
  }

  private apply(param: Param, given: number): void {
    const { values, base, isBusy } = this;
    const { index } = param;
    const old = values[index];
    const value = param.type === "trigger" ? base.time + given : given;
    if (old === value) {
      return;
    }
    const decides = mayDecide(param, old, value);
    values[index] = value;
    if (decides) {
      this.noteInput();
    }
    let plans = false;
    this.isBusy = true;
    for (let number = 0; number < this.graph.layers.length; number++) {
      const region = number === 0 ? base : this.regions[number];
      const uses = region.state.uses[index];
      if (uses & BLENDS) {
        plans = (region.blender as Blender).follow(region) || plans;
      }
      if (uses & PACES) {
        region.followPace();
      }
      if (decides && uses & DECIDES) {
        region.isStuck = false;
        plans ||= this.mayLeave(region);
      }
      // A new pace moves the moments of its clips.
      plans ||= uses > DECIDES && (region.state.isTimed || (uses & PACES) !== 0);
    }
    this.isBusy = isBusy;
    if (plans) {
      this.plan();
    }
  }

  private mayLeave({ state: { exits } }: Region): boolean {
    let allowed = false;
    for (let index = 0; index < exits.length && !allowed; index++) {
      allowed = isAllowed(exits[index], this);
    }
    return allowed;
  }

  private nextTime(clock: PlayheadClock): number {
    const { now } = clock;
    const { host, regions, restoredAt } = this;
    if (!Number.isNaN(restoredAt) && restoredAt !== now) {
      this.restoredAt = now;
      this.inputs?.delayRestored(now - restoredAt);
    }
    if (!this.isStarted) {
      return toClockTime(host, host.numbers[host.row * ROW_LENGTH + SINCE]);
    }
    let time = !Number.isNaN(restoredAt) || this.isOutdated ? now : (this.inputs?.time ?? Infinity);
    for (let number = 0; number < regions.length; number++) {
      const region = regions[number];
      const { blender, state, head, isStuck } = region;
      if (head.clock !== clock) {
        continue;
      }
      if (blender !== undefined && blender.nextStep < Infinity) {
        time = Math.min(time, region.clockTimeOf(blender.nextStep));
      }
      for (let index = 0; index < state.exits.length && !isStuck; index++) {
        const { transition } = state.exits[index];
        if (isAllowed(state.exits[index], this)) {
          time = Math.min(time, transition.isTimed ? opensAt(head, transition.spec, now) : now);
        }
      }
    }
    const isSpent = this.count >= LIMITS.eventsPerUpdate && this.update === clock.target;
    return isSpent ? Math.max(time, clock.target) : time;
  }

  /** An input that was given a time comes after all that was due then without it, as it would after an update. */
  private act(now: number, failures: unknown[]): void {
    if (this.isOutdated) {
      this.takeUpGraph(now, failures);
      return;
    }
    const { regions } = this;
    if (!this.isStarted) {
      this.isStarted = true;
      this.takeInputs(now - 2 * EPSILON);
      this.isBusy = false;
      for (const region of regions) {
        this.announce("enter", region, region.state.line, now, failures);
      }
      return;
    }
    for (let index = 0; index < regions.length; index++) {
      const region = regions[index];
      const { blender } = region;
      while (blender !== undefined && region.clockTimeOf(blender.nextStep) <= now + EPSILON) {
        blender.step();
      }
    }
    do {
      for (const region of regions) {
        const transition = this.dueIn(region, now);
        if (transition !== undefined) {
          this.take(region, transition, now, failures);
          return;
        }
      }
    } while (this.takeInputs(now + EPSILON));
  }

  private get isOutdated(): boolean {
    return this.stored !== undefined && storedGraph(this.host, this.stored.name) !== this.stored.spec;
  }

  /** If the data no longer has the graph, or has a bad one, the machine keeps to the one that it knows. */
  private takeUpGraph(now: number, failures: unknown[]): void {
    const { host } = this;
    const stored = this.stored as NonNullable<typeof this.stored>;
    stored.spec = storedGraph(host, stored.name);
    const restarted = stored.spec === undefined ? [] : changeGraph(this, graphFor(host, stored.name));
    this.handle.params = this.graph.params;
    this.isBusy = false;
    for (const region of this.isStarted ? restarted : []) {
      this.announce("enter", region, region.state.line, now, failures);
    }
  }

  private takeInputs(until: number): boolean {
    const { inputs } = this;
    const isDue = inputs !== undefined && inputs.time <= until;
    while (isDue && inputs.time <= until) {
      const { param, value } = inputs.take();
      this.apply(param, value);
      this.instant = NaN;
    }
    return isDue;
  }

  private take(region: Region, transition: Transition, now: number, failures: unknown[]): void {
    const { target } = this.clock as PlayheadClock;
    const { spec, to, conditions } = transition;
    const { state: from } = region;
    this.chain = now - this.instant <= EPSILON ? (this.chain ?? new Chain()) : undefined;
    this.instant = now;
    this.count = this.update === target ? this.count + 1 : 1;
    this.update = target;
    // If this throws, the region waits for an input, and so the error comes once.
    region.isStuck = true;
    const endless = this.chain?.add(transition);
    if (endless !== undefined) {
      throw endless;
    }
    region.enter(to.first, spec.crossfade ?? 0, spec.keepPhase === true);
    region.isStuck = false;
    region.taken = transition;
    region.left = from;
    region.takenAt = now;
    for (const { param, test } of conditions) {
      if (test === "trigger") {
        this.values[param.index] = UNSET;
        this.chain?.noteInput();
      }
    }
    this.isBusy = false;
    if (this.listeners !== undefined) {
      // Those that hold both ends are neither left nor entered.
      let kept = 0;
      while (kept < to.line.length - 1 && from.line[kept] === to.line[kept]) {
        kept++;
      }
      this.announce("exit", region, from.line.slice(kept).reverse(), now, failures);
      this.announce("enter", region, to.first.line.slice(kept), now, failures);
    }
  }

  private announce(
    type: MachineEvent["type"],
    { layer }: Region,
    states: readonly State[],
    time: number,
    failures: unknown[],
  ): void {
    for (const { path } of states) {
      if (path !== "") {
        this.listeners?.emit(type, { type, state: path, layer: layer.name, time }, failures);
      }
    }
  }
}
