import * as v from "valibot";
import type { MachineSpec, StateSpec } from "../model/machine-spec.js";
import {
  choice,
  coordinate,
  delay,
  either,
  fields,
  flag,
  fraction,
  isObject,
  list,
  mustBe,
  name,
  named,
  numberFrom,
  point,
  tuple,
} from "../model/schema/parts.js";
import type { Schema } from "../model/schema/text-forms.js";

/** `docs/reference/limits.md` lists them. */
export const MACHINE_LIMITS = {
  params: 1000,
  states: 500,
  transitions: 2000,
  depth: 16,
  points: 64,
  layers: 8,
};

const isText = (input: unknown): boolean => typeof input === "string";
const isFlag = (input: unknown): boolean => typeof input === "boolean";
const number = numberFrom(-Number.MAX_VALUE, Number.MAX_VALUE, "a finite number");
const value = either(isFlag, flag, number);
const moment = v.optional(either(isText, name, fraction));
const trigger = v.literal("trigger", mustBe('a number, true, false, "trigger" or { buffer }'));
const condition = fields({ above: v.optional(number), below: v.optional(number), not: v.optional(value) });

export const transitionSchema = fields({
  from: either(Array.isArray, list(name, 1, MACHINE_LIMITS.states), name),
  to: name,
  when: v.optional(named(either(isObject, condition, value), MACHINE_LIMITS.params)),
  at: moment,
  until: moment,
  crossfade: v.optional(delay),
  keepPhase: v.optional(flag),
  restart: v.optional(flag),
});
const transitions = v.optional(list(transitionSchema, 0, MACHINE_LIMITS.transitions));

const blend = fields({
  by: either(Array.isArray, tuple("[x, y]", [name, name]), name),
  points: either(
    Array.isArray,
    list(name, 1, MACHINE_LIMITS.points),
    named(either(Array.isArray, point, coordinate), MACHINE_LIMITS.points),
  ),
  damping: v.optional(delay),
  nearest: v.optional(flag),
});

export const stateSchema: Schema<StateSpec> = fields({
  clip: v.optional(name),
  blend: v.optional(blend),
  speed: v.optional(either(isText, name, coordinate)),
  loop: v.optional(flag),
  start: v.optional(name),
  states: v.optional(v.lazy(() => states)),
  transitions,
});
const states = named(stateSchema, MACHINE_LIMITS.states);

const layer = fields({
  mask: v.optional(either(Array.isArray, list(name, 0, 10_000), named(fraction, 10_000))),
  mode: v.optional(choice(["override", "additive"])),
  reference: v.optional(choice(["start", "rest"])),
  weight: v.optional(either(isText, name, fraction)),
  fadeOut: v.optional(delay),
  start: v.optional(name),
  states,
  transitions,
});

const param = either(isObject, fields({ buffer: delay }), either(isText, trigger, value));

export const machineSchema: Schema<MachineSpec> = fields({
  params: v.optional(named(param, MACHINE_LIMITS.params)),
  start: name,
  states,
  transitions,
  layers: v.optional(named(layer, MACHINE_LIMITS.layers)),
});
