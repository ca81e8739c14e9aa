import { type Condition, type Exit, type Transition, UNSET } from "./graph.js";
import type { Region } from "./region.js";
import { slackOf } from "./windows.js";

/** What conditions are tested against. The first region keeps the time for triggers. */
export interface Facts {
  readonly values: readonly number[];
  readonly regions: readonly Region[];
}

export function holds({ param, test, value }: Condition, { values, regions }: Facts): boolean {
  const actual = values[param.index];
  switch (test) {
    case "is":
      return actual === value;
    case "not":
      return actual !== value;
    case "above":
      return actual > value;
    case "below":
      return actual < value;
    default:
      return actual !== UNSET && regions[0].time <= actual + slackOf(regions[0].head);
  }
}

export function allHold({ conditions }: Transition, facts: Facts): boolean {
  for (let index = 0; index < conditions.length; index++) {
    if (!holds(conditions[index], facts)) {
      return false;
    }
  }
  return true;
}

/** Whether only its `at` can keep an exit from being taken now. */
export function isAllowed({ transition, blockers }: Exit, facts: Facts): boolean {
  let allowed = allHold(transition, facts);
  for (let index = 0; allowed && index < blockers.length; index++) {
    allowed = !allHold(blockers[index], facts);
  }
  return allowed;
}
