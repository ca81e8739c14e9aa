// biome-ignore-all lint/suspicious/noTemplateCurlyInString: names that look like code
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import * as esbuild from "esbuild";
import fc from "fast-check";
import { rolldown } from "rolldown";
import ts from "typescript";
import { build as viteBuild } from "vite";
import { describe, expect, onTestFinished, test } from "vitest";
import { ATLAS, animated } from "../spine/support.js";
import { gameShowing, html, useTabs } from "./game.js";
import { artProject, GREEN, png, RED, sprite } from "./support.js";

const open = useTabs();

/** Runs a module in plain Node, and gives the JSON that it prints. */
function inNode(game, code) {
  game.write({ "run.js": code });
  return JSON.parse(execFileSync(process.execPath, [game.path("run.js")], { encoding: "utf8" }));
}

/** The compiler's complaints about a program, as the lines that it complains of. */
function typeErrors(game, lines, options = {}) {
  game.write({ "check.ts": lines.join("\n") });
  const program = ts.createProgram([game.path("check.ts")], {
    ...{
      strict: true,
      noEmit: true,
      types: [],
      module: ts.ModuleKind.NodeNext,
      target: ts.ScriptTarget.ES2022,
    },
    ...options,
  });
  const own = program
    .getSourceFiles()
    .filter(({ fileName }) => fileName.startsWith(game.root.replaceAll("\\", "/")));
  return own
    .flatMap((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)])
    .map(({ file, start }) => file.text.split("\n")[file.text.slice(0, start).split("\n").length - 1]);
}

