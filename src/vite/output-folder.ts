import { readFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { isGenerated } from "../node/compile/module-text.js";
import { PAGES } from "../node/compile/names.js";
import { isInside, realFolder } from "../node/reach.js";
import { attempt } from "../node/system-error.js";

/** The folder of the modules, as Vite names its files. It may hold the user's own files too. */
export class OutputFolder {
  private readonly generated = new Set<string>();
  private known: string | undefined;

  constructor(
    private readonly path: string,
    private readonly preservesLinks: boolean,
  ) {}

  /** Vite's id for a file of the output: past any links, and with forward slashes. */
  idOf(file: string): string {
    return join(this.real, relative(this.path, file)).replaceAll(sep, "/");
  }

  holds(id: string): boolean {
    return id.endsWith(".js") && id.startsWith(`${this.real.replaceAll(sep, "/")}/`);
  }

  isPage(id: string): boolean {
    return (
      this.holds(id) &&
      resolve(dirname(id)) === join(this.real, PAGES) &&
      /^[\da-f]{16}\.js$/.test(basename(id))
    );
  }

  /** Whether Celwork wrote a file or a folder, and so Vite need not watch it. */
  isGenerated(path: string): boolean {
    if (this.generated.has(path)) return true;
    const top = [this.path, this.known ?? this.path].find((folder) => isInside(path, folder));
    if (top === undefined) return false;
    const steps = relative(top, path).split(sep);
    if (steps[0] === PAGES || steps.some((step) => step.startsWith(".celwork-"))) return true;
    const isOurs = /\.(js|d\.ts)$/.test(path) && attempt(() => isGenerated(readFileSync(path, "utf8")));
    if (isOurs) this.generated.add(path);
    return isOurs === true;
  }

  /** It is first asked for once the folder has been compiled, and so exists. */
  private get real(): string {
    this.known ??= this.preservesLinks ? this.path : realFolder(this.path);
    return this.known;
  }
}
