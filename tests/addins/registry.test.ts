import { readdirSync, rmSync } from "node:fs";
import { afterEach, describe, expect, vi } from "vitest";
import { registeredAddins } from "../../src/node/addins/registered-addins.js";
import { commanding, REGISTRY, test } from "./cli-support.js";

const listed = async (desk, options) => JSON.parse((await desk.celwork("addin list --json", options)).stdout);

describe.concurrent("celwork addin", () => {
  const entriesOf = (desk) => JSON.parse(desk.read(REGISTRY)).addins;

  test("adding again keeps the user's load, and no code runs", async ({ desk }) => {
    desk.addin("one", { load: "startup" });
    expect(await desk.celwork("addin add one")).toMatchObject({ code: 0, stderr: "" });
    await desk.celwork("addin disable one");
    expect((await desk.celwork("addin add ./one/")).stdout).toContain("already registered");
    expect(entriesOf(desk)).toEqual([{ id: "one", folder: desk.at("one"), load: "off" }]);
    expect((await desk.celwork("addin list")).stdout).toMatch(/^one +The one +off +disabled +user /m);
    expect(desk.loaded("one")).toEqual([]);
  });

  test("enable goes back to the manifest's load, or overrides it", async ({ desk }) => {
    desk.addin("one", { load: "startup" });
    await desk.celwork("addin add one --load off");
    await desk.celwork("addin enable one");
    expect(await listed(desk)).toMatchObject([{ id: "one", load: "startup", project: null, problem: null }]);
    await desk.celwork("addin enable one --load demand");
    expect(entriesOf(desk)).toMatchObject([{ load: "demand" }]);
    expect(desk.loaded("one")).toEqual([]);
  });

  test("remove leaves the files", async ({ desk }) => {
    desk.registered("one");
    const misspelt = await desk.celwork("addin remove onr");
    expect(misspelt).toMatchObject({ code: 1, stderr: expect.stringContaining('did you mean "one"') });
    await desk.celwork("addin remove one");
    expect([entriesOf(desk), desk.has("one/index.js")]).toEqual([[], true]);
  });

  test("adds an installed package, and enables one whose manifest is off", async ({ desk }) => {
    desk.addin("@team/tool", { load: "off" }, "", { folder: "node_modules/@team/tool" });
    desk.write("art/readme", "");
    expect((await desk.celwork("addin add @team/tool", { cwd: "art" })).stderr).toContain("disabled");
    await desk.celwork("addin enable @team/tool");
    expect(await listed(desk)).toMatchObject([
      { folder: desk.at("node_modules/@team/tool"), load: "demand" },
    ]);
  });

  test("refuses what is not a usable add-in", async ({ desk }) => {
    desk.write("plain/package.json", { name: "plain" });
    desk.addin("future", { apiVersion: 2 });
    desk.addin("unbuilt");
    rmSync(desk.at("unbuilt/index.js"));
    const reasons = { absent: "install", plain: "manifest", future: "upgrade", unbuilt: "index.js" };
    for (const [name, reason] of Object.entries(reasons)) {
      const result = await desk.celwork(`addin add ${name}`);
      expect(result).toMatchObject({ code: 1, stderr: expect.stringMatching(`${name}.*${reason}`) });
    }
    expect(desk.has(REGISTRY)).toBe(false);
  });

  test("an empty argument does not stand for the current folder", async ({ desk }) => {
    desk.addin("one");
    expect(await desk.celwork("addin add ", { cwd: "one" })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("empty"),
    });
    expect(desk.has(REGISTRY)).toBe(false);
  });

  test("a project's registration applies only inside it, and writes nothing there", async ({ desk }) => {
    desk.addin("one", ...commanding("chore"));
    desk.write("game/.git/HEAD", "");
    desk.write("game/art/readme", "");
    desk.write("game-two/readme", "");
    await desk.celwork("addin add ../../one --project", { cwd: "game/art" });
    expect(Object.keys(JSON.parse(desk.read(REGISTRY)).projects)).toEqual([desk.at("game")]);
    expect(readdirSync(desk.at("game")).sort()).toEqual([".git", "art"]);
    expect((await desk.celwork("chore", { cwd: "game" })).stdout).toBe("ran chore\n");
    expect((await desk.celwork("chore", { cwd: "game-two" })).code).toBe(2);
  });

  test("a project can disable one of the user's", async ({ desk }) => {
    desk.registered("one");
    desk.write("game/package.json", {});
    await desk.celwork("addin disable one --project", { cwd: "game" });
    expect(await listed(desk, { cwd: "game" })).toMatchObject([{ load: "off", project: desk.at("game") }]);
    expect(await listed(desk)).toMatchObject([{ load: "demand", project: null }]);
  });

  test("no file in the current folder registers anything", async ({ desk }) => {
    desk.registered("one", { load: "startup" });
    desk.write(".config/celwork/addins.json", desk.read(REGISTRY));
    const env = { XDG_CONFIG_HOME: "config", HOME: desk.at("home"), APPDATA: desk.at("home") };
    expect((await desk.celwork("info a.cel.json", { env })).code).toBe(0);
    expect(desk.loaded("one")).toEqual([]);
    await desk.celwork("info a.cel.json");
    expect(desk.loaded("one")).toEqual(["one"]);
  });

  test("writers at once lose nothing, not even unknown fields", async ({ desk }) => {
    const old = { id: "old", folder: desk.at("old"), note: "mine" };
    desk.write(REGISTRY, { version: 1, theme: ["dark"], addins: [old] });
    const ids = ["a", "b", "c", "d", "e", "f"];
    for (const id of ids) {
      desk.addin(id);
    }
    await Promise.all(ids.map((id) => desk.celwork(`addin add ${id}`)));
    const { theme, addins } = JSON.parse(desk.read(REGISTRY));
    expect([theme, addins[0], addins.map(({ id }) => id).sort()]).toEqual([["dark"], old, [...ids, "old"]]);
    expect(readdirSync(desk.at("config/celwork"))).toEqual(["addins.json"]);
  });

  test.for([
    ["cut off", '{ "version": 1, "addins": [', "line 1"],
    ["newer", '{ "version": 2, "addins": 7 }', "newer Celwork"],
    ["relative", '{ "version": 1, "addins": [{ "id": "one", "folder": "one" }] }', "absolute"],
  ])("a registry that is %s is reported and left alone", async ([, text, reason], { desk }) => {
    desk.addin("one", { load: "startup" });
    desk.write(REGISTRY, text);
    const results = [await desk.celwork("addin add one"), await desk.celwork("info a.cel.json")];
    expect(results.map(({ code }) => code)).toEqual([1, 0]);
    for (const { stderr } of results) {
      expect(stderr).toContain(desk.at(REGISTRY));
      expect(stderr).toContain(reason);
    }
    expect([desk.read(REGISTRY), desk.loaded("one")]).toEqual([text, []]);
  });
});

