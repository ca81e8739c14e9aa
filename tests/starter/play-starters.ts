// Part of `npm run check:package`. Its first argument is a folder in which the packed Celwork is installed, and any
// others name the hosts to try. It does what a newcomer does with each game of `celwork init`, in a browser.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { findChromium } from "../browser/find-chromium.js";
import { launchChromium } from "../browser/open-page.js";
import { CLOAK, editedHeroFile, NEW_CLOAK, WIND_UP } from "./art.js";
import { GamePage } from "./game-page.js";

/** None allows WebAssembly or eval. The page's icon, and Phaser's own first textures, are data: images. */
const POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:";
/** Words from the validator, the editor and an importer. */
const UNWANTED = ["a number of passes from 1", "a batch cannot wait", "nine-slice"];

const [installation, ...chosen] = process.argv.slice(2);

function npm(cwd, ...args) {
  execFileSync(process.execPath, [process.env.npm_execpath, ...args], { cwd, stdio: "inherit" });
}

/** Runs the game's own Vite while `use` has its address. Not through npm, which would not pass on the end. */
async function withVite(game, args, use) {
  const command = ["node_modules/vite/bin/vite.js", ...args, "--host", "127.0.0.1", "--port", "0"];
  const env = { ...process.env, NO_COLOR: "1" };
  const vite = spawn(process.execPath, command, { cwd: game, env, stdio: ["pipe", "pipe", "inherit"] });
  const ended = once(vite, "close");
  try {
    const url = await new Promise((resolve, reject) => {
      createInterface(vite.stdout).on(
        "line",
        (line) => /http:\S+/.test(line) && resolve(/http:\S+/.exec(line)[0]),
      );
      ended.then(() => reject(new Error("Vite printed no address")));
    });
    await use(url);
  } finally {
    vite.kill();
    await ended;
  }
}

/** Had the hit box kept its frame's number, and not its picture, it would be on the new frame and hit at once. */
async function checkEditedHero(page) {
  await page.waitFor(
    "the new cloak alone",
    async () => (await page.find(NEW_CLOAK)) && !(await page.find(CLOAK)),
  );
  const delay = await page.strike();
  assert(delay > WIND_UP / 2, `The hit came after ${delay} ms, within the inserted frame`);
}

async function checkDevelopment(browser, game, url) {
  const page = await GamePage.open(browser, url);
  await page.waitFor("the hero", () => page.find(CLOAK));
  writeFileSync(path.join(game, "art/hero.aseprite"), editedHeroFile());
  await checkEditedHero(page);
  const { x } = await page.find(NEW_CLOAK);
  await page.keyboard.down("ArrowLeft");
  await page.waitFor("a walk to the left", async () => (await page.find(NEW_CLOAK))?.x < x - 60);
  assert.equal(page.loads, 1, "The page was loaded again");
  await page.close();
}

function checkBundle(game) {
  const folder = path.join(game, "dist/assets");
  const scripts = readdirSync(folder).filter((name) => name.endsWith(".js"));
  const code = scripts.map((name) => readFileSync(path.join(folder, name), "utf8")).join("");
  const library = path.join(game, "node_modules/celwork/dist");
  const whole = readdirSync(path.join(library, "standalone")).map((name) =>
    readFileSync(path.join(library, "standalone", name), "utf8"),
  );
  for (const words of UNWANTED) {
    assert(whole.join("").includes(words), `Celwork no longer has the words "${words}"`);
    assert(!code.includes(words), `The built game has the words "${words}"`);
  }
}

async function checkGame(browser, folder, host) {
  console.log(`> celwork init --host ${host}`);
  const game = path.join(folder, `it's a ${host} game`);
  npm(installation, "exec", "--no", "--", "celwork", "init", game, "--host", host);
  npm(game, "install", "--prefer-offline", "--no-audit", "--no-fund", "--loglevel", "error");
  await withVite(game, [], (url) => checkDevelopment(browser, game, url));
  npm(game, "run", "--silent", "build", "--", "--logLevel", "warn");
  checkBundle(game);
  await withVite(game, ["preview"], async (url) => {
    for (const policy of host === "plain" ? [undefined, POLICY] : [POLICY]) {
      const page = await GamePage.open(browser, url, policy);
      await checkEditedHero(page);
      await page.close();
    }
  });
}

const executable = findChromium();
if (executable === undefined) {
  assert(!process.env.CI, "No browser was found, and CI must play the games. Set CHROME_PATH.");
  console.log("No browser was found, so the games of `celwork init` were not played.");
} else {
  // Apart from the installation, so that a game finds only what it has installed itself.
  const folder = mkdtempSync(path.join(tmpdir(), "celwork games "));
  const browser = await launchChromium(executable);
  try {
    for (const host of chosen.length > 0 ? chosen : ["plain", "pixi", "phaser"]) {
      await checkGame(browser, folder, host);
    }
  } finally {
    await browser.close();
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
