// What an add-in implements, and what it is given. It needs only these types: all that it uses at run time comes
// through the host, so it works with whichever copy of Celwork loads it.

import type { RgbaImage } from "../base/rgba-image.js";
import type { DrawClipOptions, Film } from "../export/clip-images.js";
import type { Importer } from "../loader/importer.js";
import type { AnimationData } from "../model/animation-data.js";

/** The newest version of this interface. A manifest names the one that its add-in needs. */
export const API_VERSION = 1;

/** A value, or a promise of it. */
type Awaitable<Value> = Value | Promise<Value>;

/** An add-in: the default export of its package. */
export interface Addin {
  /** Adds what it contributes. It has 5 seconds. */
  connect(host: AddinHost): Awaitable<void>;
  /** Frees what it holds itself. All that it added through the host goes without this. */
  disconnect?(): Awaitable<void>;
}

/** Each `add` throws if the name is taken, and returns the function that takes the thing away again. */
export interface AddinHost {
  /** Where it runs: on the command line, in the studio, or in another program. */
  readonly environment: "cli" | "studio" | "program";
  /** The animation that is open, if any. */
  readonly data: AnimationData | undefined;
  /**
   * Changes the open animation, as one step that the studio can undo. `edits` cannot be async, and if it throws,
   * nothing changes.
   */
  edit(label: string, edits: (data: AnimationData) => void): void;
  /** Listens for another animation being opened, or the open one being edited. */
  onData(listener: (data: AnimationData | undefined) => void): () => void;
  /** Adds a command, which runs as `celwork NAME`. */
  addCommand(command: Command): () => void;
  /** Adds a format that `load`, the commands and the studio read. */
  addImporter(importer: Importer): () => void;
  /** Adds a format that `save`, `celwork convert` and the studio write. */
  addExporter(exporter: Exporter): () => void;
  /** Files can then name it in `ease`. `ease` maps 0..1 to 0..1, or past its ends, and must be a pure function. */
  addEasing(name: string, ease: (progress: number) => number): () => void;
  /** Adds a rule to `celwork check`. */
  addCheck(check: Check): () => void;
  /** Adds a button to the studio's top bar. */
  addButton(button: Button): () => void;
  /** Adds a section under the studio's inspector. */
  addPanel(panel: Panel): () => void;
}

/** What an option of a command or an exporter holds. */
export type OptionValue = string | number | boolean;

/** An option of a command or an exporter. Its key is in camel case, and `maxSize` is `--max-size`. */
export interface OptionSpec {
  /** One line, for help. */
  readonly description: string;
  /** Default "string". */
  readonly type?: "string" | "number" | "boolean";
  /** A value of its `type`. Default: none. */
  readonly default?: OptionValue;
  /** Default false. */
  readonly required?: boolean;
  /** The only values that a "string" takes. */
  readonly choices?: readonly string[];
}

/** Runs as `celwork NAME`, or through `Addins.run`. */
export interface Command {
  /** Lower-case letters, digits and hyphens. */
  readonly name: string;
  /** One line, for help. */
  readonly description: string;
  /** Its arguments, as help shows them: "<required>", "[optional]", and last of all "[many...]". */
  readonly arguments?: readonly string[];
  /** By their keys. Default: none. */
  readonly options?: Readonly<Record<string, OptionSpec>>;
  /**
   * Whether it works on an animation, which is then the host's `data`. On the command line, "read" puts a FILE before
   * its arguments, and "edit" also adds `-o OUT`, where the result is saved. Default: it does not.
   */
  readonly data?: "read" | "edit";
  /** Does the work. If it throws, the command fails. */
  run(context: CommandContext): Awaitable<void>;
}

/** What a command is given, and its way to the terminal and to files. */
export interface CommandContext {
  /** Its arguments, without the FILE that `data` adds. */
  readonly args: readonly string[];
  /** Checked, with their defaults. */
  readonly options: Readonly<Record<string, OptionValue | undefined>>;
  /** Aborts on Ctrl-C. */
  readonly signal: AbortSignal;
  /** Gives a line of the result. */
  print(line: string): void;
  /** Gives a warning, which does not fail the work. */
  warn(warning: string): void;
  /** Reads a file, by a path from the working folder. */
  readFile(path: string): Promise<Uint8Array>;
  /**
   * Replaces a file only if the user named it, if this command wrote it and nobody has edited it since, or with
   * `--force`. It never replaces an input.
   */
  writeFile(path: string, content: Uint8Array | string): Promise<void>;
}

/** Writes one format, for `save`, `celwork convert` and the studio. */
export interface Exporter {
  /** Lower-case letters, digits and hyphens. */
  readonly name: string;
  /** One line, for people. */
  readonly description: string;
  /** The endings of the names that it writes, such as ".css". */
  readonly extensions: readonly string[];
  /** By their keys. On the command line, `maxSize` is `--set max-size=…`. Default: none. */
  readonly options?: Readonly<Record<string, OptionSpec>>;
  /** Gives the file called `context.name`, and any that go beside it. They are written all or none. */
  write(data: AnimationData, context: ExportContext): Awaitable<readonly ExportedFile[]>;
}

/** One file that an exporter makes. Text is written as UTF-8. */
export interface ExportedFile {
  /** With no folder. */
  readonly name: string;
  /** Bytes, or text. */
  readonly content: Uint8Array | string;
}

/** What an exporter is given besides the data. */
export interface ExportContext extends Pick<CommandContext, "options" | "signal" | "warn"> {
  /** The name of the main file, with no folder. */
  readonly name: string;
  /** That name without its extension. */
  readonly stem: string;
  /** Draws a clip on a clear background, without those that follow it. What the frames cannot show goes to `warn`. */
  film(clip: string, options?: DrawClipOptions): Promise<Film>;
  /** Gives the bytes of a PNG file. */
  encodePng(image: RgbaImage): Promise<Uint8Array>;
}

/** A rule of your own, which `celwork check` applies to each animation that loads. */
export interface Check {
  /** Lower-case letters, digits and hyphens. */
  readonly name: string;
  /** Gives what it objects to, or an empty list. */
  run(data: AnimationData): Awaitable<readonly Finding[]>;
}

/** One thing that a check objects to. */
export interface Finding {
  /** What is wrong, and how to mend it. */
  readonly message: string;
  /** A field, such as `clips[0].layers[2]`. */
  readonly place?: string;
  /** An error makes `celwork check` fail. Default "error". */
  readonly severity?: "error" | "warning";
}

/** A button in the studio's top bar. */
export interface Button {
  /** Identifies it: lower-case letters, digits and hyphens. */
  readonly name: string;
  /** What it shows. */
  readonly label: string;
  /** Its tooltip. Default: none. */
  readonly description?: string;
  /** Whether it can do anything now. It is asked again after each edit. Default: while an animation is open. */
  isEnabled?(): boolean;
  /** Called when it is pressed. */
  run(): Awaitable<void>;
}

/** An `HTMLElement`, spelt so that programs without the DOM's types compile too. */
type PanelElement = typeof globalThis extends { HTMLElement: { prototype: infer Element } }
  ? Element
  : unknown;

/** A section under the studio's inspector. */
export interface Panel {
  /** Identifies it: lower-case letters, digits and hyphens. */
  readonly name: string;
  /** What its heading shows. */
  readonly title: string;
  /**
   * Fills an empty element. Markup without classes takes the studio's style. It may return a function that tidies up
   * when the panel goes.
   */
  mount(element: PanelElement): unknown;
}
