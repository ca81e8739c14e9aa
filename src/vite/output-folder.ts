import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { isGenerated } from "../node/compile/module-text.js";
import { PAGES } from "../node/compile/names.js";
import { attempt } from "../node/system-error.js";

/** The folder of the modules, as Vite names its files. It may hold the user's own files too. */
export class OutputFolder {
  private readonly generated = new Set<string>();
  private isOnlyOurs: boolean | undefined;
  private known: string | undefined;

  constructor(
    readonly path: string,
    private readonly preservesLinks: boolean,
  ) {}

  /** Vite's id for a file of the output: past any links, and with forward slashes. */
  idOf(file: string): string {
    return join(this.real, relative(this.path, file)).replaceAll(sep, "/");
  }

  holds(id: string): boolean {
    return id.startsWith(`${this.real.replaceAll(sep, "/")}/`);
  }

  isPage(id: string): boolean {
    return /^[\da-f]{16}\.js$/.test(basename(id)) && resolve(dirname(id)) === join(this.real, PAGES);
  }

  /**
   * Whether Vite need not watch a path. If it can, this spares Vite the whole folder, which it would list again at each
   * change in it.
   */
  isIgnored(path: string): boolean {
    const file = sep === "/" ? path : path.replaceAll("/", sep);
    if (file !== this.path) return file.startsWith(this.path + sep) && this.isOurs(file);
    this.isOnlyOurs ??= this.holdsOnlyOurs(file);
    return this.isOnlyOurs;
  }

  /** Notes that a file of the user's lies here. Tells whether the folder was ignored until now. */
  share(): boolean {
    const wasIgnored = this.isOnlyOurs === true;
    this.isOnlyOurs = false;
    return wasIgnored;
  }

  private holdsOnlyOurs(folder: string): boolean {
    return (attempt(() => readdirSync(folder, { withFileTypes: true })) ?? []).every((entry) => {
      const path = join(folder, entry.name);
      return (
        entry.name.startsWith(".") || this.isOurs(path) || (entry.isDirectory() && this.holdsOnlyOurs(path))
      );
    });
  }

  private isOurs(path: string): boolean {
    const steps = path.slice(this.path.length + 1).split(sep);
    if (
      this.generated.has(path) ||
      steps[0] === PAGES ||
      steps.some((step) => step.startsWith(".celwork-"))
    ) {
      return true;
    }
    const isOurs = /\.(js|d\.ts)$/.test(path) && attempt(() => isGenerated(readFileSync(path, "utf8")));
    if (isOurs) this.generated.add(path);
    return isOurs === true;
  }

  /** The links on the way to it can be followed only once it exists. */
  private get real(): string {
    if (this.preservesLinks) return this.path;
    this.known ??= attempt(() => realpathSync.native(this.path));
    return this.known ?? this.path;
  }
}
