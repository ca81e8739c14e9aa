import { CelworkError, describeFault, type Fault } from "../base/errors.js";
import type { AnimationData } from "../model/animation-data.js";
import { Player } from "../stage/player.js";
import { unreachableStates } from "./check-graph.js";
import { graphFor } from "./graph-cache.js";
import type { Host } from "./host.js";
import { StateMachine } from "./state-machine.js";

/** What making a machine of each stored graph would throw, and a warning for each state that it can never enter. */
export function checkStoredGraphs(data: AnimationData): { faults: Fault[]; warnings: string[] } {
  const [faults, warnings]: [Fault[], string[]] = [[], []];
  for (const name of data.machines.names) {
    const player = new Player(data);
    try {
      new StateMachine(player, name);
      for (const { scope } of graphFor(player as Host, name).layers.flatMap(unreachableStates)) {
        warnings.push(
          describeFault({
            place: scope.place,
            reason: "is unreachable: no transition leads here from the start",
          }),
        );
      }
      player.update(0);
    } catch (error) {
      if (!(error instanceof CelworkError)) {
        throw error;
      }
      faults.push(...error.faults);
    }
    player.dispose();
  }
  return { faults, warnings };
}
