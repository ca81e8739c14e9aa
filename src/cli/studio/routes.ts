import { basename } from "node:path";
import { readManifest } from "../../addins/manifest.js";
import type { RegisteredAddins } from "../../node/addins/registered-addins.js";
import { Drafts } from "./drafts.js";
import { Folder } from "./folder.js";
import { type Call, Refusal } from "./http.js";
import { listOpenable } from "./listing.js";
import { Project } from "./project.js";
import { staticFile } from "./static-files.js";
import { switchAddin } from "./switch-addin.js";

/** What a server serves. */
export interface Site extends RegisteredAddins {
  readonly folder: Folder;
  /** The path within it of the file to open first. */
  readonly file: string | undefined;
  /** Folders, files and origins that files may reach, beyond what they always may. */
  readonly allow: readonly string[];
  /** The built studio, and the text of its page. */
  readonly app: Folder;
  readonly page: string;
}

/** By method and path: "GET /api/setup". */
export type Routes = Readonly<Record<string, (call: Call) => Promise<Response>>>;
export type Router = (method: string, path: string, call: Call) => Promise<Response>;

/** By this the page knows that it has a server, and is not a static site. */
const MARK = '<meta name="celwork-server" />';
const HANDOVER = '<!doctype html><script type="module" src="handover.js"></script>';
const HTML = { headers: { "content-type": "text/html; charset=utf-8" } };

export function routerFor(site: Site, moreRoutes: Routes): Router {
  const { folder } = site;
  const addins = [...site.addins];
  const contributions = addins.map(({ manifest }) => readManifest(manifest).contributes);
  const importers = contributions.flatMap((each) => each.importers);
  const exporters = contributions.flatMap((each) => each.exporters);
  const project = new Project(folder, exporters, site.allow);
  const drafts = new Drafts(folder);
  const page = site.page.replace("</head>", `${MARK}</head>`);
  const routes: Routes = {
    ...moreRoutes,
    "GET /": async () => new Response(page, HTML),
    "GET /handover": async () => new Response(HANDOVER, HTML),
    "GET /api/setup": async () =>
      Response.json({ ...setupOf({ ...site, addins }), exported: project.exported }),
    "GET /api/folder": async () =>
      Response.json({ name: basename(folder.root), files: await listOpenable(folder, importers) }),
    "GET /api/file": (call) => project.open(call),
    "PUT /api/file": (call) => project.save(call),
    "GET /api/companion": (call) => project.readCompanion(call),
    "PUT /api/companion": (call) => project.writeCompanion(call),
    "PUT /api/model-files": (call) => project.addModelFiles(call),
    "GET /api/stamp": (call) => project.stamp(call),
    "PUT /api/exports": (call) => project.export(call),
    "PUT /api/addin": (call) => switchAddin(addins, call),
    "GET /api/drafts": () => drafts.list(),
    "GET /api/draft": (call) => drafts.bundle(call),
    "PUT /api/draft": (call) => drafts.put(call),
    "DELETE /api/draft": (call) => drafts.remove(call),
  };
  return async (method, path, call) => {
    const route = routes[`${method} ${path}`];
    if (route !== undefined) {
      return route(call);
    }
    if (method !== "GET") {
      throw new Refusal(405, "the server does no such thing");
    }
    const [, index, name] = /^\/addins\/(\d+)\/(.*)$/s.exec(path) ?? [];
    const addin = addins[Number(index)];
    return addin ? staticFile(new Folder(addin.folder), name) : staticFile(site.app, path.slice(1));
  };
}

function setupOf({ folder: { root }, file, addins, problems }: Site): object {
  const offers = addins.map(({ id, folder, browserEntry, manifest }, index) => {
    const entry = new Folder(folder).nameOf(browserEntry).split("/").map(encodeURIComponent).join("/");
    return { id, manifest, folder: `addins/${index}/`, entry };
  });
  return { folder: root, file, addins: offers, problems: problems.map(({ message }) => message) };
}
