import { refuse, unknownName } from "../base/arguments.js";
import type { CelworkError } from "../base/errors.js";
import type { Addin } from "./addin.js";
import { Connection } from "./connection.js";
import { BUILT_IN, failureOf, withinSeconds } from "./failure.js";
import type { HostServices } from "./host-services.js";
import type { Manifest } from "./manifest.js";

/** How an add-in stands. */
export interface AddinStatus {
  /** What it was connected or offered as: for a registered one, its package's name. */
  readonly id: string;
  /** Undefined for one that was connected directly. */
  readonly manifest: Manifest | undefined;
  /** One that is "waiting" connects when it is first needed, and one that is "off" only when it is told to. */
  readonly state: "waiting" | "connecting" | "connected" | "off" | "failed";
  /** Why it "failed". */
  readonly error: CelworkError | undefined;
}

interface Entry {
  status: AddinStatus;
  readonly load: () => Promise<Addin>;
  live?: { readonly addin: Addin; readonly connection: Connection };
  /** Its latest connecting or disconnecting. Each waits for the one before. */
  queue: Promise<void>;
}

const TIMEOUT_SECONDS = 5;

/** The add-ins that are known, and their life cycle. */
export class Lifecycle {
  private readonly entries = new Map<string, Entry>();

  constructor(private readonly services: HostServices) {}

  get statuses(): AddinStatus[] {
    return [...this.entries.values()].map((entry) => entry.status);
  }

  /** Throws if the id is taken. One whose manifest claims a name that is taken is registered as failed. */
  register(id: string, manifest: Manifest | undefined, load: () => Promise<Addin>): AddinStatus {
    const earlier = this.entries.get(id)?.status.state;
    const isTaken = id === BUILT_IN || !["off", "failed", undefined].includes(earlier);
    if (typeof id !== "string" || id === "" || isTaken) {
      refuse("an add-in's id", "a name that no other has", id);
    }
    const status: AddinStatus = { id, manifest, state: "off", error: undefined };
    const entry: Entry = { status, load, queue: Promise.resolve() };
    this.entries.set(id, entry);
    try {
      if (manifest?.load !== "off") {
        this.announce(entry);
        this.setState(entry, "waiting");
      }
    } catch (error) {
      this.fail(entry, error);
    }
    return entry.status;
  }

  /** Rejects with what went wrong, once all that the add-in had added is gone again. */
  async connect(id: string): Promise<void> {
    const entry = this.entryOf(id);
    return this.enqueue(entry, () => this.connectNow(entry));
  }

  async disconnect(id: string): Promise<void> {
    const entry = this.entryOf(id);
    return this.enqueue(entry, async () => {
      const { live } = entry;
      try {
        await (live && withinSeconds(TIMEOUT_SECONDS, Promise.resolve(live.addin.disconnect?.())));
      } catch (error) {
        this.services.report(failureOf(id, "to disconnect", error));
      }
      entry.live = undefined;
      live?.connection.close();
      this.services.contributions.withdraw(id);
      this.setState(entry, "off");
    });
  }

  /** Connects each waiting add-in whose manifest passes a test. A failure is reported, and leaves only that one out. */
  async activate(isNeeded: (contributes: Manifest["contributes"]) => boolean): Promise<void> {
    for (const entry of [...this.entries.values()]) {
      const { manifest } = entry.status;
      if (manifest !== undefined && isNeeded(manifest.contributes)) {
        // The state is read in the queue, since another call may be connecting it too, or turning it off.
        await this.enqueue(entry, async () => {
          if (entry.status.state === "waiting") {
            await this.connectNow(entry).catch((error) => this.services.report(error));
          }
        });
      } else if (entry.status.state === "connecting") {
        await entry.queue;
      }
    }
  }

  private async connectNow(entry: Entry): Promise<void> {
    if (entry.live !== undefined) {
      return;
    }
    const connection = new Connection(entry.status.id, this.services);
    this.setState(entry, "connecting");
    try {
      this.announce(entry);
      entry.live = { addin: await withinSeconds(TIMEOUT_SECONDS, start(entry, connection)), connection };
      this.setState(entry, "connected");
    } catch (error) {
      connection.close();
      throw this.fail(entry, error);
    }
  }

  private announce({ status: { id, manifest } }: Entry): void {
    if (manifest !== undefined) {
      const {
        commands,
        exporters: exporter,
        easings: easing,
        checks: check,
        ...studio
      } = manifest.contributes;
      const command = commands.map(({ name }) => name);
      const names = { command, exporter, easing, check, button: studio.buttons, panel: studio.panels };
      this.services.contributions.announce(id, names);
    }
  }

  private fail(entry: Entry, cause: unknown): CelworkError {
    const error = failureOf(entry.status.id, "to connect, and is left out", cause);
    this.services.contributions.withdraw(entry.status.id);
    this.setState(entry, "failed", error);
    return error;
  }

  private setState(entry: Entry, state: AddinStatus["state"], error?: CelworkError): void {
    entry.status = { ...entry.status, state, error };
    this.services.onChange?.();
  }

  private enqueue(entry: Entry, step: () => Promise<void>): Promise<void> {
    const done = entry.queue.then(step);
    entry.queue = done.catch(() => undefined);
    return done;
  }

  private entryOf(id: string): Entry {
    const entry = this.entries.get(id);
    if (entry === undefined) {
      throw unknownName("add-in", id, this.entries.keys());
    }
    return entry;
  }
}

async function start({ load }: Entry, connection: Connection): Promise<Addin> {
  const addin = await load();
  // Code that arrives after it was given up on is not started.
  connection.checkOpen();
  if (typeof addin?.connect !== "function") {
    refuse("an add-in, which is its package's default export,", "an object with connect(host)", addin);
  }
  await addin.connect(connection.host);
  return addin;
}
