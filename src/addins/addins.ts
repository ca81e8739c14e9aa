import { knownOptions, oneOf, refuse, unknownName } from "../base/arguments.js";
import { CelworkError } from "../base/errors.js";
import { listNames, quote } from "../base/suggest.js";
import type { Loader } from "../loader/importer.js";
import type { AnimationData } from "../model/animation-data.js";
import { easingNames } from "../time/easing.js";
import type { Addin, AddinHost, Button, Command, CommandContext, Exporter, Finding, Panel } from "./addin.js";
import { addBuiltInFormats } from "./built-in.js";
import { Connection } from "./connection.js";
import type { Contribution } from "./contributions.js";
import type { ExportOptions, ExportResult } from "./exporting.js";
import { BUILT_IN, failureOf, runAddinCode } from "./failure.js";
import { HostServices } from "./host-services.js";
import { AddinLoader } from "./importing.js";
import { type AddinStatus, Lifecycle } from "./lifecycle.js";
import { type Manifest, readManifest } from "./manifest.js";
import { extensionIn } from "./names.js";
import { checkArgumentCount, readOptions } from "./options.js";
import { readFindings } from "./shapes.js";

const NOT_CONNECTED = "it could not be connected";
const NOT_ADDED = "its manifest names it, but connect does not add it";

/** Options of `new Addins`. */
export interface AddinsOptions {
  /** What add-ins are told that they run in. Default "program". */
  readonly environment?: AddinHost["environment"];
  /** Hears of a failure that no call can throw, such as an add-in's that was connected on demand. Default `console.error`. */
  readonly onError?: (error: CelworkError) => void;
  /** Runs each edit that an add-in makes, so that an editor can record it. Default: it calls `apply`. */
  readonly onEdit?: (label: string, apply: () => void) => void;
  /** Called after an add-in's state, or what add-ins contribute, has changed. */
  readonly onChange?: () => void;
}

/**
 * A set of add-ins, for a program of your own. Pass it as `addins` to `load` and `save`.
 *
 * @example
 * const addins = new Addins();
 * await addins.connect("css", cssSteps);
 * await save(await load("hero.aseprite", { addins }), "hero.css", { addins });
 */
export class Addins {
  /** @internal */
  readonly loader: Loader;
  private readonly services: HostServices;
  private readonly lifecycle: Lifecycle;

  /** It starts with no add-ins. */
  constructor(options: AddinsOptions = {}) {
    knownOptions(options, ["environment", "onError", "onEdit", "onChange"]);
    const environment = oneOf(
      options.environment ?? "program",
      ["cli", "studio", "program"],
      "the environment",
    );
    const services = new HostServices(environment, options.onError, options.onEdit);
    addBuiltInFormats(new Connection(BUILT_IN, services).host);
    services.contributions.announce(BUILT_IN, { easing: easingNames() });
    services.onChange = options.onChange;
    this.services = services;
    this.lifecycle = new Lifecycle(services);
    this.loader = new AddinLoader(this.lifecycle, services);
  }

  /** The animation that add-ins see as open. Set it again after an edit of your own, and they hear of that. */
  get data(): AnimationData | undefined {
    return this.services.data;
  }

  set data(data: AnimationData | undefined) {
    this.services.open(data);
  }

  /** Every add-in that it was given, in that order. */
  get list(): readonly AddinStatus[] {
    return this.lifecycle.statuses;
  }

  /** Those of connected add-ins, and Celwork's own. Each has its add-in's id. */
  get exporters(): readonly Contribution<Exporter>[] {
    return this.services.contributions.of("exporter");
  }

  /**
   * The importers of add-ins, with those that a manifest only announces, which have no name yet.
   * @internal
   */
  get importers(): readonly { readonly name?: string; readonly extensions: readonly string[] }[] {
    const added = this.services.contributions.of("importer").filter(({ addin }) => addin !== BUILT_IN);
    const waiting = this.list.filter(({ state }) => state === "waiting");
    return [
      ...added.map(({ item }) => ({ name: item.name, extensions: item.extensions ?? [] })),
      ...waiting.map(({ manifest }) => ({ extensions: manifest?.contributes.importers ?? [] })),
    ];
  }

  /** Those of connected add-ins. Each has its add-in's id. */
  get buttons(): readonly Contribution<Button>[] {
    return this.services.contributions.of("button");
  }

  /** Those of connected add-ins. Each has its add-in's id. */
  get panels(): readonly Contribution<Panel>[] {
    return this.services.contributions.of("panel");
  }

  /**
   * Connects an add-in; or, given only an id, one that it knows. If that fails, all that the add-in had added is
   * taken away, and the error names it.
   */
  async connect(id: string, addin?: Addin): Promise<void> {
    if (addin !== undefined) {
      this.lifecycle.register(id, undefined, async () => addin);
    }
    await this.lifecycle.connect(id);
  }

  /** Takes away all that an add-in added. Without an id, does so for each, the latest first. */
  async disconnect(id?: string): Promise<void> {
    for (const each of id === undefined ? this.list.map((status) => status.id).reverse() : [id]) {
      await this.lifecycle.disconnect(each);
    }
  }

