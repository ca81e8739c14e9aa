import * as v from "valibot";
import { CelworkError, describeFault, type ErrorCode, type Fault } from "../base/errors.js";
import { quote } from "../base/suggest.js";
import { LIMIT_PREFIX, MISSPELT } from "./schema/parts.js";

/** More would help nobody, and a damaged file can hold millions. */
const MOST_FAULTS = 1000;

interface Findings {
  readonly faults: Fault[];
  readonly warnings: string[];
  /** The places of the faults. */
  readonly exact: Set<string>;
  /** Those places, and each place that holds one. */
  readonly around: Set<string>;
}

/**
 * A place in a file that is being checked. Checking goes on past a fault, so that all are found at once,
 * and passes over parts that already have one, so that none is a mere echo of another.
 */
export class Scope {
  private spelt: string | undefined = undefined;

  private constructor(
    private readonly findings: Findings,
    private readonly parent: Scope | undefined,
    private readonly key: string | number,
  ) {}

  static root(): Scope {
    return new Scope({ faults: [], warnings: [], exact: new Set(), around: new Set() }, undefined, "");
  }

  /** Spelt out only when it is asked for, since most places never have anything to report. */
  get place(): string {
    this.spelt ??= this.parent === undefined ? "" : join(this.parent.place, this.key);
    return this.spelt;
  }

  get faults(): readonly Fault[] {
    return this.findings.faults;
  }

  get warnings(): readonly string[] {
    return this.findings.warnings;
  }

  /** Whether further faults would be dropped, so that their messages need not be worked out. */
  get isFull(): boolean {
    return this.findings.faults.length >= MOST_FAULTS;
  }

  /** Whether nothing here or inside has a fault. */
  get isSound(): boolean {
    return this.findings.faults.length === 0 || !this.findings.around.has(this.place);
  }

  /** Whether the value here has the right type, whatever is wrong inside it. */
  get hasShape(): boolean {
    return this.findings.faults.length === 0 || !this.findings.exact.has(this.place);
  }

  at(...keys: (string | number)[]): Scope {
    return keys.reduce<Scope>((scope, key) => new Scope(this.findings, scope, key), this);
  }

  fault(reason: string, code: ErrorCode = "invalid-data"): undefined {
    const { faults, exact } = this.findings;
    // One fault for each place: a value that breaks two rules needs only one mend.
    if (!exact.has(this.place) && faults.length < MOST_FAULTS) {
      faults.push({ code, reason, place: this.place || undefined });
    }
    this.passOver();
    return undefined;
  }

  /** Keeps later checks away from this place, and from those that hold it. */
  private passOver(): void {
    const { exact, around } = this.findings;
    exact.add(this.place);
    for (let scope: Scope | undefined = this; scope !== undefined; scope = scope.parent) {
      around.add(scope.place);
    }
  }

  /** Takes over, at this place, what was found in a root scope of its own. */
  adopt({ faults, warnings }: Scope): void {
    for (const { reason, code } of faults) {
      this.fault(reason, code);
    }
    for (const warning of warnings) {
      this.warn(warning);
    }
  }

  warn(reason: string): void {
    if (this.findings.warnings.length < MOST_FAULTS) {
      this.findings.warnings.push(describeFault({ place: this.place, reason }));
    }
  }

  /**
   * Runs a check if this part is still sound. What it throws becomes a fault, at the field that it names.
   * `fieldNames` translates our names for fields into those of another format.
   */
  attempt<Result>(
    check: () => Result,
    fieldNames: Readonly<Record<string, string>> = {},
  ): Result | undefined {
    if (!this.isSound) {
      return undefined;
    }
    try {
      const result = check();
      return this.isSound ? result : undefined;
    } catch (error) {
      if (!(error instanceof CelworkError)) {
        throw error;
      }
      const { reason, code, place } = error.faults[0];
      return (place === undefined ? this : this.at(fieldNames[place] ?? place)).fault(reason, code);
    }
  }

  /** Checks a value against a schema. Parts of the result that are not sound may hold anything. */
  parse<Output>(schema: v.GenericSchema<unknown, Output>, input: unknown): Output {
    const { output, issues = [] } = v.safeParse(schema, input);
    for (const { path = [], message } of issues) {
      const keys = path.map(({ key }) => (typeof key === "number" ? key : String(key)));
      const scope = this.at(...keys);
      if (message === MISSPELT) {
        scope.passOver();
      } else {
        scope.fault(message, message.startsWith(LIMIT_PREFIX) ? "limit-exceeded" : "invalid-data");
      }
    }
    return output as Output;
  }

  /** The members of a list that have the right type, each with its own scope. */
  *each<Item>(items: readonly Item[] | undefined): Generator<[Item, Scope]> {
    const list: readonly Item[] = Array.isArray(items) && this.hasShape ? items : [];
    for (const [index, item] of list.entries()) {
      const scope = this.at(index);
      if (scope.hasShape) {
        yield [item, scope];
      }
    }
  }
}

function join(place: string, key: string | number): string {
  if (typeof key === "number") {
    return `${place}[${key}]`;
  }
  if (!/^[A-Za-z_$][\w$]*$/.test(key)) {
    return `${place}[${key.length > 80 ? `${quote(key)}${key.length}` : quote(key)}]`;
  }
  return place === "" ? key : `${place}.${key}`;
}
