import { type AnimationData, CelworkError, type MachineSpec, Player, StateMachine } from "celwork";
import { messageOf } from "../../state/errors.js";
import { capitalised } from "../../state/words.js";

export interface Verdict {
  /** Sentences. A graph with none can run. */
  readonly faults: readonly string[];
  /** The same, each after its place in the JSON. */
  readonly placedFaults: readonly string[];
  /** Whether its faults are all names of things that are not there. */
  readonly lacksNames?: boolean;
  /** Whether it has the form of a graph, though it may name what is not there. */
  readonly isReadable: boolean;
}

/** Finds what `celwork check` would. */
export function checkGraph(data: AnimationData, spec: MachineSpec): Verdict {
  const player = new Player(data);
  let machine: StateMachine | undefined;
  try {
    machine = new StateMachine(player, spec);
    player.update(0);
    return { faults: [], placedFaults: [], isReadable: true };
  } catch (error) {
    if (!(error instanceof CelworkError)) {
      throw error;
    }
    const lacksNames = error.faults.every(({ code }) => code === "unknown-name");
    return {
      lacksNames,
      faults: sentencesOf(error),
      placedFaults: error.faults.map(({ place, reason }) => [place, reason].filter(Boolean).join(": ")),
      isReadable: machine !== undefined || lacksNames,
    };
  } finally {
    player.dispose();
  }
}

/** The engine's faults, in the words of the studio. */
export function sentencesOf(error: unknown): string[] {
  const reasons =
    error instanceof CelworkError ? error.faults.map(({ reason }) => reason) : [messageOf(error)];
  return [...new Set(reasons)].map((reason) =>
    capitalised(reason.replace('an "at", or a condition', "a condition")),
  );
}
