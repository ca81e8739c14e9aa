import { execFileSync, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseTarGzip } from "nanotar";
import { afterEach, beforeEach, expect, test } from "vitest";

// `npm run check:package` installs, plays and builds the games.
const inPackage = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const isWindows = process.platform === "win32";
let cwd = "";

beforeEach(() => {
  cwd = fs.mkdtempSync(join(tmpdir(), "celwork-init-"));
});
afterEach(() => fs.rmSync(cwd, { recursive: true }));

const celwork = (...args) =>
  spawnSync(process.execPath, [inPackage("dist/cli/main.js"), "--no-addins", ...args], {
    cwd,
    encoding: "utf8",
  });
const read = (path) => fs.readFileSync(join(cwd, path), "utf8");
const list = (folder = "") =>
  fs
    .readdirSync(join(cwd, folder), { recursive: true })
    .map((name) => name.replaceAll("\\", "/"))
    .sort();

test.each([
  [[], ["celwork"], "celwork/runtime"],
  [["--host", "pixi"], ["celwork", "pixi.js"], "celwork/pixi"],
  [["--host", "phaser"], ["celwork", "phaser"], "celwork/phaser"],
])("init %j writes a game that depends on %j, and says how to start it", (flags, packages, entry) => {
  const { status, stdout } = celwork("init", "games/first", ...flags);
  expect([status, stdout]).toEqual([
    0,
    expect.stringContaining("cd games/first\n  npm install\n  npm run dev\n"),
  ]);
  const { dependencies, devDependencies } = JSON.parse(read("games/first/package.json"));
  expect([Object.keys(dependencies), Object.keys(devDependencies)]).toEqual([
    packages,
    ["typescript", "vite"],
  ]);
  expect(read("games/first/src/main.ts")).toContain(entry);
  expect(read("games/first/.gitignore")).toContain("src/art/");
  expect(
    list("games/first").filter((name) => name.includes("gitignore") || name.includes(".celwork")),
  ).toEqual([".gitignore"]);
});

test("the game carries this very Celwork, whole", async () => {
  celwork("init", ".");
  const tarball = JSON.parse(read("package.json")).dependencies.celwork.replace("file:", "");
  const entries = await parseTarGzip(fs.readFileSync(join(cwd, tarball)));
  const names = entries.map(({ name }) => name.replace("package/", ""));
  const differing = entries.filter(
    ({ data = [] }, at) => !fs.readFileSync(inPackage(names[at])).equals(Buffer.from(data)),
  );
  expect(differing.map(({ name }) => name)).toEqual(["package/package.json"]);
  expect(names).toEqual(
    expect.arrayContaining(["LICENSE", "dist/cli/main.js", "templates/common/gitignore"]),
  );
});

test("its art compiles with no warning, and that changes none of its sources", () => {
  celwork("init", ".");
  const sources = () => list("art").map((name) => [name, read(`art/${name}`)]);
  const before = sources();
  expect(celwork("compile", "art", "-o", "src/art")).toMatchObject({ status: 0, stderr: "" });
  expect(sources()).toEqual(before);
});

test("it goes beside a user's files, and writes nothing if any is in the way", () => {
  fs.mkdirSync(join(cwd, "src"));
  for (const name of ["notes.txt", "src/main.ts", ".gitignore"]) fs.writeFileSync(join(cwd, name), "mine");
  fs.symlinkSync("absent.html", join(cwd, "index.html"));
  const before = list();
  const { status, stderr } = celwork("init", ".");
  expect([status, stderr.match(/[\w.]+(?=: this exists)/g).sort()]).toEqual([
    1,
    [".gitignore", "index.html", "main.ts"],
  ]);
  expect([list(), read("src/main.ts")]).toEqual([before, "mine"]);

  for (const name of ["index.html", "src/main.ts", ".gitignore"]) fs.unlinkSync(join(cwd, name));
  expect(celwork("init", ".")).toMatchObject({ status: 0, stdout: expect.not.stringContaining("cd ") });
  expect(read("notes.txt")).toBe("mine");
});

test("a failure on the way takes back what was written", () => {
  fs.writeFileSync(join(cwd, "vendor"), "a file, where the last folder belongs");
  const { status, stderr } = celwork("init", ".");
  expect([status, stderr, list()]).toEqual([1, expect.stringMatching(/^error: vendor/), ["vendor"]]);
});

test.each([[""], ["game", "--host", "unity"]])("init %j is a mistake of usage", (...args) => {
  expect([celwork("init", ...args).status, list()]).toEqual([2, []]);
});

test.skipIf(isWindows).each(["my game", `it's "$(touch x)" \`y\` <b>&`, "-p", "~", "ゲーム"])(
  "the folder %s is only a name, also in the command that is printed",
  (name) => {
    const { stdout } = celwork("init", "--", name);
    const reached = execFileSync("sh", ["-c", `${/^ {2}cd .*/m.exec(stdout)[0]} && pwd -P`], {
      cwd,
      encoding: "utf8",
    });
    expect([reached, fs.readdirSync(cwd)]).toEqual([`${join(fs.realpathSync(cwd), name)}\n`, [name]]);
    celwork("init", "usual");
    for (const file of ["package.json", "index.html"])
      expect(read(`${name}/${file}`)).toBe(read(`usual/${file}`));
  },
);
