// A state machine's graph, as `new StateMachine` takes it and as `machines` in a `.cel.json` file holds it.

/** States, and the transitions between them. Times are milliseconds of the player's own clock. */
export interface MachineSpec extends GraphSpec {
  /** The first value of each parameter, or "trigger", by their names. */
  readonly params?: Readonly<Record<string, number | boolean | "trigger" | TriggerSpec>>;
  /** The state that it begins in. */
  readonly start: string;
  /** Graphs that play over this one, in their order, by their names. They share its parameters. */
  readonly layers?: Readonly<Record<string, MachineLayerSpec>>;
}

/** A trigger that waits to be used. A plain "trigger" counts only at the instant at which it is given. */
export interface TriggerSpec {
  /** Milliseconds for which it waits. */
  readonly buffer: number;
}

/** What a machine, a layer and a state with states of its own have in common. */
export interface GraphSpec {
  /** By their names, which are not "*" and have no "/". */
  readonly states: Readonly<Record<string, StateSpec>>;
  /** The first that matches is taken. */
  readonly transitions?: readonly TransitionSpec[];
}

/** A graph that plays on a layer of the player. */
export interface MachineLayerSpec extends GraphSpec {
  /** Without this the layer is a one-shot: it waits for a transition from "*", plays that state once, and lets go. */
  readonly start?: string;
  /** Milliseconds over which a one-shot lets go. Default 0. */
  readonly fadeOut?: number;
  /** The bones or sprite layers that it affects, as for `addLayer`. Default: all. */
  readonly mask?: readonly string[] | Readonly<Record<string, number>>;
  /** As for `addLayer`. Default "override". */
  readonly mode?: "override" | "additive";
  /** As for `addLayer`. Default "start". */
  readonly reference?: "start" | "rest";
  /** 0..1, or the name of a parameter. Default 1. */
  readonly weight?: number | string;
}

/** A `clip`, a `blend`, or `states` of its own with a `start`. With none of these it plays nothing. */
export interface StateSpec extends Partial<GraphSpec> {
  /** A clip's name or alias. */
  readonly clip?: string;
  /** Several clips that parameters mix, in place of `clip`. */
  readonly blend?: BlendSpaceSpec;
  /**
   * Multiplies the player's speed for this state's clips alone: a number, or the name of a parameter. It may be 0 or
   * negative. Default 1.
   */
  readonly speed?: number | string;
  /**
   * False plays one pass, and holds its end. Default: as its clip does, but false if a transition always leaves the
   * state at its "end".
   */
  readonly loop?: boolean;
  /** The one of its `states` that it begins in. */
  readonly start?: string;
}

/** Clips at points of a line or a plane, mixed by where one or two parameters stand. */
export interface BlendSpaceSpec {
  /** The parameter, or the two. */
  readonly by: string | readonly [string, string];
  /**
   * The place of each of up to 64 clips: a number, or `[x, y]`. A rig's clips can be just listed: they then lie at
   * their speeds, or at their x and z velocities.
   */
  readonly points: Readonly<Record<string, number | readonly [number, number]>> | readonly string[];
  /**
   * Milliseconds in which the mix covers about two thirds of the way to a new value. It moves in steps of 10 ms.
   * Default 0.
   */
  readonly damping?: number;
  /**
   * Plays only the clip of the nearest point, at its own pace, and keeps the phase on a change. Default: true for
   * sprites that only flip frames.
   */
  readonly nearest?: boolean;
}

/** A change of state, and when it is made. A state within another is named as in "air/fall". */
export interface TransitionSpec {
  /** A state, a list of them, or "*" for all. */
  readonly from: string | readonly string[];
  /** The state that it enters. */
  readonly to: string;
  /** What each of some parameters must be; all must hold. A trigger takes `true`, and is used up. Default: nothing. */
  readonly when?: Readonly<Record<string, number | boolean | ConditionSpec | undefined>>;
  /** The moment of each pass at which it is taken: "end", a fraction from 0 to 1, or an event's name. Default: any. */
  readonly at?: number | string;
  /** With this, it is taken at any time from `at` up to this moment, which in a loop may lie in the next pass. */
  readonly until?: number | string;
  /**
   * Milliseconds over which the new state takes over. Another transition may interrupt that, and the pose does not
   * jump. Default 0.
   */
  readonly crossfade?: number;
  /** Starts the new state as far through its pass as the old one was. Default false. */
  readonly keepPhase?: boolean;
  /** Lets a transition from "*" start its own target again. Default false. */
  readonly restart?: boolean;
}

/** Tests of one parameter, which must all hold. */
export interface ConditionSpec {
  /** The parameter must be greater than this. */
  readonly above?: number;
  /** The parameter must be less than this. */
  readonly below?: number;
  /** The parameter must differ from this. */
  readonly not?: number | boolean;
}
