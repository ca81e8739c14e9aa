// A checked graph, which all of its machines share.
import type { MachineLayerSpec, StateSpec, TransitionSpec } from "../model/machine-spec.js";
import type { Scope } from "../model/scope.js";
import type { Cue } from "../playback/cue.js";

export interface Param {
  readonly name: string;
  /** Its place among a machine's values. True is 1, and a trigger's value is the time at which it runs out. */
  readonly index: number;
  readonly type: "number" | "boolean" | "trigger";
  readonly buffer: number;
  /** The values that conditions compare it with. */
  readonly thresholds: number[];
  /** Whether it gives a blend, a speed or a weight. */
  isFollowed: boolean;
}

/** Whether a change of a parameter may change what some condition says. */
export function mayDecide({ thresholds, type }: Param, from: number, to: number): boolean {
  for (let index = 0; index < thresholds.length; index++) {
    if (
      from < to
        ? from <= thresholds[index] && thresholds[index] <= to
        : to <= thresholds[index] && thresholds[index] <= from
    ) {
      return true;
    }
  }
  return type === "trigger";
}

/** The value of a trigger that was not given, or is used up. */
export const UNSET = -Infinity;

export interface Condition {
  readonly param: Param;
  readonly test: "is" | "not" | "above" | "below" | "trigger";
  readonly value: number;
}

export interface Transition {
  readonly spec: TransitionSpec;
  /** Where it is written. */
  readonly scope: Scope;
  /** The state whose `transitions` list it. */
  readonly owner: State;
  /** Just `owner`, for "*". */
  readonly from: readonly State[];
  readonly to: State;
  readonly conditions: readonly Condition[];
  /** Whether it has an `at` or an `until`. */
  readonly isTimed: boolean;
}

/** A transition that can leave one state. */
export interface Exit {
  readonly transition: Transition;
  /** Earlier ones from "*" to this state. While one of them holds, it would only bring the machine back. */
  readonly blockers: readonly Transition[];
}

export interface Blend {
  readonly by: readonly Param[];
  /** The `[x, y]` of each clip; undefined if they are to be measured. */
  readonly points: readonly (readonly number[])[] | undefined;
  readonly damping: number;
  readonly nearest: boolean | undefined;
}

// The bits that say what a state does with a parameter.
export const DECIDES = 1;
export const BLENDS = 2;
export const PACES = 4;

/** A node of a layer's tree of states. The root stands for the layer, and a machine is always in a leaf. */
export class State {
  /** From the top: "air/fall". It is "" for the root, and for a one-shot that has let go. */
  readonly path: string;
  /** Those above it but for the root, and then itself. */
  readonly line: readonly State[];
  readonly children = new Map<string, State>();
  readonly transitions: Transition[] = [];
  /** The leaf that entering it leads to. */
  first: State = this;
  // The rest is for leaves.
  clips: readonly string[] = [""];
  blend: Blend | undefined = undefined;
  speed: number | Param = 1;
  /** In the order in which they are tried. */
  exits: readonly Exit[] = [];
  /** Whether any of them has an `at` or an `until`. */
  isTimed = false;
  /** Some of those bits, by each parameter's index. */
  uses = new Uint8Array(0);
  /** All its clips as one, and each alone. */
  cues: readonly Cue[] = [];
  singles: readonly (readonly Cue[])[] = [];

  constructor(
    readonly spec: StateSpec,
    readonly scope: Scope,
    readonly parent: State | undefined,
    name: string,
  ) {
    this.path = parent?.path ? `${parent.path}/${name}` : name;
    this.line = parent === undefined ? [] : [...parent.line, this];
  }

  isWithin(other: State): boolean {
    return other.parent === undefined || this.line[other.line.length - 1] === other;
  }
}

export interface GraphLayer {
  /** Undefined for the machine's own states. */
  readonly name: string | undefined;
  readonly spec: MachineLayerSpec;
  readonly root: State;
  /** By their paths. */
  readonly states: ReadonlyMap<string, State>;
  readonly weight: number | Param;
}

export interface Graph {
  readonly params: ReadonlyMap<string, Param>;
  readonly firstValues: readonly number[];
  /** The machine's own states come first. */
  readonly layers: readonly GraphLayer[];
}

export function leavesOf({ states }: GraphLayer): State[] {
  return [...states.values()].filter(({ children }) => children.size === 0);
}

/** Whether a transition is from "*", and would start the state again without having been asked to. */
export function wouldRestart({ spec, to }: Transition, state: State): boolean {
  return spec.from === "*" && !spec.restart && state.isWithin(to);
}
