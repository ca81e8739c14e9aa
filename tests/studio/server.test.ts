import { createHash } from "node:crypto";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { toBytes } from "celwork/formats";
import { zipSync } from "fflate";
import { afterAll, expect, test, vi } from "vitest";
import { readPorts } from "../../src/cli/studio/ports.js";
import { asepriteJson, asepriteStrip, bytesOf, loadJson, SHEET, specWith } from "../loading/support.js";
import { registerAddin, serveStudio } from "./serve.js";

const SECRET = '{ "frames": "a secret" }';
const naming = (src) => specWith({ top: { images: { sheet: src } } });
const outer = mkdtempSync(join(tmpdir(), "celwork-studio-"));
const top = join(outer, "project");
const at = (name) => join(top, name);
const FILES = {
  "secret.json": SECRET,
  "../far/secret.json": SECRET,
  "../far/private.png": SHEET,
  "outside.png": SHEET,
  "addin/package.json": { name: "quiet", type: "module", celwork: { name: "Quiet", apiVersion: 1 } },
  "addin/index.js": "export default { connect() {} };",
  "addin/.env.json": SECRET,
  "game/.git/config.json": SECRET,
  "game/package.json": {},
  "game/script.js": "",
  "game/sheet.png": SHEET,
  "game/hero.cel.json": naming("sheet.png"),
  "game/above.cel.json": naming("../outside.png"),
  "game/foreign.cel.json": asepriteJson(asepriteStrip(100)),
  "game/exports/atlas.json": asepriteJson(asepriteStrip(100)),
  "game/exports/sheet.png": SHEET,
};
for (const [name, content] of Object.entries(FILES)) {
  mkdirSync(dirname(at(name)), { recursive: true });
  writeFileSync(at(name), bytesOf(content));
}
symlinkSync(top, at("game/up"));
symlinkSync(at("../far"), at("game/far"));
symlinkSync(at("secret.json"), at("game/link.cel.json"));
symlinkSync(at("made.cel.json"), at("game/dangling.cel.json"));
symlinkSync(at("game/package.json"), at("game/disguised.cel.json"));
symlinkSync(at("secret.json"), at("addin/link.json"));
registerAddin(at("settings"), at("addin"));
const server = await serveStudio(at("settings"), at("game"));
/** Where the printed address leads. */
const { url: home } = await fetch(server.url);

afterAll(async () => {
  const code = await server.stop();
  rmSync(outer, { recursive: true });
  // On Windows a signal ends the process outright, with no exit code.
  expect(code).toBe(process.platform === "win32" ? null : 0);
});

/** Sends a path and headers just as they are given, which `fetch` would not. */
async function statusOf(path, options = {}) {
  const { hostname, port } = new URL(server.url);
  const [response] = await once(
    request({ hostname, port, path, agent: false, ...options }).end(),
    "response",
  );
  response.destroy();
  return response.statusCode;
}

const within = (path) => new URL(home).pathname + path;
const api = (name, query, init) => fetch(`${home}api/${name}?${new URLSearchParams(query)}`, init);

function put(name, query, about, files) {
  const body = new FormData();
  body.append("about", JSON.stringify(about));
  for (const file of files) body.append("file", new Blob([file]));
  return api(name, query, { method: "PUT", body });
}

const save = async (path, { stamp = "", src = "sheet.png" } = {}) =>
  put("file", { path, stamp }, [["sheet", src]], [await toBytes(await loadJson(specWith()))]);
const stampOf = async (path) => (await (await api("stamp", { path })).json()).stamp;
const aboutOf = async (path) => JSON.parse((await (await api("file", { path })).formData()).get("about"));

test("it is on loopback, and everything needs the token", async () => {
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[\w-]{32}\/$/);
  const script = /assets\/[\w-]+\.js/.exec(await (await fetch(home)).text())[0];
  for (const path of ["", script, "api/folder", "addins/0/index.js"]) {
    expect(await statusOf(within(path)), path).toBe(200);
    expect(await statusOf(`/${path}`), path).toBe(401);
    expect(await statusOf(`/${"a".repeat(32)}/${path}`), path).toBe(401);
  }
});

test("the printed address is good for one visit, and for nothing else", async () => {
  expect((await fetch(server.url)).status).toBe(401);
  expect(await (await fetch(server.url, { headers: { accept: "text/html" } })).text()).not.toContain(
    new URL(home).pathname,
  );
  const next = await server.nextUrl();
  expect((await fetch(`${next}api/folder`)).status).toBe(401);
  expect((await fetch(next, { headers: { "sec-purpose": "prefetch" } })).status).toBe(401);
  expect((await fetch(next)).url).toBe(home);
  expect((await fetch(next)).status).toBe(401);
});

