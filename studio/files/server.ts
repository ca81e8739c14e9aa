import { CelworkError, type Fault } from "celwork";
import type { LoadOptions } from "celwork/web";
import type { DraftStore } from "./draft-store.js";

export interface Setup {
  /** The absolute path of the server's folder. */
  readonly folder: string;
  /** The path of the file to open first. */
  readonly file?: string;
  /** The endings of the names that the server exports. */
  readonly exported: readonly string[];
  /** `folder` is a relative URL, and `entry` is relative to that. */
  readonly addins: readonly { id: string; manifest: unknown; folder: string; entry: string }[];
  readonly problems: readonly string[];
}

export interface FolderListing {
  readonly name: string;
  /** The paths of the files that can be opened. */
  readonly files: readonly string[];
}

export interface DiskFile {
  readonly path: string;
  /** The file, and then those that it draws on, each named by its path. */
  readonly files: readonly File[];
  /** For loading those. */
  readonly options: Pick<LoadOptions, "path" | "files" | "allow">;
  readonly stamp: string;
  /** What stopped the server from loading it. An add-in may still be able to. */
  readonly failure: CelworkError | undefined;
}

/** What the user has agreed to: to replace the main file, to replace any file, or to use a new folder. */
export type ExportMode = "replace" | "force" | "apart";

/** With `taken` or `others`, nothing was written. */
export interface Exported {
  readonly paths: readonly string[];
  /** The path of the main file, if one is there. */
  readonly taken?: string;
  /** A sentence for each file in the way that is not this export's own, or that was edited. */
  readonly others?: readonly string[];
}

/** The stamp of a file that does not exist. */
export const ABSENT = "";

export class ServerGone extends Error {
  constructor() {
    super('The studio\'s server does not answer. Run "celwork studio" again, and use its new address.');
  }
}

interface AboutFile {
  /** The one asked for, or for a sidecar that of its art. */
  readonly path: string;
  readonly names: readonly string[];
  /** For each file, the absolute path or the URL that it was named by, if it was. */
  readonly references: readonly (string | null)[];
  readonly stamp: string;
  readonly faults?: readonly Fault[];
}

type Query = Readonly<Record<string, string>>;

/** The calls that `celwork studio` answers. Their URLs are relative, and so carry its token. */
export class Server {
  readonly drafts: DraftStore = {
    list: async () => {
      const { about, files } = await readForm(await call("GET", "drafts"));
      const ids: string[] = JSON.parse(about);
      const records = await Promise.all(
        files.map((file) => new Response(file).json().catch(() => undefined)),
      );
      return new Map(ids.map((id, index) => [id, records[index]]));
    },
    bundle: async (id) => (await call("GET", "draft", { id })).blob(),
    put: async (id, record, bundle) => {
      const response = await call("PUT", "draft", { id }, formOf(record, bundle ? [bundle] : []));
      return (await response.json()).hasBundle;
    },
    remove: async (id) => void (await call("DELETE", "draft", { id })),
  };
  private knownSetup: Promise<Setup> | undefined;

  /** Undefined on a static site. */
  static find(): Server | undefined {
    if (document.querySelector("meta[name=celwork-server]") === null) {
      return undefined;
    }
    try {
      // The server's page for an address that is used up reads this, and comes here.
      localStorage.setItem("celwork-studio", location.pathname);
    } catch {
      // A browser may forbid storage. A further tab then needs this one's address.
    }
    return new Server();
  }

  /** Has the server listen for a moment on the ports of its earlier runs, and gives those that it could get. */
  async openEarlierPorts(): Promise<number[]> {
    return (await call("PUT", "earlier-ports")).json();
  }

  async closeEarlierPort(port: number): Promise<void> {
    await call("DELETE", "earlier-ports", { port: String(port) });
  }

  setup(): Promise<Setup> {
    this.knownSetup ??= call("GET", "setup").then((response) => response.json());
    return this.knownSetup;
  }

  /** Changes the user's registry of add-ins, as `celwork addin enable` and `disable` do. */
  async switchAddin(id: string, isOn: boolean): Promise<void> {
    await call("PUT", "addin", { id, state: isOn ? "on" : "off" });
  }

  async folder(): Promise<FolderListing> {
    return (await call("GET", "folder")).json();
  }

