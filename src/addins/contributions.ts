import { refuse } from "../base/arguments.js";
import { CelworkError } from "../base/errors.js";
import { quote } from "../base/suggest.js";
import type { Importer } from "../formats/loading/importer.js";
import type { Easing } from "../time/easing.js";
import type { Button, Check, Command, Exporter, Panel } from "./addin.js";
import { checkName, EXTENSION, NAME } from "./names.js";
import { checkOptionSpecs } from "./options.js";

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

/** Something that an add-in has added, with that add-in's id. */
export interface Contribution<Item> {
  readonly addin: string;
  readonly item: Item;
}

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

const ARGUMENT = /^(<[\w-]+(\.\.\.)?>|\[[\w-]+(\.\.\.)?\])$/;

/** All that add-ins have added or announced, and who holds each name. */
export class Contributions {
  private readonly lists: { [Name in Kind]: Contribution<Kinds[Name]>[] } = {
    command: [],
    importer: [],
    exporter: [],
    easing: [],
    check: [],
    button: [],
    panel: [],
  };
  /** What manifests announce is held from the start, so that a clash does not depend on what has loaded. */
  private readonly announced = new Map<string, string>();

  of<Name extends Kind>(kind: Name): readonly Contribution<Kinds[Name]>[] {
    return this.lists[kind];
  }

  /** The add-in that has announced a name, or an exporter's extension. */
  announcerOf(kind: Kind, name: string): string | undefined {
    return this.announced.get(`${kind} ${name}`);
  }

  /** Takes all of the names, or none. */
  announce(addin: string, claims: readonly (readonly [Kind, string])[]): void {
    for (const [kind, name] of claims) {
      this.checkFree(addin, kind, name);
    }
    for (const [kind, name] of claims) {
      this.announced.set(`${kind} ${name}`, addin);
    }
  }

  withdraw(addin: string): void {
    for (const [claim, holder] of this.announced) {
      if (holder === addin) {
        this.announced.delete(claim);
      }
    }
  }

  add<Name extends Kind>(addin: string, kind: Name, item: Kinds[Name]): () => void {
    checkShape(kind, item);
    for (const name of claimsOf(kind, item)) {
      this.checkFree(addin, kind, name);
    }
    const list = this.lists[kind];
    const contribution = { addin, item };
    list.push(contribution);
    return () => {
      if (list.includes(contribution)) {
        list.splice(list.indexOf(contribution), 1);
      }
    };
  }

  private checkFree(addin: string, kind: Kind, name: string): void {
    const announcer = this.announcerOf(kind, name);
    const added = this.of(kind).find(({ item }) => [item.name, ...extensionsOf(item)].includes(name));
    const holder = added?.addin ?? (announcer === addin ? undefined : announcer);
    if (holder !== undefined) {
      const what = name.startsWith(".") ? `an ${kind} for ${quote(name)}` : `the ${kind} ${quote(name)}`;
      throw new CelworkError("invalid-argument", `${what} is taken by ${quote(holder)}; choose another name`);
    }
  }
}

function extensionsOf(item: Kinds[Kind]): readonly string[] {
  return ("extensions" in item ? item.extensions : undefined) ?? [];
}

/** An importer that also looks at the content may share an extension with others. */
function claimsOf(kind: Kind, item: Kinds[Kind]): readonly string[] {
  return kind === "importer" && "recognises" in item ? [item.name] : [item.name, ...extensionsOf(item)];
}

function checkShape(kind: Kind, item: Kinds[Kind]): void {
  const name = `the ${kind} ${quote(checkName(item?.name, NAME, `the ${kind}'s name`))}`;
  const [method, ...texts] = MEMBERS[kind];
  for (const member of [method, ...texts]) {
    const value: unknown = Reflect.get(item, member);
    if (typeof value !== (member === method ? "function" : "string")) {
      refuse(`${member} of ${name}`, member === method ? "a function" : "text", value);
    }
  }
  const extensions = extensionsOf(item);
  const needsSome = kind === "exporter" || (kind === "importer" && !("recognises" in item));
  if (!Array.isArray(extensions) || (needsSome && extensions.length === 0)) {
    refuse(`extensions of ${name}`, 'a list such as [".css"]', Reflect.get(item, "extensions"));
  }
  for (const extension of extensions) {
    checkName(extension, EXTENSION, `each extension of ${name}`);
  }
  for (const argument of ("arguments" in item ? item.arguments : undefined) ?? []) {
    checkName(
      argument,
      { pattern: ARGUMENT, rule: 'like "<name>", "[name]" or "[names...]"' },
      `each argument of ${name}`,
    );
  }
  checkOptionSpecs("options" in item ? item.options : undefined);
}
