import * as v from "valibot";
import { CelworkError, throwFaults } from "../base/errors.js";
import {
  choice,
  either,
  fields,
  isObject,
  list,
  mustBe,
  name,
  text,
  wholeFrom,
} from "../model/schema/parts.js";
import type { Schema } from "../model/schema/text-forms.js";
import { Scope } from "../model/scope.js";
import { API_VERSION } from "./addin.js";
import { EXTENSION, NAME, type NameRule } from "./names.js";

export const LOADS = ["startup", "demand", "off"] as const;

/** What an add-in's package.json says under "celwork", with its defaults filled in. */
export interface Manifest {
  /** For people. */
  readonly name: string;
  /** For people. Default "". */
  readonly description: string;
  /** The version of the add-in interface that it needs: 1. It is required, as `name` is. */
  readonly apiVersion: number;
  /** When its code is loaded: always, when one of its contributions is first used, or never. Default "demand". */
  readonly load: "startup" | "demand" | "off";
  /** Whether it may load on the command line, where there is no DOM. Default false. */
  readonly commandLineSafe: boolean;
  /**
   * What it adds, so that its code can wait until one of these is used. A command may be just its name. Default:
   * nothing.
   */
  readonly contributes: {
    readonly commands: readonly { readonly name: string; readonly description: string }[];
    /** Extensions, such as ".css". */
    readonly importers: readonly string[];
    readonly exporters: readonly string[];
    /** Names. */
    readonly easings: readonly string[];
    readonly checks: readonly string[];
    readonly buttons: readonly string[];
    readonly panels: readonly string[];
  };
}

const MOST_ENTRIES = 200;

const spelt = ({ pattern, rule }: NameRule) => v.pipe(text, v.regex(pattern, mustBe(rule)));
const listOf = <Item>(item: Schema<Item>) => v.optional(list(item, 0, MOST_ENTRIES), () => []);
const plainName = spelt(NAME);
const command = either(isObject, fields({ name: plainName, description: v.optional(text) }), plainName);

const contributes = fields({
  commands: listOf(command),
  importers: listOf(spelt(EXTENSION)),
  exporters: listOf(spelt(EXTENSION)),
  easings: listOf(plainName),
  checks: listOf(plainName),
  buttons: listOf(plainName),
  panels: listOf(plainName),
});
const schema = fields({
  name,
  description: v.optional(text, ""),
  apiVersion: wholeFrom(1, API_VERSION),
  load: v.optional(choice(LOADS), "demand"),
  commandLineSafe: v.optional(v.boolean(mustBe("true or false")), false),
  contributes: v.optional(contributes, () => ({})),
});

/** Checks the value of "celwork" in a package.json. */
export function readManifest(value: unknown): Manifest {
  // A newer manifest would only bring a flood of unknown fields.
  if (isObject(value) && Number(value.apiVersion) > API_VERSION) {
    const reason = `it needs version ${Number(value.apiVersion)} of the add-in API, and this Celwork has version ${API_VERSION}`;
    throw new CelworkError("unsupported-format", `${reason}; upgrade Celwork`, {
      place: "celwork.apiVersion",
    });
  }
  const scope = Scope.root();
  const manifest = scope.at("celwork").parse(schema, value);
  throwFaults(scope.faults);
  const commands = manifest.contributes.commands
    .map((entry) => (typeof entry === "string" ? { name: entry } : entry))
    .map(({ name, description = manifest.description }) => ({ name, description }));
  return { ...manifest, contributes: { ...manifest.contributes, commands } };
}
