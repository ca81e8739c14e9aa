import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { afterAll, beforeAll, beforeEach } from "vitest";
import { useBrowser } from "../browser/harness.js";
import { bytesOf } from "../loading/support.js";

const PAGE = new URL("./load-page.ts", import.meta.url);

/** A file of dist joins many modules, and heads each with its path. */
function sourcesOf(file) {
  const code = file.startsWith("dist/") ? readFileSync(file, "utf8") : "";
  return code.match(/(?<=^\/\/ )src\/.+/gm) ?? [file];
}

/** Bundles as a user would, with no set-up: each chunk by its path, and the modules in it. */
export async function bundle(input) {
  const settings = { bundle: true, splitting: true, minify: true, format: "esm", outdir: "/code" };
  const { outputFiles, metafile } = await build({ ...input, ...settings, write: false, metafile: true });
  const outputs = Object.values(metafile.outputs);
  const modulesOf = ({ inputs }) =>
    Object.keys(inputs)
      .filter((name) => inputs[name].bytesInOutput > 0)
      .flatMap(sourcesOf);
  return new Map(
    outputFiles.map(({ path, contents }, index) => [
      `/code/${path.split(/[\\/]/).at(-1)}`,
      { contents, modules: modulesOf(outputs[index]) },
    ]),
  );
}

/**
 * A fresh page for each test, at /app/ on a server of the tests' own. `site.files` maps paths to contents, or to
 * functions that answer. `site.elsewhere` is another origin with the same files, which sends no CORS headers.
 */
export function useSite() {
  const browser = useBrowser(PAGE);
  const site = {
    files: {},
    requests: [],
    count: (path) => site.requests.filter((url) => url === path).length,
    /** Runs a function of the page's tools, and of `argument`, in the page. */
    run: (scenario, argument) => browser.page.evaluate(`(${scenario})(tools, ${JSON.stringify(argument)})`),
  };
  const answer = (request, response) => {
    const { url } = request;
    site.requests.push(url);
    const content = site.files[url] ?? site.chunks.get(url)?.contents;
    if (typeof content === "function") return content(response);
    const type = { js: "text/javascript", wasm: "application/wasm", "/app/": "text/html" }[
      url.split(".").at(-1)
    ];
    const headers = { "content-type": type ?? "application/octet-stream", "cache-control": "no-store" };
    response.writeHead(content === undefined ? 404 : 200, headers).end(content && bytesOf(content));
  };
  const servers = [createServer(answer), createServer(answer)];
  beforeAll(async () => {
    site.chunks = await bundle({ entryPoints: [fileURLToPath(PAGE)] });
    await Promise.all(servers.map((server) => once(server.listen(0, "127.0.0.1"), "listening")));
    [site.origin, site.elsewhere] = servers.map((server) => `http://127.0.0.1:${server.address().port}`);
  }, 60_000);
  beforeEach(async () => {
    const html =
      '<!doctype html><link rel="icon" href="data:,"><script type="module" src="/code/load-page.js"></script>';
    site.files = { "/app/": html };
    site.page = browser.page;
    await site.page.goto(`${site.origin}/app/`);
    site.requests = [];
  }, 60_000);
  afterAll(() => {
    for (const server of servers) server.close().closeAllConnections();
  });
  /** Puts files beside the page. */
  site.serve = (files) => {
    for (const [name, content] of Object.entries(files)) site.files[`/app/${name}`] = content;
  };
  return site;
}
