import { throwIfAborted } from "../base/errors.js";
import { quote } from "../base/suggest.js";
import { encodePng } from "../codecs/png/encode-png.js";
import { foldName } from "../codecs/zip/entry-names.js";
import { drawClip } from "../export/clip-images.js";
import { Bitmap } from "../image/bitmap.js";
import type { AnimationData } from "../model/animation-data.js";
import type { ExportContext, ExportedFile, Exporter } from "./addin.js";
import type { Contribution } from "./contributions.js";
import { runAddinCode } from "./failure.js";
import { extensionIn } from "./names.js";
import { type OptionValues, readOptions } from "./options.js";

/** Options of `Addins.export`. */
export interface ExportOptions {
  /** The exporter's own. */
  readonly options?: OptionValues;
  /** Ends the work, with the error "aborted". */
  readonly signal?: AbortSignal;
}

/** What an exporter made. */
export interface ExportResult {
  /** The main file comes last. */
  readonly files: readonly { readonly name: string; readonly bytes: Uint8Array }[];
  /** What the exporter warned of. */
  readonly warnings: readonly string[];
}

export async function runExporter(
  { addin, item }: Contribution<Exporter>,
  data: AnimationData,
  name: string,
  { options, signal = new AbortController().signal }: ExportOptions,
): Promise<ExportResult> {
  throwIfAborted(signal);
  // A warning about the whole file comes again with each clip that is drawn.
  const warnings = new Set<string>();
  const warn = (warning: string): void => void warnings.add(String(warning));
  const context: ExportContext = {
    name,
    stem: name.slice(0, -(extensionIn(name, item.extensions) ?? "").length),
    options: readOptions(item.options, options),
    signal,
    warn,
    film: (clip, drawing = {}) => drawClip(data, clip, drawing, { signal, warn }),
    encodePng: async (image) => encodePng(Bitmap.copyOf(image)),
  };
  const files = await runAddinCode(
    addin,
    `in its exporter ${quote(item.name)}`,
    async () => checkFiles(await item.write(data, context), name),
    signal,
  );
  throwIfAborted(signal);
  return { files, warnings: [...warnings] };
}

/** Names are often made from a file's clips, and must not lead out of the output's folder. */
function checkFiles(files: readonly ExportedFile[], main: string): ExportResult["files"] {
  if (!Array.isArray(files) || !files.some((file) => file?.name === main)) {
    throw new Error(`write must give a list of files, one of them called ${quote(main)}`);
  }
  const taken = new Set<string>();
  const checked = files.map(({ name, content }: ExportedFile) => {
    if (typeof name !== "string" || /^\.*$|[/\\\0]/.test(name) || taken.has(foldName(name))) {
      throw new Error(
        `each file needs a name of its own, with no folder, which ${quote(String(name))} is not`,
      );
    }
    if (typeof content !== "string" && !(content instanceof Uint8Array)) {
      throw new Error(`the content of ${quote(name)} must be text or a Uint8Array`);
    }
    taken.add(foldName(name));
    return { name, bytes: typeof content === "string" ? new TextEncoder().encode(content) : content };
  });
  return checked.sort((first, second) => Number(first.name === main) - Number(second.name === main));
}
