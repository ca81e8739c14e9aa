import { CelworkError } from "../../base/errors.js";
import { quote } from "../../base/suggest.js";
import type { Bitmap } from "../../model/bitmap.js";
import { Scope } from "../../model/scope.js";
import { decodeXml } from "../xml/decode-xml.js";
import { parseXml, type XmlElement } from "../xml/parse-xml.js";
import { decodeDataUri, isDataUri } from "./data-uri.js";
import { describeForeignBytes } from "./foreign.js";
import { motionOf } from "./image-kind.js";
import { parseJson } from "./json.js";
import type { FoundFile, LoadSession } from "./load-session.js";
import type { ImportOptions } from "./options.js";
import { hasExtension, IMAGE_EXTENSIONS, spellingsOf, withoutQuery } from "./path-spellings.js";
import type { FolderEntry } from "./platform.js";
import { decodeText, describeNonContent, peekText } from "./text.js";
import { isWebUrl } from "./web-url.js";

const IMAGE_FOLDERS = ["", "images/", "../images/"];

export function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
}

/** The file's name without its folder or its extension. */
export function stemOf(path: string): string {
  return baseName(path).replace(/(\.cel)?\.[^.]*$/i, "");
}

/** What to call an image that `file` names by `reference`, when the data is saved. */
export function imageNameOf(reference: string | undefined, file: SourceFile): string {
  const name = reference === undefined || isDataUri(reference) ? "" : baseName(withoutQuery(reference));
  return hasExtension(name) ? name : `${name || stemOf(file.location)}.png`;
}

export interface NamedFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export interface SequenceEntry extends FolderEntry {
  /** If it is already in memory. */
  readonly bytes?: Uint8Array;
}

/** Files that stand for one animation together. */
export interface Sequence {
  readonly entries: readonly SequenceEntry[];
  /** What goes before a name to make the image's `src`: nothing, or a folder and a slash. */
  readonly folder: string;
  /** True if a pattern spelt out how the names end, so that any extension may be an image's. */
  readonly namesKind?: boolean;
  readonly differsInCase?: boolean;
}

/** A file that is being imported, with the means to reach those that it names. */
export class SourceFile {
  /** Gathers its faults and warnings. */
  readonly scope = Scope.root();
  /** Its first few thousand characters, without leading space; undefined if it is not text. */
  readonly head: string | undefined;
  /** Its value, if it is JSON. */
  json: unknown;
  /** Its root element, if it is XML. */
  xml: XmlElement | undefined;
  /** Its files, if it is a folder, a pattern or a list. It then has no bytes of its own. */
  sequence: Sequence | undefined;
  private decoded: string | undefined;

  private constructor(
    readonly bytes: Uint8Array,
    readonly location: string,
    readonly session: LoadSession,
  ) {
    this.head = peekText(bytes);
  }