async function serve(game, headers) {
  const types = { js: "text/javascript", html: "text/html", png: "image/png" };
  const server = createServer(({ url }, response) => {
    const path = game.path(decodeURIComponent(url));
    const type = types[url.split(".").at(-1)];
    if (type && existsSync(path))
      response.writeHead(200, { ...headers, "content-type": type }).end(readFileSync(path));
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

describe("a module runs", () => {
  const BUNDLERS = {
    esbuild: (input, dir) =>
      esbuild.build({
        entryPoints: [input],
        bundle: true,
        format: "esm",
        splitting: true,
        minify: true,
        outdir: dir,
      }),
    "esbuild, as a classic script": (input, dir) =>
      esbuild.build({ entryPoints: [input], bundle: true, format: "iife", outdir: dir, logLevel: "silent" }),
    rolldown: async (input, dir) => (await rolldown({ input, logLevel: "silent" })).write({ dir }),
    "Vite without the plugin": (input, outDir, root) =>
      viteBuild({
        root,
        configFile: false,
        logLevel: "silent",
        base: "./",
        build: { outDir, rolldownOptions: { input, output: { entryFileNames: "main.js" } } },
      }),
  };

  test.each(Object.keys(BUNDLERS))(
    "bundled by %s, with no settings, under a strict policy",
    async (bundler) => {
      const game = artProject({ "foes/hero.aseprite": sprite([RED]), "unused.aseprite": sprite([GREEN]) });
      await game.run();
      const imports = 'import hero from "./art/foes/hero.js"; import unused from "./art/unused.js";';
      game.write({ "src/main.js": gameShowing(imports), "index.html": html("/out/main.js") });
      await BUNDLERS[bundler](game.path("src/main.js"), game.path("out"), game.root);
      expect(game.read("out/main.js").match(/base64,iVBOR/g)).toHaveLength(1);
      game.remove("src");
      const tab = await open(
        `${await serve(game, { "content-security-policy": "default-src 'self'" })}/index.html`,
      );
      await expect.poll(() => tab.colour(), { timeout: 20_000 }).toEqual(RED);
      expect(tab.errors).toEqual([]);
    },
  );

  test.each(["inline", "files"])("as it is in a browser and in Node, with pages %s", async (pages) => {
    const skeleton = {
      "arm.json": animated("4.2.43", {}),
      "arm.atlas": ATLAS,
      "page.png": await png(GREEN, 10, 3),
    };
    const game = artProject({ "foes/hero.aseprite": sprite([RED]), ...skeleton });
    await game.run({ pages });
    const stdin = { contents: 'export * from "celwork/runtime";', resolveDir: game.root };
    await esbuild.build({ stdin, bundle: true, format: "esm", outfile: game.path("runtime.js") });
    const map = '<script type="importmap">{ "imports": { "celwork/runtime": "/runtime.js" } }</script>';
    const imports = 'import hero from "./art/foes/hero.js"; import "./art/arm.js";';
    game.write({ "src/main.js": gameShowing(imports), "index.html": html(undefined, map) });
    const tab = await open(`${await serve(game)}/index.html`);
    await expect.poll(() => tab.colour(), { timeout: 20_000 }).toEqual(RED);
    expect(tab.errors).toEqual([]);

    const code = `import { load, Player } from "celwork/runtime";
      import arm from "./src/art/arm.js";
      console.log(JSON.stringify(new Player(await load(arm)).showing.bones.map(({ name }) => name)));`;
    expect(inNode(game, code)).toEqual(["root", "arm"]);
  });
});

test("a wrong name is a type error", async () => {
  const sidecar = {
    sidecar: 1,
    boxes: { body: [0, 0, 8, 8] },
    sockets: { hand: [1, 1] },
    clips: { walk: { frames: { 0: { event: "step" } } } },
  };
  const game = artProject({ "hero.aseprite": sprite([RED, GREEN]), "hero.aseprite.cel.json": sidecar });
  await game.run();
  const start = [
    'import { load, Player } from "celwork/runtime";',
    'import hero from "./src/art/hero.js";',
    "const player = new Player(await load(hero));",
  ];
  const right = ['player.play("walk");', 'player.box("body");', 'player.socket("hand");'];
  const wrong = ['player.play("wlak");', 'player.box("bdoy");', 'player.socket("foot");'];
  expect(typeErrors(game, [...start, ...right, ...wrong])).toEqual(wrong);
  expect(game.read("src/art/hero.d.ts")).toContain("event: 'step';");
});

describe("a name is never code", () => {
  const HOSTILE = [
    ...[
      "it's",
      'a "b"',
      "two  words",
      "*/ x /*",
      "__proto__",
      "constructor",
      "a\\",
      "\\u0041",
      "\\'",
      "a\nb\u2028c",
      "`${x}`",
    ],
    ...[
      "</script>",
      "//# sourceMappingURL=x",
      "import.meta.env.MODE",
      "'); throw 1; ('",
      "$&",
      "\ud83d\ude00",
      '"./_pages/0.js"',
    ],
  ];
  const clipsNamed = (names) => ({
    celwork: 1,
    images: { a: "dot.png" },
    clips: names.map((name) => ({ name, layers: [{ frames: [{ image: "a", event: name }] }] })),
  });

  test("in the art", async () => {
    const random = fc.sample(fc.string({ unit: fc.constantFrom(..."\\\"'`$/*<#@u0\n"), minLength: 2 }), 200);
    const names = [...new Set([...HOSTILE, ...random])];
    const game = artProject({ "all.cel.json": clipsNamed(names), "dot.png": await png(RED) });
    await game.run();
    const code = `import { load, Player } from "celwork/runtime";
      import all from "./src/art/all.js";
      const player = new Player(await load(all));
      console.log(JSON.stringify(${JSON.stringify(names)}.map((name) => (player.play(name), player.clip))));`;
    expect(inNode(game, code)).toEqual(names);
    const start = ['import type { NamesOf } from "celwork/runtime";', 'import all from "./src/art/all.js";'];
    const lines = [names, ["other"]].map(
      (list, at) => `const list${at}: NamesOf<typeof all>["clip"][] = ${JSON.stringify(list)};`,
    );
    expect(typeErrors(game, [...start, ...lines])).toEqual([lines[1]]);
  });

  test("in a file's name, whatever imports the module", async () => {
    const modules = {
      "it's": "it's",
      "two words": "two words",
      ["__proto__"]: "__proto__",
      "no #1": "no _1",
      "100%": "100_",
      "a%20b": "a_20b",
      "${x}`": "${x}`",
      "types.d": "types_d",
      "\u52c7\u8005": "\u52c7\u8005",
      "_pages/ab": "_pages/ab",
      ...(process.platform !== "win32" && {
        'say "hi"': "say _hi_",
        "who?": "who_",
        "a*/b": "a_/b",
        "a\\b": "a_b",
        "x\ny": "x_y",
      }),
    };
    const game = artProject(
      Object.fromEntries(Object.keys(modules).map((name) => [`${name}.aseprite`, sprite([RED])])),
    );
    await game.run();
    const imports = Object.values(modules).map(
      (name, at) => `import m${at} from ${JSON.stringify(`./src/art/${name}.js`)};`,
    );
    const all = `[${imports.map((_, at) => `m${at}`)}]`;
    const code = `import { load } from "celwork/runtime"; ${imports.join("")}
      Promise.all(${all}.map(load)).then(() => console.log(JSON.stringify(${all}.map(({ name }) => name))));`;
    expect(inNode(game, code)).toEqual(Object.keys(modules));
    await viteBuild({
      root: game.root,
      configFile: false,
      logLevel: "silent",
      build: { ssr: "run.js", outDir: "out" },
    });
    expect(inNode(game, 'import "./out/run.js";')).toEqual(Object.keys(modules));
    expect(typeErrors(game, [...imports, `const names: string[] = ${all}.map(({ name }) => name);`])).toEqual(
      [],
    );
  });
});
