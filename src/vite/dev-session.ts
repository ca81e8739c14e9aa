import { readFileSync } from "node:fs";
import { posix, resolve } from "node:path";
import type { ViteDevServer } from "vite";
import { describeFault } from "../base/errors.js";
import type { Compiler, Run } from "../node/compile/compiler.js";
import { isGenerated, pagesIn } from "../node/compile/module-text.js";
import { Watcher } from "../node/compile/watcher.js";
import { attempt } from "../node/system-error.js";
import type { OutputFolder } from "./output-folder.js";
import { OVERLAY_ID, STATUS_EVENT } from "./overlay.js";

/** What a module gets in the browser, so that it takes the place of its earlier self. */
const SWAPPING = `import "${OVERLAY_ID}";
import { replaceArt } from "celwork/runtime";
if (import.meta.hot) import.meta.hot.accept((later) => later && replaceArt(art, later.default));
`;
/** How long a page that was replaced can still be fetched, in milliseconds, by a module that was on its way. */
const GRACE_TIME = 30_000;

/** Keeps the art of one dev server compiled, and tells its pages of each change. */
export class DevSession {
  private readonly watcher: Watcher;
  /** The hash of each file of the output, by its path, as Vite was last told. */
  private announced: ReadonlyMap<string, string> | undefined;
  /** The text of the pages that served modules name, by their ids. */
  private readonly pages = new Map<string, string>();
  private error: { message: string; id?: string; stack: string; plugin: string } | null = null;
  private warnings = new Set<string>();

  constructor(
    private readonly server: ViteDevServer,
    private readonly compiler: Compiler,
    private readonly folder: OutputFolder,
  ) {
    this.watcher = new Watcher(compiler, (run) => this.report(run));
  }

  async start(): Promise<void> {
    const { server } = this;
    server.ws.on(STATUS_EVENT, (_, client) => client.send(STATUS_EVENT, this.status));
    const onProgress = progressOf((line) => server.config.logger.info(line, { timestamp: true }));
    await this.watcher.start({ onProgress });
    if (server.config.server.watch === null) await this.close();
  }

  close(): Promise<void> {
    return this.watcher.close();
  }

  serves(environment: unknown): boolean {
    return environment === this.server.environments.client;
  }

  /** A page that a served module names is found, even if a later save has removed its file. */
  resolvePage(specifier: string, importer: string | undefined): string | undefined {
    const id = importer && this.folder.holds(importer) && posix.join(posix.dirname(importer), specifier);
    return id && this.pages.has(id) ? id : undefined;
  }

  load(id: string, isOnServer: boolean): { code: string; map: { mappings: "" } } | undefined {
    if (!this.folder.holds(id)) return undefined;
    const code = this.pages.get(id) ?? read(id);
    if (code === undefined || !isGenerated(code)) {
      if (code !== undefined && this.folder.share()) this.server.watcher.add(this.folder.path);
      return undefined;
    }
    if (!id.endsWith(".js")) return undefined;
    // Vite would otherwise work out a source map of all that text.
    const map = { mappings: "" } as const;
    if (this.folder.isPage(id) || isOnServer) return { code, map };
    for (const name of pagesIn(code).filter((page) => page.endsWith(".js"))) {
      const page = this.folder.idOf(resolve(this.compiler.settings.output, name));
      const text = this.pages.get(page) ?? read(page);
      if (text !== undefined) this.pages.set(page, text);
    }
    return { code: code + SWAPPING, map };
  }

  private get status(): object {
    const { hmr } = this.server.config.server;
    return { error: this.error, isShown: typeof hmr !== "object" || hmr.overlay !== false };
  }

  private report({ failures, warnings, notes, fresh }: Run): void {
    const { logger } = this.server.config;
    for (const warning of warnings.filter((each) => !this.warnings.has(each))) {
      logger.warn(`[celwork] ${warning}`, { timestamp: true });
    }
    for (const note of notes) logger.info(`[celwork] ${note}`, { timestamp: true });
    this.warnings = new Set(warnings);
    const faults = failures.flatMap((each) => each.slice(0, 10));
    const message = faults.map(describeFault).join("\n");
    if (message !== (this.error?.message ?? "")) {
      const file = faults[0]?.file;
      this.error = message ? { message, id: file && resolve(file), stack: "", plugin: "celwork" } : null;
      if (message) logger.error(`[celwork] ${message}`, { timestamp: true });
      this.server.ws.send(STATUS_EVENT, this.status);
    }
    this.announce(fresh);
  }

  /**
   * It goes by hashes and not by what was written, since a `celwork compile` may have been quicker. The modules of
   * the sources that were saved come first, and then those that only share a page with them.
   */
  private announce(saved: readonly string[]): void {
    const { folder, announced: earlier } = this;
    const now = this.compiler.outputs;
    this.announced = now;
    if (earlier === undefined || earlier === now) return;
    const paths = new Set([...saved.map((path) => resolve(path)), ...now.keys(), ...earlier.keys()]);
    for (const path of [...paths].filter(
      (each) => each.endsWith(".js") && now.get(each) !== earlier.get(each),
    )) {
      const id = folder.idOf(path);
      if (!folder.isPage(id)) {
        this.server.watcher.emit(now.has(path) ? (earlier.has(path) ? "change" : "add") : "unlink", id);
      } else if (!now.has(path)) {
        setTimeout(() => this.forgetPage(path), GRACE_TIME).unref();
      }
    }
  }

  private forgetPage(path: string): void {
    if (this.announced?.has(path)) return;
    const id = this.folder.idOf(path);
    this.pages.delete(id);
    for (const { moduleGraph } of Object.values(this.server.environments)) moduleGraph.onFileChange(id);
  }
}

function read(path: string): string | undefined {
  return attempt(() => readFileSync(path, "utf8"));
}

/** Logs a line each second of a long first run. */
function progressOf(log: (line: string) => void): (done: number, total: number) => void {
  let loggedAt = Date.now();
  return (done, total) => {
    if (Date.now() - loggedAt < 1000) return;
    loggedAt = Date.now();
    log(`[celwork] compiling the art: ${Math.floor((100 * done) / total)}% of ${total} files`);
  };
}
