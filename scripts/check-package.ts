// Packs the package, installs it outside the checkout, and uses it there. With --git it installs the latest commit by URL.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const QUIET = ["--no-audit", "--no-fund", "--loglevel", "error"];
/** Hosts that a game may have already: recent ones, and then some that no adapter supports. */
const OTHER_HOSTS = [
  { "pixi.js": "8.14.0", phaser: "3.90.0", three: "0.180.0" },
  { "pixi.js": "7.4.3", phaser: "4.0.0-rc.5", three: "0.150.0" },
];

const work = mkdtempSync(path.join(tmpdir(), "celwork package "));
// So that no command sees the developer's add-ins.
const env = { ...process.env, XDG_CONFIG_HOME: path.join(work, "config") };

/** Through Node, because on Windows `npm` is a batch file, which needs a shell. */
function npm(cwd: string, ...args: string[]): void {
  const script = process.env.npm_execpath;
  assert(script, "Run this as: npm run check:package");
  execFileSync(process.execPath, [script, ...args], { cwd, env, stdio: "inherit" });
}

function run(cwd: string, ...command: string[]): void {
  console.log(`> ${command.join(" ")}`);
  npm(cwd, "exec", "--no", "--", ...command);
}

function packAndLint(): string {
  npm(ROOT, "pack", "--pack-destination", work, ...QUIET);
  const tarball = path.join(work, readdirSync(work).filter((name) => name.endsWith(".tgz"))[0]);
  run(ROOT, "publint", "run", "--strict", tarball);
  run(ROOT, "attw", "--profile", "esm-only", "--format", "table-flipped", tarball);
  return tarball;
}

function install(source: string): void {
  writeFileSync(path.join(work, "package.json"), JSON.stringify({ private: true, type: "module" }));
  npm(work, "install", "--prefer-offline", source, ...QUIET);
  for (const host of Object.keys(OTHER_HOSTS[0])) {
    assert(!existsSync(path.join(work, "node_modules", host)), `${host} was installed unasked`);
  }
  assert(
    existsSync(path.join(work, "node_modules/celwork/docs/guide.md")),
    "The manual is not in the package",
  );
  for (const example of ["cards", "knight"]) {
    cpSync(path.join(ROOT, "examples", example), path.join(work, example), { recursive: true });
  }
}

/** An optional peer must never block an install. Only the lock file is made, since that is where npm refuses. */
function checkBesideHosts(source: string): void {
  for (const [index, dependencies] of OTHER_HOSTS.entries()) {
    const game = path.join(work, `game ${index}`);
    mkdirSync(game);
    writeFileSync(path.join(game, "package.json"), JSON.stringify({ private: true, dependencies }));
    npm(
      game,
      "install",
      "--package-lock-only",
      "--strict-peer-deps",
      "--no-legacy-peer-deps",
      source,
      ...QUIET,
    );
    const { packages } = JSON.parse(readFileSync(path.join(game, "package-lock.json"), "utf8"));
    for (const [name, version] of Object.entries(dependencies)) {
      assert.equal(packages[`node_modules/${name}`].version, version);
    }
    assert(packages["node_modules/celwork"], "Celwork was not installed");
  }
}

function checkCommands(): void {
  run(work, "celwork", "render", "cards/cards.cel.json", "--clip", "flip", "-o", "flip.gif");
  assert.equal(readFileSync(path.join(work, "flip.gif"), "latin1").slice(0, 6), "GIF89a");
  run(
    work,
    "celwork",
    "bake",
    "knight/knight.glb",
    "--clip",
    "walk",
    "--size",
    "64x64",
    "-o",
    "baked.cel.json",
  );
}

/** With no other types at hand, and the package's own checked in full. */
function checkProgram(): void {
  cpSync(path.join(ROOT, "scripts/consumer"), work, { recursive: true });
  const compilerOptions = { strict: true, module: "NodeNext", target: "ES2022", types: [] };
  writeFileSync(
    path.join(work, "tsconfig.json"),
    JSON.stringify({ compilerOptions, files: ["program.mts"] }),
  );
  run(ROOT, "tsc", "--project", work);
  execFileSync(process.execPath, ["program.mjs"], { cwd: work, env, stdio: "inherit" });
}

async function checkStudio(): Promise<void> {
  const args = ["node_modules/celwork/dist/cli/main.js", "studio", "--no-open", "baked.cel.json"];
  const studio = spawn(process.execPath, args, { cwd: work, env, stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(studio, "close");
  try {
    const { value: url } = await createInterface(studio.stdout)[Symbol.asyncIterator]().next();
    assert(url, "The studio printed no address");
    const response = await fetch(url);
    const page = await response.text();
    const script = /<script[^>]* src="([^"]+)"/.exec(page)?.[1];
    assert(script, "The studio's page has no script");
    assert.equal((await fetch(new URL(script, response.url))).status, 200);
  } finally {
    studio.kill();
    await ended;
  }
}

/** The games of `celwork init`, in a browser. */
function checkStarters(): void {
  const script = path.join(ROOT, "tests/starter/play-starters.ts");
  execFileSync(process.execPath, ["--import", "tsx", script, work], { cwd: ROOT, env, stdio: "inherit" });
}

try {
  const source = process.argv.includes("--git") ? `git+${pathToFileURL(ROOT)}` : packAndLint();
  install(source);
  checkBesideHosts(source);
  checkCommands();
  checkProgram();
  await checkStudio();
  checkStarters();
  console.log("The installed package works.");
} finally {
  rmSync(work, { recursive: true, force: true });
}
