// The parts of a graph, as the user reads them.
import { counted } from "../../inspector/form.js";
import { formatNumber } from "../../ui/fields/numbers.js";
import { axesOf } from "./blends.js";
import { conditionsOf } from "./conditions.js";
import { ANY, type Graph, type State, sourcesOf, type Transition } from "./graph.js";
import { memberOf } from "./records.js";

/** What the graph's own states are called among its layers. */
export const BASE = "Base";
const SIGNS = { is: "=", not: "≠", above: ">", below: "<" };

export function titleOf(state: string): string {
  return state === ANY ? "Any state" : state;
}

export function describeRoute(transition: Transition): string {
  return `${sourcesOf(transition).map(titleOf).join(", ")} → ${transition.to}`;
}

export function describeContent({ clip, blend, states }: State): string {
  if (blend !== undefined) {
    return `blend by ${axesOf(blend).join(", ")}`;
  }
  return states ? counted(Object.keys(states).length, "state") : (clip ?? "plays nothing");
}

/** What a transition waits for: "speed > 2, at end". */
export function describeConditions(transition: Transition, { params }: Graph): string {
  const words = conditionsOf(transition).map(({ param, test, value }) => {
    if (typeof value === "number") {
      return `${param} ${SIGNS[test]} ${formatNumber(value)}`;
    }
    const isSwitch = typeof memberOf(params, param) === "boolean";
    return isSwitch ? `${param} ${value === (test === "is") ? "on" : "off"}` : param;
  });
  const [at, until] = [transition.at, transition.until].map((moment) =>
    typeof moment === "number" ? `${formatNumber(moment * 100)}%` : moment,
  );
  const moment = until === undefined ? at && `at ${at}` : at ? `${at} to ${until}` : `until ${until}`;
  return [...words, moment].filter(Boolean).join(", ") || "at once";
}