test("another Host or Origin is refused, and the page has a strict policy", async () => {
  const { port, origin } = new URL(server.url);
  const statusWith = (headers) => statusOf(within("api/folder"), { headers });
  expect(await statusWith({ origin })).toBe(200);
  expect(await statusWith({ host: `localhost:${port}` })).toBe(200);
  for (const headers of [
    { host: `other.test:${port}` },
    { origin: "http://other.test" },
    { origin: "null" },
    { origin: "http://127.0.0.1" },
  ]) {
    expect(await statusWith(headers), JSON.stringify(headers)).toBe(403);
  }
  const policy = (await fetch(home)).headers.get("content-security-policy");
  expect(policy).toContain("default-src 'none'; script-src 'self' 'wasm-unsafe-eval';");
});

test("a request that is too large, of unknown size or malformed is refused", async () => {
  const statusWith = (headers) => statusOf(within("api/file?path=a.celz"), { method: "PUT", headers });
  expect(await statusWith({ "content-length": 2 ** 29 + 1 })).toBe(413);
  expect(await statusWith({ "transfer-encoding": "chunked" })).toBe(411);
  expect(await statusWith({})).toBe(400);
  expect(await statusOf(within("%E0"))).toBe(400);
  expect((await put("draft", { id: "../../addins" }, {}, [])).status).toBe(400);
});

test("it lists and reads only within its folder", async () => {
  expect(await (await api("folder")).json()).toEqual({
    name: "game",
    files: [
      "above.cel.json",
      "foreign.cel.json",
      "hero.cel.json",
      "exports/atlas.json",
      "sheet.png",
      "exports/sheet.png",
    ],
  });
  for (const path of [
    "../secret.json",
    "..\\secret.json",
    at("secret.json"),
    "up/secret.json",
    "link.cel.json",
    ".git/config.json",
    "../outside.png",
    "a\0.png",
  ]) {
    expect((await api("file", { path })).status, path).toBe(403);
  }
  for (const path of [
    "../../package.json",
    "..%2f..%2fpackage.json",
    "addins/0/%2e%2e/secret.json",
    "addins/0/link.json",
    "addins/0/.env.json",
  ]) {
    expect(await statusOf(within(path)), path).toBe(403);
  }
  expect(await statusOf(within("script.js"))).toBe(404);
});

test("a file brings what lies under its folder's parent, but nothing from further away", async () => {
  expect((await aboutOf("above.cel.json")).names).toEqual(["game/above.cel.json", "outside.png"]);
  for (const src of [
    "../../far/secret.json",
    at("../far/secret.json"),
    "far/secret.json",
    "../../far/private.png",
  ]) {
    const model = {
      asset: { version: "2.0" },
      buffers: [{ uri: src, byteLength: 4 }],
      bufferViews: [{ buffer: 0, byteLength: 4 }],
    };
    for (const content of [naming(src), model]) {
      writeFileSync(at("game/prying.json"), bytesOf(content));
      const { names, faults } = await aboutOf("prying.json");
      expect(names).toEqual(["game/prying.json"]);
      expect(faults[0].code).toBe("not-allowed");
    }
  }
  await save("saved.cel.json", { src: "../../far/secret.json" });
  expect(await (await api("file", { path: "saved.cel.json" })).text()).not.toContain("a secret");
});

test("it writes only its own kinds of file, within its folder", async () => {
  const before = readdirSync(top);
  for (const path of [
    "../made.cel.json",
    "up/made.cel.json",
    "dangling.cel.json",
    "link.cel.json",
    ".git/made.celz",
    "made.js",
    "package.json",
    "disguised.cel.json",
    "foreign.cel.json",
  ]) {
    expect((await save(path, { stamp: await stampOf(path) })).ok, path).toBe(false);
  }
  expect((await put("exports", { output: "../made.png" }, ["fine.png"], [""])).status).toBe(403);
  for (const name of ["../package.json", "../../made.png", ".hidden.png", "made.js", "made.html"]) {
    expect(
      (await put("exports", { mode: "force", output: "fine.png" }, ["fine.png", name], ["", ""])).status,
      name,
    ).toBe(403);
  }
  await save("deep/made.cel.json", { src: "../../../made.png" });
  expect(readdirSync(at("game/deep")).filter((name) => !name.startsWith("."))).toEqual([
    "made.cel.json",
    "made.png",
  ]);
  expect(readdirSync(top)).toEqual(before);
  expect(existsSync(at("game/exports/fine.png"))).toBe(false);
  for (const name of ["secret.json", "game/package.json", "game/foreign.cel.json"]) {
    expect(readFileSync(at(name))).toEqual(bytesOf(FILES[name]));
  }
});

test("of two saves from the same stamp, only the first is made", async () => {
  const stamp = await stampOf("hero.cel.json");
  const answers = await Promise.all([1, 2].map(async () => (await save("hero.cel.json", { stamp })).json()));
  expect(answers.map(({ isSaved }) => isSaved).sort()).toEqual([false, true]);
});