  static async open(bytes: Uint8Array, location: string, session: LoadSession): Promise<SourceFile> {
    const file = new SourceFile(bytes, location, session);
    // Some formats that we do not read start like JSON or XML, and a syntax error would hide what they are.
    if (describeForeignBytes(bytes) !== undefined) {
      return file;
    }
    if (/^([{[]|\/[/*])/.test(file.head ?? "")) {
      file.json = await parseJson(file.text);
    } else if (file.head?.startsWith("<") && describeNonContent(bytes) === undefined) {
      const warn = (reason: string): void => file.scope.warn(reason);
      file.decoded = decodeXml(bytes, warn);
      file.xml = await parseXml(file.decoded, warn);
    }
    return file;
  }

  static ofSequence(sequence: Sequence, location: string, session: LoadSession): SourceFile {
    const file = new SourceFile(new Uint8Array(0), location, session);
    file.sequence = sequence;
    return file;
  }

  get options(): ImportOptions {
    return this.session.options;
  }

  get text(): string {
    this.decoded ??= decodeText(this.bytes, (reason) => this.scope.warn(reason));
    return this.decoded;
  }

  /**
   * Loads an image that this file names at `place`, and records a fault there if it cannot.
   * A file's only image may also be found under the file's own name.
   */
  async image(reference: string | undefined, place: Scope, isOnlyImage = false): Promise<Bitmap | undefined> {
    const ownNames = isOnlyImage
      ? IMAGE_EXTENSIONS.map((extension) => `${stemOf(this.location)}.${extension}`)
      : [];
    const decode = (bytes: Uint8Array): Promise<Bitmap> => {
      if (motionOf(bytes) === "animated") {
        place.warn("this image is animated, and only its first frame is used; export it as a sheet");
      }
      return this.session.decodeImage(bytes);
    };
    try {
      if (reference !== undefined && isDataUri(reference)) {
        return await decode(decodeDataUri(reference));
      }
      return await this.follow(reference, place, ownNames, ({ bytes }) => decode(bytes), IMAGE_EXTENSIONS);
    } catch (error) {
      if (!(error instanceof CelworkError) || error.code === "aborted") {
        throw error;
      }
      const { reason, place: inImage } = error.faults[0];
      const what =
        reference === undefined || isDataUri(reference) ? "the image" : `the image ${quote(reference)}`;
      return place.fault(
        [`${what} cannot be loaded`, inImage, reason].filter(Boolean).join(": "),
        error.code,
      );
    }
  }

  /**
   * Finds a file that this one names, and hands it to `use`. Progress counts it as done after that.
   * `extensions` are tried on a path that has none.
   */
  follow<Result>(
    reference: string | undefined,
    place: Scope,
    otherNames: readonly string[],
    use: (found: FoundFile) => Promise<Result>,
    extensions: readonly string[] = [],
  ): Promise<Result> {
    let location = reference?.replaceAll("\\", "/") ?? otherNames[0];
    try {
      location = this.session.platform.resolve(this.location, location);
    } catch {
      // The search may still find it elsewhere, and says what is wrong if it does not.
    }
    return this.session.count(location, async () =>
      use(await this.find(reference, place, otherNames, extensions)),
    );
  }

  private async isFolder(reference: string): Promise<boolean> {
    const { platform } = this.session;
    return (await platform.list?.(platform.resolve(this.location, reference))) !== undefined;
  }

  /**
   * Paths are often saved as they were on another machine, so likely places are tried too, with a warning.
   * A server is asked only for what is named, and of local files only XML may name one.
   */
  private async find(
    reference: string | undefined,
    place: Scope,
    otherNames: readonly string[],
    extensions: readonly string[],
  ): Promise<FoundFile> {
    const path = reference?.replaceAll("\\", "/");
    const spellings = path === undefined ? [] : spellingsOf(path, extensions);
    const names = [...spellings.map(baseName), ...otherNames];
    const isUrl = isWebUrl(path ?? "");
    const isBarred = isUrl && this.xml === undefined && !isWebUrl(this.location);
    const isFetched = path !== undefined && !isBarred && (isUrl || isWebUrl(this.location));
    const guesses = isFetched ? [] : IMAGE_FOLDERS.flatMap((folder) => names.map((name) => folder + name));
    const named = isBarred ? [] : spellings.slice(0, isFetched ? 1 : undefined);
    for (const candidate of new Set([...named, ...guesses])) {
      // An atlas often has the name of the folder that it was packed from.
      if (!isFetched && !hasExtension(candidate) && (await this.isFolder(candidate))) {
        continue;
      }
      const found = await this.session.readIfPresent(this.location, candidate);
      if (found === undefined) {
        continue;
      }
      if (reference !== undefined && candidate !== path) {
        place.warn(
          `${quote(reference)} ${isBarred ? "is not fetched" : "does not exist"}, so ${quote(candidate)} was used`,
        );
      } else if (found.differsInCase) {
        place.warn(
          `${quote(candidate)} was found as ${quote(baseName(found.location))}; the letter case differs`,
        );
      }
      return found;
    }
    if (named.length > 0) {
      // Throws if the path is a folder, which was passed over above.
      await this.session.readIfPresent(this.location, named[0]);
    }
    if (isBarred) {
      throw new CelworkError(
        "file-not-found",
        "only XML may name a URL; download the image, and give its path",
      );
    }
    const expected = this.session.platform.resolve(this.location, path ?? otherNames[0]);
    throw new CelworkError(
      "file-not-found",
      `there is no file ${expected}; mend the path, or put the file there`,
    );
  }
}
