import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import ts from "typescript";
import { describe, expect, test } from "vitest";
import { squareArt } from "../support/compiled-art.js";
import { RELEASES, useBrowserWith } from "./support.js";

const [RED, GREEN, BLUE, WHITE, BACKGROUND] = ["255,0,0", "0,255,0", "0,0,255", "255,255,255", "64,96,128"];
const artOf = (side, ...colours) =>
  squareArt(
    side,
    colours.map((colour) => colour.split(",").map(Number)),
  );

describe.each(RELEASES)("with the %s hosts", (release) => {
  const browser = useBrowserWith(release, new URL("./compiled-page.ts", import.meta.url), () => ({}));

  test.each(["pixi", "phaser"])(
    "sprites and stages in %s follow a hot swap, and keep their time",
    async (host) => {
      expect(
        await browser.call("swap", host, await artOf(8, RED, GREEN), await artOf(16, BLUE, WHITE)),
      ).toEqual([
        {
          inside: [GREEN, RED, GREEN],
          further: Array(3).fill(BACKGROUND),
          times: [1200, 0, 1200],
          widths: [8, 8, 8, 8],
        },
        {
          inside: [WHITE, BLUE, WHITE],
          further: [WHITE, BLUE, WHITE],
          times: [1300, 0, 1300],
          widths: [16, 16, 16, 16],
        },
      ]);
    },
  );
});

describe.each([
  ["pixi", "", 'import("pixi.js").Container'],
  ["phaser", "scene, 0, 0, ", 'import("phaser").GameObjects.Image'],
])("celwork/%s", (host, before, displayObject) => {
  async function bundleWith(entry) {
    const contents = `export * from "celwork/${host}"; export { load } from "${entry}";`;
    const stdin = { contents, resolveDir: import.meta.dirname };
    const { outputFiles } = await build({
      stdin,
      bundle: true,
      format: "esm",
      external: ["pixi.js", "phaser"],
      write: false,
    });
    return outputFiles[0].text;
  }

  test("brings no validator, editor, importer or WebAssembly into a game with compiled art", async () => {
    const words = ["a number of passes from 1", "a batch cannot wait", "nine-slice", "WebAssembly"];
    const [full, slim] = [await bundleWith("celwork/web"), await bundleWith("celwork/runtime")];
    expect([full, slim].map((code) => words.filter((each) => code.includes(each)))).toEqual([words, []]);
  });

  test("keeps the names of compiled art, and takes any for other data", () => {
    const wrong = [
      'sprite.player.play("wlak");',
      'sprite.socket("foot");',
      'sprite.box("hurt");',
      'sprite.attach(object, "foot");',
      `new CelSprite(${before}new Player(data)).player.play("wlak");`,
      `new CelStage(${before}new Stage<Names>({ width: 1, height: 1 })).stage.onOverlap("hit", "hurt", () => {});`,
    ];
    const source = `import { CelSprite, CelStage } from "celwork/${host}";
      import { type Art, load, Player, Stage } from "celwork/runtime";
      type Names = { clip: "walk"; event: never; socket: "hand"; box: "hit"; layer: never; skin: never };
      declare const art: Art<Names>, scene: import("phaser").Scene, object: ${displayObject};
      declare const edited: import("celwork").AnimationData;
      const data = await load(art), sprite = new CelSprite(${before}data);
      sprite.player.play("walk"); sprite.box("hit"); sprite.attach(object, "hand");
      new CelSprite(${before}edited).player.play("anything");
      class Hero extends CelSprite<Names> {}
      export const all: CelSprite[] = [sprite, new Hero(${before}data)];\n${wrong.join("\n")}`;
    const file = fileURLToPath(new URL("./game.ts", import.meta.url));
    const options = { strict: true, skipLibCheck: true, module: ts.ModuleKind.NodeNext, types: [] };
    const compiler = ts.createCompilerHost(options);
    compiler.readFile = (name) => (name.endsWith("hosts/game.ts") ? source : ts.sys.readFile(name));
    const faults = ts.getPreEmitDiagnostics(ts.createProgram([file], options, compiler));
    const lineOf = ({ file, start }) => source.split("\n")[file.getLineAndCharacterOfPosition(start).line];
    expect(faults.map(lineOf)).toEqual(wrong);
  });
});
