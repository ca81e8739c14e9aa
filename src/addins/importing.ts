import { CelworkError } from "../base/errors.js";
import { quote } from "../base/suggest.js";
import { decodeText } from "../codecs/text.js";
import { readCelworkJson } from "../importers/celwork/read-json.js";
import { IMPORTERS, readAndWarnOfOptions, runImporter } from "../importers/importers.js";
import { finishImport } from "../importers/load-animation.js";
import type { Importer, ImportFile, ImportResult, Loader } from "../loader/importer.js";
import type { LoadSession } from "../loader/load-session.js";
import { SourceFile } from "../loader/source-file.js";
import type { AnimationData } from "../model/animation-data.js";
import { isObject } from "../model/schema/parts.js";
import type { ClipSpec } from "../model/spec.js";
import type { Contribution } from "./contributions.js";
import { BUILT_IN, failureOf, runAddinCode } from "./failure.js";
import type { HostServices } from "./host-services.js";
import type { Lifecycle } from "./lifecycle.js";
import { extensionIn } from "./names.js";

/** Loads files with the importers and the easings of add-ins, connecting those that a file needs. */
export class AddinLoader implements Loader {
  constructor(
    private readonly lifecycle: Lifecycle,
    private readonly services: HostServices,
  ) {}

  async open(bytes: Uint8Array, location: string, session: LoadSession): Promise<SourceFile> {
    try {
      return await SourceFile.open(bytes, location, session);
    } catch (error) {
      // Another format may start as JSON or XML does, and be neither.
      const file = new SourceFile(bytes, location, session);
      file.content = () => decodeText(bytes);
      const isFault = error instanceof CelworkError && error.code !== "aborted";
      if (isFault && (await this.importerOf(file)) !== undefined) {
        return file;
      }
      throw error;
    }
  }

  async importFile(file: SourceFile): Promise<AnimationData> {
    const { contributions } = this.services;
    const importer = await this.importerOf(file);
    const result = await (importer === undefined
      ? runImporter(file, IMPORTERS)
      : readAndWarnOfOptions(file, { read: () => readWith(importer, file) }));
    const named = easingsIn(
      [result.spec.clips, Object.values(file.sidecar?.spec.clips ?? {})].flat() as ClipSpec[],
    );
    await this.lifecycle.activate(({ easings }) => easings.some((name) => named.has(name)));
    const easings = () => new Map(contributions.of("easing").map(({ item }) => [item.name, item.ease]));
    return finishImport(result, file, easings);
  }

  /**
   * Add-ins are asked before the built-in formats, so that one can tell its own kind of JSON from ours.
   * Those that look at the content come before one that goes by the name alone.
   */
  private async importerOf(file: SourceFile): Promise<Contribution<Importer> | undefined> {
    if (file.sequence !== undefined) {
      return undefined;
    }
    const hasEnding = (extensions: readonly string[]): boolean =>
      extensionIn(file.location, extensions) !== undefined;
    await this.lifecycle.activate(({ importers }) => hasEnding(importers));
    const added = this.services.contributions.of("importer").filter(({ addin }) => addin !== BUILT_IN);
    const named = added.filter(({ item }) => item.extensions === undefined || hasEnding(item.extensions));
    const view = viewOf(file);
    return (
      named.find((importer) => this.recognizes(importer, view)) ??
      named.find(({ item }) => item.recognizes === undefined)
    );
  }

  private recognizes({ addin, item }: Contribution<Importer>, file: ImportFile): boolean {
    try {
      const answer: unknown = item.recognizes?.(file);
      if (answer instanceof Promise) {
        answer.catch(() => undefined);
        throw new Error("recognizes cannot wait; it must give true or false at once");
      }
      return Boolean(answer);
    } catch (error) {
      this.services.report(failureOf(addin, `to look at ${quote(file.location)}`, error));
      return false;
    }
  }
}

/**
 * All that an add-in sees of a file. Its functions need no `this`. Without `warn`, the file may be another
 * format's, so nothing in it is a fault or a warning.
 */
function viewOf(file: SourceFile, warn?: ImportFile["warn"]): ImportFile {
  const ignore = (): void => undefined;
  let text = typeof file.content === "string" ? file.content : undefined;
  return {
    location: file.location,
    bytes: file.bytes,
    json: file.json,
    get text(): string {
      text ??= decodeText(file.bytes, warn ? undefined : ignore);
      return text;
    },
    warn: warn ?? ignore,
    readFile: (reference) => file.readFile(reference),
  };
}

async function readWith({ addin, item }: Contribution<Importer>, file: SourceFile): Promise<ImportResult> {
  const { spec, images } = await runAddinCode(addin, `in its importer ${quote(item.name)}`, async () => {
    const imported = await item.read(viewOf(file, (warning) => file.warn(warning)));
    if (!isObject(imported?.spec)) {
      throw new Error("read must give { spec }");
    }
    return imported;
  });
  file.json = spec;
  return { ...(await readCelworkJson(file, file.scope, images ?? {})), format: item.name };
}

/** The spec may have faults, so nothing is assumed of its shape. */
function easingsIn(clips: readonly ClipSpec[]): Set<string> {
  const listOf = <Item>(list: readonly Item[] | Item): readonly Item[] =>
    Array.isArray(list) ? list : [list as Item];
  const layers = clips.flatMap((clip) => listOf(clip?.layers));
  const channels = layers.flatMap((layer) => [layer?.fade, layer?.path, layer?.rotate, layer?.scale]);
  return new Set(
    channels.flatMap((channel) => listOf(channel?.ease)).map((name) => String(name).trim().toLowerCase()),
  );
}
