/** What a machine's listeners receive. */
export interface MachineEvent<Name extends string = string> {
  /** Whether the state was entered or left. */
  readonly type: "enter" | "exit";
  /** The state that was entered or left. One that has states of its own is entered before them, and left after them. */
  readonly state: Name;
  /** The name of its layer; undefined for the machine's own states. */
  readonly layer: string | undefined;
  /** The exact time, on the clock that `update` is given. */
  readonly time: number;
}

/** Why a transition was taken, or is not. */
export interface Explanation {
  /** The name of its layer; undefined for the machine's own states. */
  readonly layer: string | undefined;
  /** The state that the layer is in, or that a transition which was taken left. */
  readonly from: string;
  /** The state that the transition leads to. */
  readonly to: string;
  /** Where the graph has it, such as `transitions[2]`. */
  readonly place: string;
  /** "taken" is the layer's latest. The next update takes one that is "due", and one that is "waiting" lacks only its `at`. */
  readonly verdict: "taken" | "due" | "waiting" | "refused";
  /** In words: "speed is 5, but must be below 4". */
  readonly reason: string;
  /** When it was taken. */
  readonly time?: number;
}
