// An add-in may be plain JavaScript, so what it adds is checked at once, and not when a user first meets it.

import { oneOf, refuse } from "../base/arguments.js";
import { quote } from "../base/suggest.js";
import type { Importer } from "../loader/importer.js";
import type { Easing } from "../time/easing.js";
import type { Button, Check, Command, Exporter, Finding, Panel } from "./addin.js";
import { ARGUMENT, checkName, EXTENSION, NAME } from "./names.js";
import { checkOptionSpecs } from "./options.js";

/** What an add-in can add, by kind. */
export interface Kinds {
  command: Command;
  importer: Importer;
  exporter: Exporter;
  easing: { readonly name: string; readonly ease: Easing };
  check: Check;
  button: Button;
  panel: Panel;
}

export type Kind = keyof Kinds;

/** The functions and the texts that each kind must have. */
const MEMBERS: Readonly<Record<Kind, readonly [method: string, ...texts: string[]]>> = {
  command: ["run", "description"],
  importer: ["read"],
  exporter: ["write", "description"],
  easing: ["ease"],
  check: ["run"],
  button: ["run", "label"],
  panel: ["mount", "title"],
};

export function extensionsOf(item: Kinds[Kind]): readonly string[] {
  return ("extensions" in item ? item.extensions : undefined) ?? [];
}

export function looksAtContent(item: Kinds[Kind]): boolean {
  return "recognizes" in item && item.recognizes !== undefined;
}

export function checkShape(kind: Kind, item: Kinds[Kind]): void {
  const name = `the ${kind} ${quote(checkName(item?.name, NAME, `the ${kind}'s name`))}`;
  const [method, ...texts] = MEMBERS[kind];
  const methods = [
    method,
    ...["recognizes", "isEnabled"].filter((each) => Reflect.get(item, each) !== undefined),
  ];
  for (const member of [...methods, ...texts]) {
    const value: unknown = Reflect.get(item, member);
    const isMethod = methods.includes(member);
    if (typeof value !== (isMethod ? "function" : "string")) {
      refuse(`${member} of ${name}`, isMethod ? "a function" : "text", value);
    }
  }
  const extensions = extensionsOf(item);
  const needsSome = kind === "exporter" || (kind === "importer" && !looksAtContent(item));
  if (!Array.isArray(extensions) || (needsSome && extensions.length === 0)) {
    refuse(`extensions of ${name}`, 'a list such as [".css"]', Reflect.get(item, "extensions"));
  }
  for (const extension of extensions) {
    checkName(extension, EXTENSION, `each extension of ${name}`);
  }
  if ("arguments" in item) {
    checkArguments(item.arguments, name);
  }
  if ("data" in item && item.data !== undefined) {
    oneOf(item.data, ["read", "edit"], `for ${name}, the data`);
  }
  checkOptionSpecs("options" in item ? item.options : undefined);
}

/** What a check gave, with its defaults, and with the check's name after each message. */
export function readFindings(findings: readonly Finding[], check: string): Finding[] {
  if (!Array.isArray(findings)) {
    refuse("its result", "a list of findings", findings);
  }
  return findings.map((finding: Finding) => {
    if (typeof finding?.message !== "string") {
      refuse("each finding", "an object with a message", finding);
    }
    const severity = oneOf(finding.severity ?? "error", ["error", "warning"], "the severity");
    return { message: `${finding.message} (${check})`, place: finding.place, severity };
  });
}

function checkArguments(list: Command["arguments"] = [], name: string): void {
  if (!Array.isArray(list)) {
    refuse(`arguments of ${name}`, 'a list such as ["<name>"]', list);
  }
  for (const [index, argument] of list.entries()) {
    checkName(argument, ARGUMENT, `each argument of ${name}`);
    const before = list[index - 1] ?? "";
    if (before.includes("...") || (before.startsWith("[") && argument.startsWith("<"))) {
      refuse(`what follows ${before} in ${name}`, before.includes("...") ? "nothing" : "optional", argument);
    }
  }
}
