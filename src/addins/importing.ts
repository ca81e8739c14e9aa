import { CelworkError } from "../base/errors.js";
import { quote } from "../base/suggest.js";
import { readCelworkJson } from "../formats/celwork/read-json.js";
import { readDraft } from "../formats/importers.js";
import { finishImport } from "../formats/load-animation.js";
import type { BuiltInImporter, Draft, Importer, Loader } from "../formats/loading/importer.js";
import type { LoadSession } from "../formats/loading/load-session.js";
import { SourceFile } from "../formats/loading/source-file.js";
import type { AnimationData } from "../model/animation-data.js";
import type { AnimationSpec } from "../model/schema/animation.js";
import { BUILT_IN, blaming, failureOf } from "./blame.js";
import type { Workbench } from "./connection.js";
import type { Contribution } from "./contributions.js";
import { extensionIn } from "./names.js";
import type { Roll } from "./roll.js";

/** Loads files with the importers and the easings of add-ins, waking those that a file needs. */
export class AddinLoader implements Loader {
  constructor(
    private readonly roll: Roll,
    private readonly bench: Workbench,
  ) {}

  async open(bytes: Uint8Array, location: string, session: LoadSession): Promise<SourceFile> {
    try {
      return await SourceFile.open(bytes, location, session);
    } catch (error) {
      // Another format may start as JSON or XML does, and be neither.
      const file = new SourceFile(bytes, location, session);
      file.content = () => new TextDecoder().decode(bytes);
      if (
        error instanceof CelworkError &&
        error.code !== "aborted" &&
        (await this.importerOf(file)) !== undefined
      ) {
        return file;
      }
      throw error;
    }
  }

  async importFile(file: SourceFile): Promise<AnimationData> {
    const { contributions } = this.bench;
    const importer = await this.importerOf(file);
    const builtIn = contributions
      .of("importer")
      .filter(isBuiltIn)
      .map(({ item }) => item);
    const draft = importer === undefined ? await readDraft(file, builtIn) : await readWith(importer, file);
    const named = easingsIn(draft.spec);
    await this.roll.wake(({ easings }) => easings.some((name) => named.has(name)));
    return finishImport(
      draft,
      file,
      () => new Map(contributions.of("easing").map(({ item }) => [item.name, item.ease])),
    );
  }

  /** Add-ins are asked before the built-in formats, so that one can tell its own kind of JSON from ours. */
  private async importerOf(file: SourceFile): Promise<Contribution<Importer> | undefined> {
    await this.roll.wake(({ importers }) => extensionIn(file.location, importers) !== undefined);
    return this.bench.contributions.of("importer").find(({ addin, item }) => {
      const hasName =
        item.extensions === undefined || extensionIn(file.location, item.extensions) !== undefined;
      try {
        return addin !== BUILT_IN && hasName && (item.recognises?.(file) ?? true);
      } catch (error) {
        this.bench.report(failureOf(addin, `to look at ${quote(file.location)}`, error));
        return false;
      }
    });
  }
}

function isBuiltIn(importer: Contribution<Importer>): importer is Contribution<BuiltInImporter> {
  return importer.addin === BUILT_IN;
}

async function readWith({ addin, item }: Contribution<Importer>, file: SourceFile): Promise<Draft> {
  const { spec, images } = await blaming(addin, `in its importer ${quote(item.name)}`, async () => {
    const imported = await item.read(file);
    if (typeof imported?.spec !== "object") {
      throw new Error("read must give { spec }");
    }
    return imported;
  });
  file.json = spec;
  return { ...(await readCelworkJson(file, file.scope, images)), format: item.name };
}

/** The spec may have faults, so nothing is assumed of its shape. */
function easingsIn(spec: AnimationSpec): Set<string> {
  const listOf = <Item>(list: readonly Item[] | Item): readonly Item[] =>
    Array.isArray(list) ? list : [list as Item];
  const layers = listOf(spec.clips).flatMap((clip) => listOf(clip?.layers));
  const channels = layers.flatMap((layer) => [layer?.fade, layer?.path, layer?.rotate, layer?.scale]);
  return new Set(
    channels.flatMap((channel) => listOf(channel?.ease)).map((name) => String(name).trim().toLowerCase()),
  );
}