  /**
   * Makes an add-in known by its manifest, the "celwork" of its package.json. `load` fetches its code when the
   * manifest says so. A bad manifest throws; any later failure goes to `onError`.
   */
  async offer(id: string, manifest: unknown, load: () => Promise<Addin>): Promise<void> {
    const checked = readManifest(manifest);
    const status = this.register(id, checked, load);
    if (status?.error !== undefined) {
      this.services.report(status.error);
    } else if (status !== undefined && checked.load === "startup") {
      await this.lifecycle.connect(id).catch((failure) => this.services.report(failure));
    }
  }

  /**
   * The part of `offer` that loads and reports nothing. Undefined for an add-in that may not load here.
   * @internal
   */
  register(id: string, manifest: Manifest, load: () => Promise<Addin>): AddinStatus | undefined {
    const isBarred = this.services.environment === "cli" && !manifest.commandLineSafe;
    return isBarred ? undefined : this.lifecycle.register(id, manifest, load);
  }

  /** Runs a command, with the parts of its context that it will use. A command that works on data needs `data` set. */
  async run(name: string, context: Partial<CommandContext> = {}): Promise<void> {
    const { addin, item } = await this.command(name);
    const lacking = (method: string) => (): never =>
      refuse(`the context's ${method}`, "given for this command", undefined);
    const complete: CommandContext = {
      args: [],
      signal: new AbortController().signal,
      print: (line) => console.log(line),
      warn: (warning) => console.warn(warning),
      readFile: lacking("readFile"),
      writeFile: lacking("writeFile"),
      ...context,
      options: readOptions(item.options, context.options),
    };
    checkArgumentCount(item, complete.args);
    if (item.data !== undefined && this.data === undefined) {
      const reason = `the command ${quote(name)} works on an animation, and none is open`;
      throw new CelworkError("invalid-argument", reason);
    }
    await runAddinCode(addin, `in its command ${quote(name)}`, () => item.run(complete), complete.signal);
  }

  /** Runs every check. One that throws, or that could not be loaded, is an error among the findings. */
  async check(data: AnimationData): Promise<Finding[]> {
    await this.lifecycle.activate(({ checks }) => checks.length > 0);
    const checks = this.services.contributions.of("check");
    const findings: Finding[] = [];
    const fail = (addin: string, doing: string, cause: unknown): void =>
      void findings.push({ message: failureOf(addin, doing, cause).message, severity: "error" });
    for (const { id, manifest, state } of this.list) {
      const announced = manifest?.contributes.checks ?? [];
      // A "startup" add-in need not announce its checks.
      if (state === "failed" && (announced.length > 0 || manifest?.load === "startup")) {
        fail(id, "to run its checks", NOT_CONNECTED);
      }
      for (const name of state === "connected" ? announced : []) {
        if (!checks.some(({ item }) => item.name === name)) {
          fail(id, `to add the check ${quote(name)}`, NOT_ADDED);
        }
      }
    }
    for (const { addin, item } of checks) {
      try {
        findings.push(...readFindings(await item.run(data), item.name));
      } catch (error) {
        fail(addin, `in its check ${quote(item.name)}`, error);
      }
    }
    return findings;
  }

  /** Gives the files of the exporter that a name's extension picks, without writing them. `name` has no folder. */
  async export(data: AnimationData, name: string, options: ExportOptions = {}): Promise<ExportResult> {
    knownOptions(options, ["options", "signal"]);
    const exporter = await this.exporter(name);
    return (await import("./exporting.js")).runExporter(exporter, data, name, options);
  }

  /** @internal */
  async exporter(name: string): Promise<Contribution<Exporter>> {
    await this.lifecycle.activate(({ exporters }) => extensionIn(name, exporters) !== undefined);
    const { exporters } = this;
    const known = exporters.flatMap(({ item }) => item.extensions);
    const extension = extensionIn(name, known);
    const exporter = exporters.find(({ item }) => item.extensions.some((each) => each === extension));
    if (exporter !== undefined) {
      return exporter;
    }
    for (const { id, manifest, state, error } of this.list) {
      const announced = manifest?.contributes.exporters ?? [];
      const promised = extensionIn(name, announced);
      if (promised !== undefined && state !== "off") {
        throw failureOf(id, `to add an exporter for ${quote(promised)}`, error ? NOT_CONNECTED : NOT_ADDED);
      }
      known.push(...(state === "waiting" ? announced : []));
    }
    const reason = `no format has this name's extension; ${listNames(known)}`;
    throw new CelworkError("invalid-argument", reason, { file: name });
  }

  /** @internal */
  async command(name: string): Promise<Contribution<Command>> {
    const announcer = this.services.contributions.announcerOf("command", name);
    if (announcer !== undefined && announcer !== BUILT_IN) {
      await this.lifecycle.connect(announcer);
    }
    const command = this.commands.find(({ item }) => item.name === name);
    if (command === undefined && announcer !== undefined) {
      throw failureOf(announcer, `to add the command ${quote(name)}`, NOT_ADDED);
    }
    if (command === undefined) {
      const known = this.commands.map(({ item }) => item.name);
      throw unknownName("command", name, known);
    }
    return command;
  }

  /**
   * Those of connected add-ins.
   * @internal
   */
  get commands(): readonly Contribution<Command>[] {
    return this.services.contributions.of("command");
  }

  /**
   * Holds the names of the command line's own commands.
   * @internal
   */
  reserveCommands(names: readonly string[]): void {
    this.services.contributions.announce(BUILT_IN, { command: names });
  }
}
