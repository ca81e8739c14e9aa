import { CelworkError } from "../base/errors.js";
import { LIMITS } from "../base/limits.js";
import { quote } from "../base/suggest.js";
import { isPlainPng } from "../codecs/png/split-png.js";
import type { XmlElement } from "../codecs/xml/parse-xml.js";
import type { Bitmap } from "../image/bitmap.js";
import { Scope } from "../model/scope.js";
import type { FoundFile, LoadSession } from "./load-session.js";
import type { ImportOptions } from "./options.js";
import type { Sequence } from "./sequence.js";
import type { Sidecar } from "./sidecar/sidecar.js";
import { isDataUri, isWebUrl } from "./uri-kind.js";

// Every page that loads anything fetches this file, so all but plain JSON and PNG is imported on demand.

const OPENING_BRACE = 0x7b;

/** A file that is being imported, with the means to reach those that it names. */
export class SourceFile {
  /** Gathers its faults and warnings. */
  readonly scope = Scope.root();
  /** At least its first few thousand characters, without leading space; undefined if it is not text. */
  head: string | undefined = "";
  /** Its text, or the way to decode that. */
  content: string | (() => string) = "";
  /** Its value, if it is JSON. */
  json: unknown;
  /** Its root element, if it is XML. */
  xml: XmlElement | undefined;
  /** Its files, if it is a folder, a pattern or a list. It then has no bytes of its own. */
  sequence: Sequence | undefined;
  /** The additions that lie beside it, if there are any. */
  sidecar: Sidecar | undefined;
  /** The caller's, over those of its sidecar. */
  options: ImportOptions;

  constructor(
    readonly bytes: Uint8Array,
    readonly location: string,
    readonly session: LoadSession,
  ) {
    this.options = session.options;
  }

  static async open(bytes: Uint8Array, location: string, session: LoadSession): Promise<SourceFile> {
    const file = new SourceFile(bytes, location, session);
    // So few bytes cannot hold too many values.
    if (bytes[0] === OPENING_BRACE && bytes.length <= LIMITS.jsonValues) {
      try {
        file.content = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
        file.head = file.content;
        file.json = JSON.parse(file.content);
        return file;
      } catch {
        // `examineFile` says what is wrong, and where.
      }
    }
    const { examineFile } = await import("./examine-file.js");
    return Object.assign(file, await examineFile(bytes, (warning) => file.warn(warning)));
  }

  get text(): string {
    this.content = typeof this.content === "string" ? this.content : this.content();
    return this.content;
  }

  warn(warning: string): void {
    this.scope.warn(String(warning));
  }

  /** For what is odd about one frame or chunk, and so usually about all of them. */
  readonly warnOnce = (warning: string): void => {
    if (!this.scope.warnings.includes(warning)) this.scope.warn(warning);
  };

  readFile(reference: string): Promise<Uint8Array> {
    return this.follow(reference, this.scope, [], async ({ bytes }) => bytes);
  }

  /**
   * Loads an image that this file names at `place`, and records a fault there if it cannot.
   * A file's only image may also be found under the file's own name.
   */
  async image(reference: string | undefined, place: Scope, isOnlyImage = false): Promise<Bitmap | undefined> {
    const isInline = reference !== undefined && isDataUri(reference);
    let url = "";
    try {
      if (isInline) {
        return await this.decodeStill((await import("./data-uri.js")).decodeDataUri(reference), place);
      }
      const ownNames = isOnlyImage ? (await import("./find-file.js")).ownImageNames(this.location) : [];
      url = this.locate(reference ?? ownNames[0]);
      return await this.follow(
        reference,
        place,
        ownNames,
        ({ bytes }) => this.decodeStill(bytes, place),
        true,
      );
    } catch (error) {
      if (!(error instanceof CelworkError) || error.code === "aborted") {
        throw error;
      }
      const { reason, place: inImage } = error.faults[0];
      const what = reference === undefined || isInline ? "the image" : `the image ${quote(reference)}`;
      const where = isWebUrl(url) && url !== reference && !reason.includes(url) && url;
      return place.fault(
        [`${what} cannot be loaded`, where, inImage, reason].filter(Boolean).join(": "),
        error.code,
      );
    }
  }

  /** Decodes an image, and warns at `place` of what that loses. `mend` is for an animated one. */
  async decodeStill(bytes: Uint8Array, place: Scope, mend?: string): Promise<Bitmap> {
    const losses = isPlainPng(bytes) ? [] : (await import("./decode-any-image.js")).lossesOf(bytes, mend);
    for (const loss of losses) place.warn(loss);
    return this.session.decodeImage(bytes);
  }

  /**
   * Finds a file that this one names, and hands it to `use`. Progress counts it as done after that.
   * An image's path may lack its extension.
   */
  follow<Result>(
    reference: string | undefined,
    place: Scope,
    otherNames: readonly string[],
    use: (found: FoundFile) => Promise<Result>,
    isImage = false,
  ): Promise<Result> {
    return this.session.count(this.locate(reference ?? otherNames[0]), async () => {
      // A relative path with an extension, which is where the search would start.
      const isPlain = reference !== undefined && /^(?!\/)[^:?\\]+\.[a-z]\w{1,7}$/i.test(reference);
      const found = isPlain && (await this.session.readIfPresent(this.location, reference));
      if (found && !found.differsInCase) {
        return use(found);
      }
      const { findFile } = await import("./find-file.js");
      return use(await findFile(this, reference, place, otherNames, isImage));
    });
  }

  /** Where a file that this one names is looked for first. */
  locate(reference: string): string {
    const path = reference.replaceAll("\\", "/");
    try {
      return this.session.platform.resolve(this.location, path);
    } catch {
      // The search may still find it elsewhere, and says what is wrong if it does not.
      return path;
    }
  }
}