describe("registeredAddins", () => {
  afterEach(() => vi.unstubAllEnvs());
  const registeredAt = (desk) => {
    vi.stubEnv("XDG_CONFIG_HOME", desk.at("config"));
    return registeredAddins(desk.at());
  };

  test.for([
    [{}, "index.js", "index.js"],
    [{ main: "node", browser: "web.js" }, "node.js", "web.js"],
    [{ main: "node.js", browser: { "./node.js": "./web.js", fs: false } }, "node.js", "web.js"],
    [{ exports: { ".": { browser: "./web.js", import: "./node.js" } } }, "node.js", "web.js"],
    [{ exports: "./node.js", main: "index.js" }, "node.js", "node.js"],
  ])("finds the modules of %j", async ([fields, entry, browserEntry], { desk }) => {
    desk.registered("one");
    desk.write("one/package.json", { ...JSON.parse(desk.read("one/package.json")), ...fields });
    desk.write("one/node.js", "");
    desk.write("one/web.js", "");
    expect(await registeredAt(desk)).toMatchObject({
      addins: [{ entry: desk.at("one", entry), browserEntry: desk.at("one", browserEntry) }],
      problems: [],
    });
  });

  test("reads files with a BOM and CRLF, and refuses only what Node itself cannot read", async ({ desk }) => {
    const saved = (value, encoding) =>
      Buffer.from(`\ufeff${JSON.stringify(value, null, 2).replaceAll("\n", "\r\n")}`, encoding);
    const ids = ["utf8", "utf16le"];
    for (const id of ids) {
      desk.addin(id, { name: "Héros" });
      desk.write(`${id}/package.json`, saved(JSON.parse(desk.read(`${id}/package.json`)), id));
    }
    const addins = ids.map((id) => ({ id, folder: desk.at(id), load: "startup" }));
    desk.write(REGISTRY, saved({ version: 1, addins }, "utf16le"));
    expect(await registeredAt(desk)).toMatchObject({
      addins: [{ id: "utf8", manifest: { name: "Héros", load: "startup" } }],
      problems: [{ message: expect.stringMatching(/save it as UTF-8.*"utf16le"/) }],
    });
  });
});
