import { CelworkError, type Fault } from "celwork";
import type { DraftStore } from "./backend.js";

export interface Setup {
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
  /** The file, and then those that it draws on, each named by its path. */
  readonly files: readonly File[];
  readonly stamp: string;
  /** What stopped the server from loading it. An add-in may still be able to. */
  readonly failure: CelworkError | undefined;
}

/** The stamp of a file that does not exist. */
export const ABSENT = "";

export class ServerGone extends Error {
  constructor() {
    super('The studio\'s server does not answer. Run "celwork studio" again, and use its new address.');
  }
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
    images: async (id) => (await call("GET", "draft", { id })).blob(),
    put: async (id, record, images) => {
      const response = await call("PUT", "draft", { id }, formOf(record, images ? [images] : []));
      return (await response.json()).hasImages;
    },
    remove: async (id) => void (await call("DELETE", "draft", { id })),
  };
  private knownSetup: Promise<Setup> | undefined;

  /** Undefined on a static site. */
  static find(): Server | undefined {
    return document.querySelector("meta[name=celwork-server]") ? new Server() : undefined;
  }

  setup(): Promise<Setup> {
    this.knownSetup ??= call("GET", "setup").then((response) => response.json());
    return this.knownSetup;
  }

  async folder(): Promise<FolderListing> {
    return (await call("GET", "folder")).json();
  }

  async read(path: string): Promise<DiskFile> {
    const { about, files } = await readForm(await call("GET", "file", { path }));
    const { names, stamp, faults }: { names: string[]; stamp: string; faults?: Fault[] } = JSON.parse(about);
    const named = files.map((file, index) => new File([file], names[index]));
    return { files: named, stamp, failure: faults && errorOf(faults) };
  }

  async stamp(path: string): Promise<string> {
    return (await (await call("GET", "stamp", { path })).json()).stamp;
  }

  /** Saves only if no file is there, or it has that stamp. Either way, it gives the stamp of what is there now. */
  async save(
    place: { path: string; stamp: string },
    bundle: Blob,
    sources: readonly (readonly [image: string, src: string])[],
  ): Promise<{ isSaved: boolean; stamp: string }> {
    return (await call("PUT", "file", place, formOf(sources, [bundle]))).json();
  }

  /** Writes nothing if some paths are `taken`. `opened` is the path of the open file, which is never replaced. */
  async export(
    files: readonly File[],
    opened: string | undefined,
    mayReplace: boolean,
  ): Promise<{ paths: string[]; taken: string[] }> {
    const names = files.map(({ name }) => name);
    const query = { path: opened ?? "", replace: mayReplace ? "yes" : "no" };
    return (await call("PUT", "exports", query, formOf(names, files))).json();
  }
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