test("a sidecar or bake settings are written only from their stamp, and no other file is", async () => {
  const write = async (query, text = '{ "sidecar": 1 }') => {
    const response = await put("companion", { stamp: "", ...query }, {}, [text]);
    return response.ok ? response.json() : response.status;
  };
  const { stamp } = await write({ path: "knight.bake.json" }, "1");
  expect(await write({ path: "knight.bake.json" }, "2")).toEqual({ isSaved: false, stamp });
  expect(await write({ path: "knight.bake.json", stamp }, "3")).toMatchObject({ isSaved: true });
  expect(readFileSync(at("game/knight.bake.json"), "utf8")).toBe("3");

  const place = { path: "sheet.png.cel.json", source: "sheet.png" };
  expect(await write({ ...place, stamp: "stale" })).toMatchObject({ isSaved: false });
  expect(await write({ ...place, stamp: await stampOf("sheet.png") })).toEqual({
    isSaved: true,
    stamp: await stampOf("sheet.png"),
  });
  writeFileSync(at("game/sheet.png.cel.json"), bytesOf(specWith()));
  expect(await write({ ...place, stamp: await stampOf("sheet.png") })).toBe(409);
  rmSync(at("game/sheet.png.cel.json"));
  for (const path of ["package.json", "hero.cel.json", "sheet.png", "../a.bake.json"]) {
    expect(await write({ path }), path).toBe(403);
  }
});

test("a file that names an add-in's easing is saved, though the server has no add-ins", async () => {
  const fade = { values: [0, 1], duration: 100, ease: "wobble" };
  const bundle = zipSync({
    "animation.cel.json": bytesOf(specWith({ layer: { fade } })),
    "sheet.png": SHEET,
  });
  const answer = await put("file", { path: "eased.cel.json" }, [["sheet", "./sheet.png"]], [bundle]);
  expect(await answer.json()).toMatchObject({ isSaved: true });
  expect(JSON.parse(readFileSync(at("game/eased.cel.json"))).clips[0].layers[0].fade).toEqual(fade);
});

test("a stamp says nothing of the contents of a file that comes to be out of reach", async () => {
  writeFileSync(at("game/waiting.cel.json"), bytesOf(naming("../../far/later.png")));
  const stamps = new Set([await stampOf("waiting.cel.json")]);
  for (const content of ["one", "another"]) {
    writeFileSync(at("../far/later.png"), content);
    stamps.add(await stampOf("waiting.cel.json"));
  }
  expect(stamps.size).toBe(1);
});

test("an export replaces a file only when told to, and never the open one's image", async () => {
  const exported = (query) => put("exports", { ...query, output: "sheet.png" }, ["sheet.png"], ["new"]);
  expect((await (await exported({})).json()).taken).toBe("exports/sheet.png");
  await aboutOf("exports/atlas.json");
  expect((await exported({ mode: "force", path: "exports/atlas.json" })).ok).toBe(false);
  expect(readFileSync(at("game/exports/sheet.png"))).toEqual(SHEET);
  await exported({ mode: "replace" });
  expect(readFileSync(at("game/exports/sheet.png"), "utf8")).toBe("new");
});

test("drafts of version 1 are found from any folder that holds their file", async () => {
  const record = JSON.parse(readFileSync(new URL("../fixtures/v1-draft/draft.json", import.meta.url)));
  const kept = {
    1: ["", "game/a.cel.json"],
    2: ["game/exports", "b.cel.json"],
    3: ["", "c.cel.json"],
    4: ["addin", "d.cel.json"],
  };
  for (const [digit, [folder, path]] of Object.entries(kept)) {
    const hash = createHash("sha256")
      .update(realpathSync.native(at(folder)))
      .digest("hex")
      .slice(0, 32);
    mkdirSync(at(`settings/celwork/drafts/${hash}`), { recursive: true });
    writeFileSync(
      at(`settings/celwork/drafts/${hash}/${digit.repeat(32)}.json`),
      bytesOf({ ...record, origin: { ...record.origin, path } }),
    );
  }
  const files = (await (await api("drafts")).formData()).getAll("file");
  const found = await Promise.all(files.map(async (file) => JSON.parse(await file.text())));
  expect(found.map(({ origin }) => origin.path).sort()).toEqual(["a.cel.json", "exports/b.cel.json"]);
  expect(found[0].spec).toEqual(record.spec);
});

test("a record of ports of version 1 is read", async () => {
  writeFileSync(
    at("settings/celwork/studio-ports.json"),
    readFileSync(new URL("../fixtures/v1-set-up/studio-ports.json", import.meta.url)),
  );
  vi.stubEnv("XDG_CONFIG_HOME", at("settings"));
  const ports = await readPorts().finally(() => vi.unstubAllEnvs());
  rmSync(at("settings/celwork/studio-ports.json"));
  expect(ports).toEqual({ version: 1, usual: 41234, used: [5000, 41234] });
});

test("--no-addins leaves them out, and a missing file or a busy port is an error", async () => {
  const bare = await serveStudio(at("settings"), at("game"), "--no-addins");
  const status = (await fetch(`${(await fetch(bare.url)).url}addins/0/index.js`)).status;
  await bare.stop();
  expect(status).toBe(404);
  await expect(serveStudio(at("settings"), at("gone.celz"))).rejects.toThrow(/exit 1.*no such file/);
  await expect(serveStudio(at("settings"), top, "--port", new URL(server.url).port)).rejects.toThrow(
    /exit 1.*in use/,
  );
});