  async read(asked: string): Promise<DiskFile> {
    const { about, files } = await readForm(await call("GET", "file", { path: asked }));
    const { path, names, references, stamp, faults }: AboutFile = JSON.parse(about);
    const named = files.map((file, index) => new File([file], names[index]));
    const supplied: Record<string, Uint8Array> = {};
    for (const [index, reference] of references.entries()) {
      if (reference !== null) {
        supplied[reference] = new Uint8Array(await files[index].arrayBuffer());
      }
    }
    const options = { path: names[0], files: supplied, allow: Object.keys(supplied) };
    return { path, files: named, options, stamp, failure: faults && errorOf(faults) };
  }

  async stamp(path: string): Promise<string> {
    return (await (await call("GET", "stamp", { path })).json()).stamp;
  }

  /** Saves only if no file is there, or it has that stamp. Either way, it gives the stamp of what is there now. */
  async save(
    place: { path: string; stamp: string; opened: string },
    bundle: Blob,
    sources: readonly (readonly [image: string, src: string])[],
  ): Promise<{ isSaved: boolean; stamp: string }> {
    return (await call("PUT", "file", place, formOf(sources, [bundle]))).json();
  }

  /** Reads `NAME.bake.json` or a sidecar. One that does not exist has no file, and the stamp `ABSENT`. */
  async readCompanion(path: string): Promise<{ file: File | undefined; stamp: string }> {
    const { about, files } = await readForm(await call("GET", "companion", { path }));
    return { file: files.at(0), stamp: JSON.parse(about).stamp };
  }

  /**
   * Writes `NAME.bake.json` or a sidecar in one step, if it still has that stamp. Either way, it gives the stamp of what is
   * there now. With a `source`, both stamps are that file's, which take in its sidecar.
   */
  async writeCompanion(
    place: { path: string; stamp: string; source?: string },
    content: BlobPart,
  ): Promise<{ isSaved: boolean; stamp: string }> {
    return (
      await call("PUT", "companion", { source: "", ...place }, formOf({}, [new Blob([content])]))
    ).json();
  }

  /** Copies a model, and then its other files, into a folder or a new one below. It replaces nothing, and gives the model's path. */
  async addModelFiles(folder: string, files: readonly File[]): Promise<string> {
    const names = files.map(({ name }) => name);
    return (await (await call("PUT", "model-files", { folder }, formOf(names, files))).json()).path;
  }

  /** `opened` is the path of the open file, which is never replaced. */
  async export(
    files: readonly File[],
    query: { output: string; opened?: string; mode?: ExportMode },
  ): Promise<Exported> {
    const { output, opened: path = "", mode = "" } = query;
    const names = files.map(({ name }) => name);
    return (await call("PUT", "exports", { output, path, mode }, formOf(names, files))).json();
  }
}

/** The page has only the files that the server found, so the server says better why one is missing or out of reach. */
export function explain(error: unknown, { failure }: DiskFile): unknown {
  const isMissing = (each: unknown): boolean =>
    each instanceof CelworkError && ["file-not-found", "not-allowed"].includes(each.code);
  return isMissing(error) && isMissing(failure) ? failure : error;
}

async function call(method: string, name: string, query: Query = {}, body?: FormData): Promise<Response> {
  const response = await fetch(`api/${name}?${new URLSearchParams(query)}`, { method, body }).catch(() => {
    throw new ServerGone();
  });
  // Another run of the server on the same port has another token.
  if (response.status === 401) {
    throw new ServerGone();
  }
  if (!response.ok) {
    throw errorOf((await response.json()).faults);
  }
  return response;
}

function errorOf([{ code, reason, file, place }, ...others]: readonly Fault[]): CelworkError {
  return new CelworkError(code, reason, { file, place, others });
}

function formOf(about: unknown, files: readonly Blob[]): FormData {
  const form = new FormData();
  form.append("about", JSON.stringify(about));
  for (const file of files) {
    form.append("file", file, "file");
  }
  return form;
}

async function readForm(response: Response): Promise<{ about: string; files: File[] }> {
  const form = await response.formData();
  return {
    about: String(form.get("about")),
    files: form.getAll("file").filter((part) => part instanceof File),
  };
}
