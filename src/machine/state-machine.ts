import { atLeastZero, finite, flag, knownOptions, oneOf, refuse, unknownName } from "../base/arguments.js";
import { CelworkError } from "../base/errors.js";
import { Subscriptions } from "../base/subscriptions.js";
import { quote } from "../base/suggest.js";
import type { MachineSpec } from "../model/machine-spec.js";
import type { LayerOptions } from "../playback/layer-options.js";
import { Playback } from "../playback/playback.js";
import { localStart } from "../playback/playhead.js";
import type { Json, RigEvents } from "../time/events.js";
import type { Explanation, MachineEvent } from "./events.js";
import { explain } from "./explain.js";
import { mayDecide, type Param } from "./graph.js";
import { graphFor, storedGraph } from "./graph-cache.js";
import type { Head, Host } from "./host.js";
import { Interpreter } from "./interpreter.js";
import { addLayers } from "./layers.js";
import type {
  AnyGraph,
  AnyStateName,
  Checked,
  LayerName,
  Layers,
  StateName,
  TriggerName,
  ValueName,
  ValueOf,
} from "./names.js";
import type { Region } from "./region.js";
import { restore, save } from "./snapshot.js";
import { phaseOf } from "./windows.js";

/** A `Player` or a `RigPlayer`. */
export interface MachinePlayer {
  /** The machine adds one for each of its graph's layers. */
  addLayer(options: LayerOptions): Playback<RigEvents> & { weight: number };
}

/** When a machine starts. */
export interface MachineOptions {
  /** When its first states start, as for `play`. Default: now. */
  readonly startTime?: number;
}

/** When an input is given. */
export interface InputOptions {
  /** A time on the clock that `update` is given. Default, and for one that has passed: now. */
  readonly at?: number;
}

/** When a trigger is given, and for how long. */
export interface TriggerOptions extends InputOptions {
  /** Milliseconds for which it waits to be used. Default: the parameter's own. */
  readonly buffer?: number;
}

/**
 * Chooses what a player plays, by a graph of states. It runs inside the player's update, and takes each transition at its
 * exact time, whatever the frame rate.
 *
 * @example
 * const machine = new StateMachine(hero, {
 *   params: { strike: "trigger" },
 *   start: "idle",
 *   states: { idle: { clip: "idle" }, attack: { clip: "attack" } },
 *   transitions: [
 *     { from: "idle", to: "attack", when: { strike: true } },
 *     { from: "attack", to: "idle", at: "end", crossfade: 80 },
 *   ],
 * });
 * machine.trigger("strike");
 */
export class StateMachine<const Spec extends MachineSpec & Checked<Spec> = AnyGraph> {
  /**
   * This and `values` are the interpreter's. A game may call `set` for every sprite on every frame, and each object on the way to them would be a wait for memory.
   * @internal
   */
  params: ReadonlyMap<string, Param>;
  private readonly values: number[];
  private readonly interpreter: Interpreter;

  /** Runs the graph that the player's data stores under a name. */
  constructor(player: MachinePlayer, name: string, options?: MachineOptions);
  /**
   * Plays the graph's `start`, and disposes of any machine that the player had. A graph is read once, and shared by all
   * machines that are given it.
   */
  constructor(player: MachinePlayer, graph: Spec | string, options?: MachineOptions);
  constructor(player: MachinePlayer, graph: Spec | string, options: MachineOptions = {}) {
    if (!(player instanceof Playback && "addLayer" in player)) {
      refuse("the player", "a Player or a RigPlayer", player);
    }
    const host = player as unknown as Host;
    host.checkAlive();
    knownOptions(options, ["startTime"]);
    const startTime = options.startTime === undefined ? undefined : finite(options.startTime, "startTime");
    const compiled = graphFor(host, graph);
    const layers = addLayers(host, compiled);
    host.driver?.dispose();
    this.interpreter = new Interpreter(host, compiled, layers, this);
    this.params = compiled.params;
    this.values = this.interpreter.values;
    for (const region of this.interpreter.regions) {
      const since =
        startTime === undefined ? undefined : localStart(host.clock, region.head.localClock, startTime);
      region.enter(region.state, 0, false, since);
      region.setUp();
    }
    this.interpreter.stored =
      typeof graph === "string" ? { name: graph, spec: storedGraph(host, graph) } : undefined;
    this.interpreter.isBusy = false;
    this.interpreter.plan();
  }

  /** The state that it is in, as of the latest update. One within another reads as "air/fall". */
  get state(): StateName<Spec, true> {
    return this.interpreter.regions[0].state.path as StateName<Spec, true>;
  }

  /** The state that a layer is in; undefined for a one-shot that has let go. */
  stateOf<Name extends LayerName<Spec>>(layer: Name): StateName<Layers<Spec>[Name], true> | undefined {
    return (this.region(layer).state.path || undefined) as StateName<Layers<Spec>[Name], true> | undefined;
  }

  /** How far its state, or a layer's, is through its pass: 0..1. A clip that has ended stays at 1. */
  progress(layer?: LayerName<Spec>): number {
    return phaseOf(this.headOf(layer)) || 0;
  }

  /** Each clip's share of its state, or a layer's. They add up to 1, unless the state plays nothing. */
  weights(layer?: LayerName<Spec>): Record<string, number> {
    const [{ cue, parts }] = this.headOf(layer).schedule.mixes;
    return Object.fromEntries(
      cue.clips.flatMap((clip, index) => (clip ? [[clip, parts[index].weight]] : [])),
    );
  }

