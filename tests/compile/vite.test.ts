import { appendFileSync, readdirSync, renameSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { compile } from "celwork/node";
import celwork from "celwork/vite";
import { build, createLogger, createServer, preview } from "vite";
import { describe, expect, onTestFinished, test } from "vitest";
import { gameShowing, html, useTabs } from "./game.js";
import { BLUE, GREEN, project, RED, REPOSITORY, sprite } from "./support.js";

const open = useTabs();
const eventually = (get) => expect.poll(get, { timeout: 20_000, interval: 20 });
const GAME = {
  "index.html": html(),
  "src/main.js": gameShowing(),
  "art/hero.aseprite": sprite([RED, GREEN, BLUE]),
};

function configOf(game, options = undefined, more = {}) {
  const log = [];
  const note = (line) => void log.push(line);
  const customLogger = { ...createLogger("silent"), info: note, warn: note, warnOnce: note, error: note };
  const server = { host: "127.0.0.1", port: 0, fs: { allow: [game.root, REPOSITORY] }, ...more.server };
  return [
    {
      root: game.root,
      configFile: false,
      customLogger,
      logLevel: "silent",
      plugins: [celwork(options)],
      ...more,
      server,
    },
    log,
  ];
}

async function serve(game, options = undefined, more = {}) {
  const [config, log] = configOf(game, options, more);
  const server = await (await createServer(config)).listen();
  onTestFinished(() => server.close());
  const tab = await open(server.resolvedUrls.local[0]);
  return { server, tab, log };
}

describe("vite dev", () => {
  test.each(["copied", "linked"])(
    "swaps each save into a game that goes on, with Celwork %s",
    async (install) => {
      const identity =
        'import("celwork").then((full) => { globalThis.isOneClass = full.Player === Player; });';
      const game = project({ ...GAME, "src/main.js": gameShowing(undefined, identity) }, { install });
      const { tab, log } = await serve(game);
      await eventually(() => tab.colour()).toEqual(RED);
      await eventually(() => tab.page.evaluate("globalThis.isOneClass")).toBe(true);
      await tab.page.evaluate('void player.play("walk")');
      expect(await tab.colour(150)).toEqual(BLUE);

      for (const color of [RED, GREEN, BLUE, RED]) {
        game.write({ "art/hero.aseprite": sprite([BLUE, GREEN, color]) });
        await eventually(() => tab.colour(150)).toEqual(color);
      }
      expect(await tab.page.evaluate("[player.clip, player.time]")).toEqual(["walk", 150]);
      expect([tab.loads, tab.errors]).toEqual([1, []]);
      expect(log.join("\n")).not.toMatch(/reload/);
      expect(tab.requests.some((url) => url.includes("/.vite/deps/celwork_runtime"))).toBe(
        install === "copied",
      );
    },
  );

  test("shows a broken save in the overlay, keeps the last good art, and goes on once it is mended", async () => {
    const game = project({ ...GAME, "art/other.aseprite": sprite([RED]) });
    const { tab, log } = await serve(game);
    await eventually(() => tab.colour()).toEqual(RED);

    game.write({ "art/hero.aseprite": sprite([GREEN]).subarray(0, 150) });
    await eventually(() => tab.overlay()).toMatch(/hero\.aseprite/);
    expect(log.join("\n")).toMatch(/hero\.aseprite/);
    // Its page is packed anew, which updates the broken source's module too.
    game.write({ "art/other.aseprite": sprite([BLUE], { side: 9 }) });
    await eventually(() => tab.requests.some((url) => url.includes("hero.js?t="))).toBe(true);
    await sleep(200);
    expect(await tab.overlay()).toMatch(/hero\.aseprite/);
    expect(await tab.colour()).toEqual(RED);

    game.write({ "art/hero.aseprite": sprite([GREEN]) });
    await eventually(() => tab.colour()).toEqual(GREEN);
    expect([await tab.overlay(), tab.loads]).toEqual([null, 1]);
  });

  test("tells a page that opens later of the fault, and clears it when the earlier file is put back", async () => {
    const game = project(GAME);
    await compile(game.path("art"), game.path("src/art"));
    game.write({ "art/hero.aseprite": "" });
    const { tab } = await serve(game);
    await eventually(() => tab.overlay()).toMatch(/the file is empty/);
    await eventually(() => tab.colour()).toEqual(RED);
    game.write({ "art/hero.aseprite": GAME["art/hero.aseprite"] });
    await eventually(() => tab.overlay()).toBe(null);
    expect(tab.loads).toBe(1);
  });

  test("starts the game when a source that never compiled is mended", async () => {
    const game = project({ ...GAME, "art/hero.aseprite": "" });
    const { tab } = await serve(game);
    await eventually(() => tab.overlay()).toBeTruthy();
    game.write({ "art/hero.aseprite": sprite([GREEN]) });
    await eventually(() => tab.colour()).toEqual(GREEN);
    expect(await tab.overlay()).toBe(null);
  });

  test("waits for a file that is written slowly, or removed and put back", async () => {
    const game = project(GAME);
    const { tab, log } = await serve(game);
    await eventually(() => tab.colour()).toEqual(RED);
    const bytes = sprite([GREEN, RED]);
    game.write({ "art/hero.aseprite": "" });
    for (let at = 0; at < bytes.length; at += 40) {
      await sleep(150);
      appendFileSync(game.path("art/hero.aseprite"), bytes.subarray(at, at + 40));
    }
    await eventually(() => tab.colour()).toEqual(GREEN);

    game.write({ "art/hero.aseprite.tmp": sprite([BLUE]) });
    game.remove("art/hero.aseprite");
    await sleep(200);
    expect(game.modules()).toEqual(["hero"]);
    renameSync(game.path("art/hero.aseprite.tmp"), game.path("art/hero.aseprite"));
    await eventually(() => tab.colour()).toEqual(BLUE);
    expect([tab.loads, tab.errors, log.filter((line) => line.includes("[celwork]"))]).toEqual([1, [], []]);
  });

  test("follows new and deleted sources, in new folders too", async () => {
    const glob = 'globalThis.all = Object.keys(import.meta.glob("./art/foes/*.js", { eager: true }));';
    const game = project({ ...GAME, "src/main.js": gameShowing(undefined, glob) });
    const { tab } = await serve(game);
    const all = () => tab.page.evaluate("globalThis.all").catch(() => undefined);
    await eventually(all).toEqual([]);
    game.write({ "art/foes/bat.aseprite": sprite([GREEN]) });
    await eventually(all).toEqual(["./art/foes/bat.js"]);
    game.remove("art/foes");
    await eventually(all).toEqual([]);
    expect(readdirSync(game.path("src/art"))).not.toContain("foes");
    game.write({ "art/foes/rat.aseprite": sprite([GREEN]) });
    await eventually(all).toEqual(["./art/foes/rat.js"]);
  });

  test("swaps art that is imported and not yet loaded, and art that was deleted for a while", async () => {
    const imports = 'import hero from "./art/hero.js"; import later from "./art/later.js";';
    const show = "globalThis.show = async () => { stage.add(new Player(await load(later))); };";
    const game = project({
      ...GAME,
      "src/main.js": gameShowing(imports, show),
      "art/later.aseprite": sprite([RED]),
    });
    const { tab } = await serve(game);
    await eventually(() => tab.colour()).toEqual(RED);
    game.write({ "art/later.aseprite": sprite([GREEN]) });
    await eventually(() => tab.requests.some((url) => url.includes("later.js?t="))).toBe(true);
    await tab.page.evaluate("show()");
    await eventually(() => tab.colour()).toEqual(GREEN);

    game.remove("art/later.aseprite");
    await eventually(() => game.modules()).toEqual(["hero"]);
    game.write({ "art/later.aseprite": sprite([BLUE]) });
    await eventually(() => tab.colour()).toEqual(BLUE);
    expect(tab.loads).toBe(1);
  });

  test("takes other folders and a base, leaves the user's code beside the modules to Vite, and survives a restart", async () => {
    const main = (mark) => gameShowing('import hero from "./hero.js";', `globalThis.mark = ${mark};`);
    const game = project({
      "index.html": html(),
      "src/main.js": main(1),
      "my art/hero.aseprite": sprite([RED]),
    });
    const { tab, server } = await serve(game, { source: "my art", output: "src" }, { base: "/game/" });
    await eventually(() => tab.colour()).toEqual(RED);
    game.write({ "src/main.js": main(2) });
    await eventually(() => tab.page.evaluate("globalThis.mark").catch(() => 0)).toBe(2);
    await server.restart();
    await tab.page.goto(server.resolvedUrls.local[0]).catch(() => undefined);
    await eventually(() => tab.colour()).toEqual(RED);
    game.write({ "my art/hero.aseprite": sprite([GREEN]) });
    await eventually(() => tab.colour()).toEqual(GREEN);
  });

  test("watches a file that the user puts among the modules later", async () => {
    const game = project(GAME);
    const { tab } = await serve(game);
    await eventually(() => tab.colour()).toEqual(RED);
    const index = (mark) => `export { default } from "./hero.js"; globalThis.mark = ${mark};`;
    const mark = () => tab.page.evaluate("globalThis.mark").catch(() => 0);
    game.write({
      "src/art/index.js": index(1),
      "src/main.js": gameShowing('import hero from "./art/index.js";'),
    });
    await eventually(mark).toBe(1);
    await eventually(() => tab.colour()).toEqual(RED);
    game.write({ "src/art/index.js": index(2) });
    await eventually(mark).toBe(2);
  });

  test("stops compiling when the server closes", async () => {
    const game = project(GAME);
    const server = await createServer(configOf(game)[0]);
    const before = game.contents();
    expect(game.modules()).toEqual(["hero"]);
    await server.close();
    game.write({ "art/hero.aseprite": sprite([GREEN]) });
    await sleep(500);
    expect(game.contents()).toEqual(before);
  });
});

describe("vite build", () => {
  test.each(["inline", "files"])(
    "gives a game that runs under a strict policy, with pages %s",
    async (pages) => {
      const game = project(
        { ...GAME, "art/unused/big.aseprite": sprite([GREEN], { side: 64 }) },
        { install: "copied" },
      );
      const headers = { "content-security-policy": "default-src 'self'" };
      const [config] = configOf(
        game,
        { pages },
        { base: "/game/", preview: { host: "127.0.0.1", port: 0, headers } },
      );
      await build(config);
      const built = game.contents("dist");
      const images = Object.keys(built).filter((name) => name.endsWith(".png"));
      // Vite itself puts a small PNG file into the code.
      expect(images).toHaveLength(pages === "inline" ? 1 : 0);
      expect(Object.values(built).join()).not.toContain("celwork:status");
      const server = await preview(config);
      onTestFinished(() => server.close());
      const tab = await open(server.resolvedUrls.local[0]);
      await eventually(() => tab.colour()).toEqual(RED);
      expect(tab.errors).toEqual([]);
    },
  );

  test("fails on a broken source, though its last good module is there", async () => {
    const game = project(GAME);
    await compile(game.path("art"), game.path("src/art"));
    game.write({ "art/hero.aseprite": "" });
    await expect(build(configOf(game)[0])).rejects.toThrow(/hero\.aseprite: the file is empty/);
  });

  test("builds again for a save with --watch", async () => {
    const game = project(GAME);
    const watcher = await build(configOf(game, {}, { build: { watch: {} } })[0]);
    onTestFinished(() => watcher.close());
    const images = () => Object.keys(game.contents("dist")).filter((name) => name.endsWith(".png"));
    await new Promise((resolve) => watcher.on("event", ({ code }) => code === "END" && resolve()));
    const [first] = images();
    await eventually(() => {
      game.write({ "art/hero.aseprite": sprite([GREEN]) });
      return sleep(300).then(() => images().filter((name) => name !== first));
    }).toHaveLength(1);
  });
});

test("the plugin refuses an option that it does not know", () => {
  expect(() => celwork({ sorce: "art" })).toThrow(/"sorce"/);
  expect(() => celwork({ output: 7 })).toThrow(/output/);
});
