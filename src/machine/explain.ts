import { quote } from "../base/suggest.js";
import { allHold, holds } from "./conditions.js";
import type { Explanation } from "./events.js";
import { type Condition, type Transition, UNSET, wouldRestart } from "./graph.js";
import type { Interpreter } from "./interpreter.js";
import type { Region } from "./region.js";
import { opensAt, phaseOf } from "./windows.js";

const WORDS = { is: "", not: "other than ", above: "above ", below: "below " };

/** For each layer, the transition that it last took, and then all that it has; with `path`, those that enter that state. */
export function explain(machine: Interpreter, path: string | undefined): Explanation[] {
  return machine.regions.flatMap((region) => {
    const { layer, state, taken, left, takenAt } = region;
    const describe = (
      { to, scope }: Transition,
      verdict: Explanation["verdict"],
      reasons: string[],
      from = state,
    ): Explanation => ({
      layer: layer.name,
      from: from.path,
      to: to.path,
      place: scope.place,
      verdict,
      reason: reasons.join(", and ") || "it has no conditions",
    });
    const all = [layer.root, ...layer.states.values()].flatMap(({ transitions }) => transitions);
    const isAsked = ({ to }: Transition): boolean =>
      path === undefined || to.first.line.some((each) => each.path === path);
    return [
      ...(taken && isAsked(taken)
        ? [{ ...describe(taken, "taken", demandsOf(taken, "was"), left), time: takenAt }]
        : []),
      ...all.filter(isAsked).map((transition) => describe(transition, ...judge(transition, region, machine))),
    ];
  });
}

function judge(
  transition: Transition,
  region: Region,
  machine: Interpreter,
): [Explanation["verdict"], string[]] {
  const { state, head } = region;
  const { spec, conditions, isTimed, owner } = transition;
  const now = head.clock?.now ?? NaN;
  const exit = state.exits.find((each) => each.transition === transition);
  if (exit === undefined) {
    const sources = transition.from.map(({ path }) => quote(path)).join(" or ");
    const isOwn = state.isWithin(owner) && wouldRestart(transition, state);
    return [
      "refused",
      [isOwn ? '"*" does not start its own target again without "restart"' : `it leaves only ${sources}`],
    ];
  }
  const failed = conditions.filter((each) => !holds(each, machine)).map((each) => failureOf(each, machine));
  const blocker = exit.blockers.find((each) => allHold(each, machine));
  const opens = isTimed ? opensAt(head, spec, now) : now;
  const early =
    opens > now ? [`the clip is at ${rounded(phaseOf(head))} of its pass, not ${windowOf(transition)}`] : [];
  if (failed.length > 0 || blocker !== undefined || region.isStuck) {
    const blocked = blocker ? [`${blocker.scope.place} comes first, and holds it in this state`] : [];
    const stuck = region.isStuck ? ["the layer waits for an input after an error"] : [];
    return ["refused", [...failed, ...early, ...blocked, ...stuck]];
  }
  const first = machine.dueIn(region, now);
  if (early.length > 0) {
    return [opens < Infinity ? "waiting" : "refused", early];
  }
  return first && first !== transition
    ? ["refused", [`${first.scope.place} comes first`]]
    : ["due", demandsOf(transition, "is")];
}

function demandsOf(transition: Transition, verb: string): string[] {
  const demands = transition.conditions.map((each) => `${each.param.name} ${verb} ${wantedBy(each)}`);
  return transition.isTimed ? [...demands, `the clip ${verb} ${windowOf(transition)}`] : demands;
}

function wantedBy({ param, test, value }: Condition): string {
  return test === "trigger" ? "triggered" : WORDS[test] + (param.type === "boolean" ? value === 1 : value);
}

function failureOf(condition: Condition, { values, regions }: Interpreter): string {
  const { name, type, index } = condition.param;
  const value = values[index];
  if (type !== "trigger") {
    return `${name} is ${type === "boolean" ? value === 1 : value}, but must be ${wantedBy(condition)}`;
  }
  return value === UNSET
    ? `${name} is not triggered`
    : `${name} ran out ${rounded(regions[0].time - value)} ms ago`;
}

function windowOf({ spec: { at = 0, until } }: Transition): string {
  const [from, to] = [at, until].map((moment) => (moment === "end" ? "its end" : JSON.stringify(moment)));
  return until === undefined ? `at ${from}` : `between ${from} and ${to}`;
}

function rounded(value: number): number {
  return Math.round(value * 1000) / 1000;
}
