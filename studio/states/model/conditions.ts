import type { ConditionSpec } from "celwork";
import { unlessEmpty } from "../../state/unless-empty.js";
import type { Graph, Transition } from "./graph.js";
import { memberOf } from "./records.js";

export type Test = "is" | keyof ConditionSpec;

/** One test of one parameter. */
export interface Condition {
  readonly param: string;
  readonly test: Test;
  readonly value: number | boolean;
}

export function conditionsOf({ when = {} }: Transition): Condition[] {
  return Object.entries(when).flatMap(([param, wanted]) =>
    Object.entries(typeof wanted === "object" ? wanted : { is: wanted }).map(([test, value]) => ({
      param,
      test: test as Test,
      value,
    })),
  );
}

/** A transition without conditions waits for its clip's end, and one that gets its first stops doing so. */
export function withConditions(transition: Transition, list: readonly Condition[]): Partial<Transition> {
  const params = [...new Set(list.map(({ param }) => param))];
  const entries = params.map((param) => {
    const own = list.filter((condition) => condition.param === param);
    const tests = Object.fromEntries(own.map(({ test, value }) => [test, value]));
    if (Object.keys(tests).length < own.length || ("is" in tests && own.length > 1)) {
      throw new Error(`That clashes with the other condition on “${param}”.`);
    }
    return [param, tests.is ?? tests];
  });
  const when = unlessEmpty<NonNullable<Transition["when"]>>(Object.fromEntries(entries));
  const { at, until } = transition;
  const isFirst = conditionsOf(transition).length === 0 && at === "end";
  return { when, at: until !== undefined ? at : when ? (isFirst ? undefined : at) : (at ?? "end") };
}

/** A further test of a parameter, if it can have one. The first does not hold at the start. */
export function nextCondition(graph: Graph, transition: Transition, param: string): Condition | undefined {
  const first = memberOf(graph.params, param);
  const own = conditionsOf(transition).filter((condition) => condition.param === param);
  if (typeof first !== "number") {
    return own.length > 0 ? undefined : { param, test: "is", value: first !== true };
  }
  const used = own.map(({ test }) => test);
  const test = (["above", "below", "not"] as const).find((each) => !used.includes(each));
  const value = own.length > 0 ? Number(own[0].value) + (test === "above" ? -1 : 1) : first;
  return test === undefined || used.includes("is") ? undefined : { param, test, value };
}
