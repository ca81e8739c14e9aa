// The parts of a graph that name parameters.
import { quote, suggest } from "../base/suggest.js";
import type { BlendSpaceSpec, TransitionSpec } from "../model/machine-spec.js";
import type { Scope } from "../model/scope.js";
import type { Blend, Condition, Param } from "./graph.js";

/** Points that round to one multiple of this are the same. The square of a far smaller gap would be 0. */
const FINEST = 1e-9;

type Params = ReadonlyMap<string, Param>;

function findParam(name: string, params: Params, scope: Scope): Param | undefined {
  return (
    params.get(name) ??
    scope.fault(`there is no parameter ${quote(name)}; ${suggest(name, params.keys())}`, "unknown-name")
  );
}

/** A number, or the parameter that gives it. A flag counts as 0 or 1. */
export function readNumber(given: number | string, params: Params, scope: Scope): number | Param {
  const found = typeof given === "number" ? given : (findParam(given, params, scope) ?? 0);
  if (typeof found === "object" && found.type === "trigger") {
    scope.fault(`${quote(found.name)} is a trigger, which has no value`);
  }
  if (typeof found === "object") {
    found.isFollowed = true;
  }
  return found;
}

export function readBlend(spec: BlendSpaceSpec, params: Params, scope: Scope): Blend {
  const by = [spec.by].flat().map((name) => readNumber(name, params, scope.at("by")) as Param);
  const entries = Array.isArray(spec.points) ? undefined : Object.entries(spec.points);
  const taken = new Map<string, string>();
  const points = entries?.map(([clip, place]): number[] => {
    const point: number[] = [place].flat();
    const key = String(point.map((value) => Math.round(value / FINEST)));
    const rival = taken.get(key);
    if (point.length !== by.length) {
      const form =
        by.length === 1 ? "a number, since there is one parameter" : "[x, y], since there are two parameters";
      scope.at("points", clip).fault(`must be ${form}`);
    } else if (rival !== undefined) {
      scope.at("points", clip).fault(`lies at the same point as ${quote(rival)}`);
    }
    taken.set(key, clip);
    return [point[0], point[1] ?? 0];
  });
  if (points?.length === 0) {
    scope.at("points").fault("must not be empty");
  }
  return { by, points, damping: spec.damping ?? 0, nearest: spec.nearest };
}

export function readConditions(
  when: NonNullable<TransitionSpec["when"]>,
  params: Params,
  scope: Scope,
): Condition[] {
  return Object.entries(when).flatMap(([name, wanted]): Condition[] => {
    const place = scope.at(name);
    const param = findParam(name, params, place);
    if (param === undefined) {
      return [];
    }
    if (param.type === "trigger") {
      return wanted === true
        ? [{ param, test: "trigger", value: 0 }]
        : (place.fault("must be true, for a trigger") ?? []);
    }
    const tests = Object.entries(typeof wanted === "object" ? wanted : { is: wanted }).filter(
      ([, value]) => value !== undefined,
    );
    if (tests.length === 0) {
      place.fault('needs "above", "below" or "not"');
    } else if (tests.some(([, value]) => typeof value !== param.type)) {
      place.fault(`must be compared with ${param.type === "number" ? "a number" : "true or false"}`);
    }
    param.thresholds.push(
      ...tests.map(([, value]) => Number(value)).filter((value) => !param.thresholds.includes(value)),
    );
    return tests.map(([test, value]) => ({ param, test: test as Condition["test"], value: Number(value) }));
  });
}
