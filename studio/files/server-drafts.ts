import { BrowserDrafts } from "./browser-drafts.js";
import { type DraftRecord, readDraft } from "./draft-record.js";
import type { DraftStore } from "./draft-store.js";
import { type Server, ServerGone } from "./server.js";

/** Milliseconds to wait for the page on an earlier port. */
const HANDOVER_PATIENCE = 20_000;

/** Drafts on the server's disk. While the server cannot take them they wait in the browser, for its next run. */
export class ServerDrafts implements DraftStore {
  private readonly browser = new BrowserDrafts();
  /** The ids of this tab's drafts that are newer in the browser than on disk. */
  private readonly waiting = new Set<string>();

  /** `onWaiting` hears why a draft has to wait, and `undefined` once it no longer does. */
  constructor(
    private readonly server: Server,
    private readonly onWaiting: (error: unknown) => void = () => undefined,
  ) {}

  /** With those that still wait, as they do while the disk is full. */
  async list(): Promise<Map<string, unknown>> {
    const [records, { folder }] = [await this.server.drafts.list(), await this.server.setup()];
    for (const [id, stored] of await this.browser.list().catch(() => [])) {
      if (readDraft(id, stored).record?.folder === folder) records.set(id, stored);
    }
    return records;
  }

  bundle(id: string): Promise<Blob> {
    return this.browser.bundle(id).catch(() => this.server.drafts.bundle(id));
  }

  async put(id: string, content: DraftRecord, bundle?: Blob): Promise<boolean> {
    const { server, browser, waiting } = this;
    const record = { ...content, folder: (await server.setup()).folder };
    let hasBundle: boolean;
    try {
      const latest =
        bundle ?? (waiting.has(id) ? await browser.bundle(id).catch(() => undefined) : undefined);
      hasBundle = await server.drafts.put(id, record, latest);
    } catch (error) {
      hasBundle = await browser.put(id, record, bundle);
      if (!waiting.has(id)) {
        this.onWaiting(error);
      }
      waiting.add(id);
      return hasBundle;
    }
    if (waiting.delete(id)) {
      await browser.remove(id);
      this.onWaiting(undefined);
    }
    return hasBundle;
  }

  async remove(id: string): Promise<void> {
    if (this.waiting.delete(id)) {
      this.onWaiting(undefined);
    }
    // A browser that forbids storage has none.
    await this.browser.remove(id).catch(() => undefined);
    await this.server.drafts.remove(id).catch((error) => {
      // The draft is then offered once more, which loses nothing.
      if (!(error instanceof ServerGone)) {
        throw error;
      }
    });
  }

  /** Gives the server the drafts that wait in the browser under this page's port. */
  async handOver(): Promise<void> {
    const { server, browser } = this;
    // A browser that forbids storage has none.
    for (const [id, stored] of await browser.list().catch(() => [])) {
      const { record } = readDraft(id, stored);
      const bundle =
        record?.folder === undefined ? undefined : await browser.bundle(id).catch(() => undefined);
      if (record !== undefined && bundle !== undefined) {
        // One that the disk will not take goes on waiting.
        const isTaken = await server.drafts.put(id, record, bundle).catch(() => false);
        await (isTaken && browser.removeAsOf(id, record.time));
      }
    }
  }

  /** A browser keeps storage apart by port, so a frame on each port of an earlier run hands over what waits there. */
  async handOverAll(): Promise<void> {
    const ports = await this.server.openEarlierPorts();
    const fromPort = async (port: number): Promise<void> => {
      await runFrame(`http://127.0.0.1:${port}${location.pathname}handover`);
      await this.server.closeEarlierPort(port);
    };
    await Promise.all([this.handOver(), ...ports.map(fromPort)]);
  }
}

/** Ends when the frame's page posts a message. */
function runFrame(src: string): Promise<void> {
  const frame = Object.assign(document.createElement("iframe"), { src, hidden: true });
  const signal = AbortSignal.timeout(HANDOVER_PATIENCE);
  return new Promise<void>((resolve) => {
    signal.addEventListener("abort", () => resolve());
    window.addEventListener("message", ({ source }) => source === frame.contentWindow && resolve(), {
      signal,
    });
    document.body.append(frame);
  }).finally(() => frame.remove());
}
