import { finite, oneOf, refuse } from "../base/arguments.js";
import { CelworkError, plural } from "../base/errors.js";
import { quote } from "../base/suggest.js";
import { isObject } from "../model/schema/parts.js";
import { isNumeral } from "../model/schema/text-forms.js";
import type { Command, OptionSpec, OptionValue } from "./addin.js";
import { checkName, OPTION_KEY } from "./names.js";

type Specs = Readonly<Record<string, OptionSpec>>;
/** Options, by their keys. */
export type OptionValues = Readonly<Record<string, OptionValue | undefined>>;

export function checkOptionSpecs(specs: Specs = {}): void {
  for (const [key, spec] of Object.entries(isObject(specs) ? specs : refuse("options", "an object", specs))) {
    checkName(key, OPTION_KEY, "an option's key");
    if (typeof spec?.description !== "string") {
      refuse(`the description of the option ${quote(key)}`, "text", spec?.description);
    }
    oneOf(spec.type ?? "string", ["string", "number", "boolean"], "the option type");
    if (spec.choices !== undefined && (spec.type ?? "string") !== "string") {
      refuse(`the type of the option ${quote(key)}, which has choices,`, '"string"', spec.type);
    }
    if (spec.choices !== undefined && !Array.isArray(spec.choices)) {
      refuse(`the choices of the option ${quote(key)}`, "a list", spec.choices);
    }
    checkDefault(key, spec);
  }
}

function checkDefault(key: string, { default: value, type = "string", choices }: OptionSpec): void {
  const name = `the default of the option ${quote(key)}`;
  if (value !== undefined && typeof value !== type) {
    refuse(name, `a ${type}, as its "type" says`, value);
  }
  if (typeof value === "string" && choices !== undefined && !choices.includes(value)) {
    refuse(name, "one of its choices", value);
  }
}

/** Refuses too few arguments or too many. */
export function checkArgumentCount({ name, arguments: specs = [] }: Command, args: readonly string[]): void {
  const fewest = specs.filter((spec) => spec.startsWith("<")).length;
  const most = specs.at(-1)?.includes("...") ? Infinity : specs.length;
  if (args.length < fewest || args.length > most) {
    const reason = `the command ${quote(name)} takes ${specs.join(" ") || "no arguments"}`;
    throw new CelworkError("invalid-argument", `${reason}, and was given ${plural(args.length, "argument")}`);
  }
}

/** Checks what a user gave, which may be text for any type, and fills in the defaults. */
export function readOptions(specs: Specs = {}, given: OptionValues = {}): OptionValues {
  const values = new Map(Object.entries(given));
  for (const key of values.keys()) {
    oneOf(key, Object.keys(specs), "the option");
  }
  return Object.fromEntries(
    Object.entries(specs).map(([key, spec]) => [key, readOption(key, spec, values.get(key))]),
  );
}

function readOption(key: string, spec: OptionSpec, value: OptionValue | undefined): OptionValue | undefined {
  const name = `the option ${quote(key)}`;
  if (value === undefined) {
    if (spec.required && spec.default === undefined) {
      throw new CelworkError("invalid-argument", `${name} is required: ${spec.description}`);
    }
    return spec.default ?? (spec.type === "boolean" ? false : undefined);
  }
  if (spec.type === "number") {
    return typeof value === "number" || isNumeral(String(value))
      ? finite(Number(value), name)
      : refuse(name, "a number", value);
  }
  if (spec.type === "boolean") {
    return typeof value === "boolean"
      ? value
      : oneOf(String(value), ["true", "false"], `for ${name},`) === "true";
  }
  return spec.choices ? oneOf(String(value), spec.choices, `for ${name},`) : String(value);
}