  /** Whether it, or one of its layers, is in a state or in any within that. */
  isIn(state: AnyStateName<Spec>): boolean {
    const { regions } = this.interpreter;
    let isKnown = false;
    for (const region of regions) {
      const found = region.layer.states.get(state);
      if (found !== undefined && region.state.isWithin(found)) {
        return true;
      }
      isKnown ||= found !== undefined;
    }
    if (!isKnown) {
      throw unknownName(
        "state",
        state,
        regions.flatMap(({ layer }) => [...layer.states.keys()].filter(Boolean)),
      );
    }
    return false;
  }

  /** The layer of the player that plays one of the graph's, for its events and its `weight`. */
  layer(name: LayerName<Spec>): ReturnType<MachinePlayer["addLayer"]> {
    return this.region(name).head as ReturnType<MachinePlayer["addLayer"]>;
  }

  /** A parameter's value. */
  get<Name extends ValueName<Spec>>(name: Name): ValueOf<Spec, Name> {
    const { index, type } = this.param(name, false);
    const value = this.interpreter.values[index];
    return (type === "boolean" ? value === 1 : value) as ValueOf<Spec, Name>;
  }

  /** Gives a parameter a value. The next update takes any transition that this allows, as of the input's time. */
  set<Name extends ValueName<Spec>>(name: Name, value: ValueOf<Spec, Name>, options?: InputOptions): void {
    const { values } = this;
    const known = this.params.get(name);
    const param = known === undefined || known.type === "trigger" ? this.param(name, false) : known;
    const number = param.type === "number" ? finite(value as number, name) : +flag(value as boolean, name);
    const old = values[param.index];
    if (options !== undefined) {
      this.interpreter.give(param, number, timeOf(options, ["at"]));
    } else if (number !== old && (param.isFollowed || mayDecide(param, old, number))) {
      this.interpreter.give(param, number, undefined);
    } else {
      values[param.index] = number;
    }
  }

  /** Gives a trigger. One transition may use it, from now until its buffer has run out. */
  trigger(name: TriggerName<Spec>, options: TriggerOptions = {}): void {
    const param = this.param(name, true);
    const time = timeOf(options, ["at", "buffer"]);
    this.interpreter.give(param, atLeastZero(options.buffer ?? param.buffer, "buffer"), time);
  }

  /**
   * Listens to the states that it and its layers enter or leave, and returns the function that unsubscribes. The first
   * update announces the first states.
   */
  on(type: MachineEvent["type"], listener: (event: MachineEvent<AnyStateName<Spec>>) => void): () => void {
    const { interpreter } = this.alive();
    interpreter.listeners ??= new Subscriptions();
    return interpreter.listeners.add(oneOf(type, ["enter", "exit"], "the event type"), listener);
  }

  /**
   * Why it took its latest transition, and what keeps it from each of the others. It lists each layer's latest first,
   * and then each of the graph's. With `to`, it lists only those that enter that state.
   * @example console.table(machine.explain("attack"));
   */
  explain(to?: AnyStateName<Spec>): Explanation[] {
    if (to !== undefined) {
      this.isIn(to);
    }
    return explain(this.alive().interpreter, to);
  }

  /** All that decides its future, as plain JSON: parameters, waiting inputs, states, playheads and crossfades. */
  toJSON(): Json {
    return save(this.alive().interpreter);
  }

  /**
   * Goes on from what `toJSON` gave, for a machine of the same graph. The saved moment becomes now. It calls no listeners.
   * @example stage.update(savedTime); machine.restore(saved);
   */
  restore(snapshot: Json): void {
    restore(this.alive().interpreter, snapshot);
  }

  /** Lets go of the player, which plays on, and removes its layers and listeners. Disposing of the player does this too. */
  dispose(): void {
    this.interpreter.dispose();
  }

  private alive(): this {
    if (this.interpreter.isDisposed) {
      throw new CelworkError("disposed", "this machine or its player was disposed; make a new one");
    }
    return this;
  }

  private param(name: string, isTrigger: boolean): Param {
    const { params } = this.alive().interpreter.graph;
    const param = params.get(name);
    if (param === undefined) {
      throw unknownName("parameter", name, params.keys());
    }
    if ((param.type === "trigger") !== isTrigger) {
      const mend = isTrigger ? "is no trigger; call set" : "is a trigger, which has no value; call trigger";
      throw new CelworkError("invalid-argument", `${quote(name)} ${mend}`);
    }
    return param;
  }

  private headOf(layer: string | undefined): Head {
    const [base] = this.alive().interpreter.regions;
    const { head } = layer === undefined ? base : this.region(layer);
    head.catchUp();
    return head;
  }

  private region(name: string): Region {
    const layers = this.interpreter.regions.slice(1);
    const region = layers.find(({ layer }) => layer.name === name);
    if (region === undefined) {
      throw unknownName(
        "layer",
        name,
        layers.flatMap(({ layer }) => layer.name ?? []),
      );
    }
    return region;
  }
}

function timeOf(options: InputOptions, known: readonly string[]): number | undefined {
  knownOptions(options, known);
  return options.at === undefined ? undefined : finite(options.at, "at");
}
