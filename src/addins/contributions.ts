import { CelworkError } from "../base/errors.js";
import { quote } from "../base/suggest.js";
import { BUILT_IN } from "./failure.js";
import { checkShape, extensionsOf, type Kind, type Kinds, looksAtContent } from "./shapes.js";

/** Something that an add-in has added, with that add-in's id. */
export interface Contribution<Item> {
  /** The add-in's id. */
  readonly addin: string;
  /** What it added. */
  readonly item: Item;
}

/** All that add-ins have added or announced, and who holds each name. */
export class Contributions {
  private readonly added = new Map<Contribution<Kinds[Kind]>, Kind>();
  /** What manifests announce is held from the start, so that a clash does not depend on what has loaded. */
  private readonly announced = new Map<string, string>();

  of<Name extends Kind>(kind: Name): readonly Contribution<Kinds[Name]>[] {
    return [...this.added.keys()].filter((each) => this.added.get(each) === kind) as Contribution<
      Kinds[Name]
    >[];
  }

  /** The add-in that has announced a name, or an exporter's extension. */
  announcerOf(kind: Kind, name: string): string | undefined {
    return this.announced.get(`${kind} ${name}`);
  }

  /** Takes all of the names, or none. */
  announce(addin: string, names: Partial<Record<Kind, readonly string[]>>): void {
    const claims = Object.entries(names).flatMap(([kind, list]) =>
      list.map((name) => [kind as Kind, name] as const),
    );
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
    const contribution = { addin, item };
    for (const name of claimsOf(kind, contribution)) {
      this.checkFree(addin, kind, name);
    }
    this.added.set(contribution, kind);
    return () => this.added.delete(contribution);
  }

  private checkFree(addin: string, kind: Kind, name: string): void {
    const announcer = this.announcerOf(kind, name);
    const added = this.of(kind).find((other) => claimsOf(kind, other).includes(name));
    const holder = added?.addin ?? (announcer === addin ? undefined : announcer);
    if (holder !== undefined) {
      const what = name.startsWith(".") ? `an ${kind} for ${quote(name)}` : `the ${kind} ${quote(name)}`;
      throw new CelworkError("invalid-argument", `${what} is taken by ${quote(holder)}; choose another name`);
    }
  }
}

/** An add-in's importer that also looks at the content may share an extension with others. */
function claimsOf(kind: Kind, { addin, item }: Contribution<Kinds[Kind]>): readonly string[] {
  const shares = kind === "importer" && addin !== BUILT_IN && looksAtContent(item);
  return shares ? [item.name] : [item.name, ...extensionsOf(item)];
}
