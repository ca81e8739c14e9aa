import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { compile } from "celwork/node";
import { load } from "celwork/runtime";
import sharp from "sharp";
import { onTestFinished } from "vitest";
import { pictureOf } from "../loading/support.js";
import { asepriteFile, cel, layer, tags } from "../support/aseprite-writer.js";
import { pixelAt } from "../support/data.js";

export const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));
export const [RED, GREEN, BLUE] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
];

/** An Aseprite file of squares: the tag "idle" shows the first colour, and "walk" the others, for `duration` each. */
export function sprite(colors, { side = 8, duration = 100, names = ["idle", "walk"] } = {}) {
  const frames = colors.map((color) => [cel(0, Array(side * side).fill(color), { size: [side, side] })]);
  const walk = colors.length > 1 ? [{ name: names[1], from: 1, to: colors.length - 1 }] : [];
  frames[0].unshift(layer("body"), tags({ name: names[0], from: 0, to: 0 }, ...walk));
  return asepriteFile(frames, { size: [side, side], durations: colors.map(() => duration) });
}

export const png = ([r, g, b], width = 8, height = width) =>
  sharp({ create: { width, height, channels: 4, background: { r, g, b, alpha: 1 } } })
    .png()
    .toBuffer();

/**
 * A project in a temporary folder, which goes when the test ends. The built package is copied into it, as an install
 * does, or else linked.
 */
export function project(files = {}, { install = "linked" } = {}) {
  const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "celwork-compile-")));
  onTestFinished(() => fs.rmSync(root, { recursive: true, force: true, maxRetries: 3 }));
  const path = (name = "") => join(root, name);
  const write = (more) => {
    for (const [name, content] of Object.entries(more)) {
      fs.mkdirSync(dirname(path(name)), { recursive: true });
      const isPlain = typeof content === "string" || content instanceof Uint8Array;
      fs.writeFileSync(path(name), isPlain ? content : JSON.stringify(content));
    }
  };
  write({ "package.json": { type: "module" }, ...files });
  for (const folder of ["art", "node_modules"]) fs.mkdirSync(path(folder), { recursive: true });
  const home = path("node_modules/celwork");
  if (install === "linked") {
    fs.symlinkSync(REPOSITORY, home, "junction");
  } else {
    const filter = (file) => !/studio|standalone|\.d\.ts$/.test(relative(REPOSITORY, file));
    for (const name of ["package.json", "dist"]) {
      fs.cpSync(join(REPOSITORY, name), join(home, name), { recursive: true, filter });
    }
    fs.symlinkSync(join(REPOSITORY, "node_modules"), join(home, "node_modules"), "junction");
  }
  /** The files under a folder with their bytes, by their paths within it. */
  const contents = (folder = "src/art") => {
    const names = fs.existsSync(path(folder)) ? fs.readdirSync(path(folder), { recursive: true }).sort() : [];
    const files = names.filter((name) => fs.statSync(join(path(folder), name)).isFile());
    return Object.fromEntries(
      files.map((name) => [name.replaceAll(sep, "/"), fs.readFileSync(join(path(folder), name), "latin1")]),
    );
  };
  return {
    root,
    path,
    write,
    contents,
    read: (name) => fs.readFileSync(path(name), "utf8"),
    remove: (name) => fs.rmSync(path(name), { recursive: true }),
    /** The modules of an output, without ".js". */
    modules: (folder = "src/art") =>
      Object.keys(contents(folder)).flatMap((name) => /^(?!_pages\/)(.*)\.js$/s.exec(name)?.[1] ?? []),
    /** Paths as they are within the project. */
    within: (paths) => paths.map((each) => relative(root, each).replaceAll(sep, "/")),
  };
}

/** A project, with `run` to compile its art and `show` to give the colour in the middle of a module's picture. */
export function artProject(art = {}) {
  const game = project(Object.fromEntries(Object.entries(art).map(([name, each]) => [`art/${name}`, each])));
  let imports = 0;
  const open = async (name) => {
    // A copy, since a module is imported only once.
    const copy = game.path(`copy-${imports++}`);
    fs.cpSync(game.path("src/art"), copy, { recursive: true });
    return load((await import(join(copy, `${name}.js`))).default);
  };
  return {
    ...game,
    open,
    async run(options = {}, output = "src/art") {
      const result = await compile(game.path("art"), game.path(output), options);
      const { compiled, written, removed } = result;
      const [sources, files] = [(path) => path.slice("art/".length), (path) => path.slice(output.length + 1)];
      return {
        ...result,
        compiled: game.within(compiled).map(sources),
        written: game.within(written).map(files),
        removed: game.within(removed).map(files),
      };
    },
    show: async (name, clip = undefined, time = 0) => pixelAt(pictureOf(await open(name), time, clip), 4, 4),
  };
}

export const pagesOf = (text) => text.match(/_pages\/\w+\.(js|png)/g) ?? [];
