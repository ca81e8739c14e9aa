import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { compile } from "celwork/node";
import ts from "typescript";
import { expect, test } from "vitest";
import { PAGES, ROOT } from "./pages.js";

/** What the samples take from the reader's own program. */
const SURROUNDINGS = {
  "docs/baking.md": { stage: 'import("celwork").Stage', hero: 'import("celwork").Player' },
  "docs/guide.md": { canvas: "HTMLCanvasElement" },
  "docs/hosts.md": { app: 'import("pixi.js").Application', scene: 'import("phaser").Scene' },
  "docs/playing.md": {
    canvas: "HTMLCanvasElement",
    sounds: "{ play(name: string): void }",
    archer: 'import("celwork").Player',
    bow: 'import("celwork").Player',
  },
  "docs/rigs.md": {
    scene: 'import("three").Scene',
    camera: 'import("three").Camera',
    renderer: 'import("three").WebGLRenderer',
    sword: 'import("three").Object3D',
    time: "number",
  },
  "docs/skeletons.md": { canvas: "HTMLCanvasElement" },
  "docs/state-machines.md": { fox: 'import("celwork").Player' },
  "docs/reference/add-ins.md": { host: 'import("celwork/addin").AddinHost' },
  "docs/reference/browser.md": { DracoDecoderModule: "() => Promise<object>" },
  "docs/reference/editing.md": { imageData: "ImageData" },
  "docs/reference/formats.md": { platform: 'import("celwork/formats").Platform', bytes: "Uint8Array" },
  "docs/reference/hosts.md": { app: 'import("pixi.js").Application', scene: 'import("phaser").Scene' },
  "docs/reference/motion.md": { hero: 'import("celwork").Player' },
  "docs/reference/skeletons.md": {
    fox: 'import("celwork").Player',
    armoury: 'import("celwork").AnimationData',
    imageData: "ImageData",
  },
  "docs/reference/state-machines.md": { player: 'import("celwork").Player' },
  "docs/reference/three.md": {
    scene: 'import("three").Scene',
    camera: 'import("three").Camera',
    raycaster: 'import("three").Raycaster',
    renderer: 'import("three").WebGLRenderer',
    model: 'import("three").Object3D',
    driver: 'import("celwork/three").ModelDriver',
    army: 'import("celwork/three").CrowdMesh',
  },
};

/** These pages import the art of `celwork init`, and must use its names. Any other compiled art takes every name. */
const WITH_STARTER_ART = [
  "docs/guide.md",
  "docs/hosts.md",
  "docs/playing.md",
  "docs/state-machines.md",
  "docs/reference/pipeline.md",
];
const STARTER_ART = path.join(ROOT, "out/docs-art");

function withArt(page, code) {
  return code.replace(/^import (\w+) from "\.\/art\/(.*)\.js";/gm, (_, name, file) =>
    WITH_STARTER_ART.includes(page) && existsSync(path.join(STARTER_ART, `${file}.js`))
      ? `import ${name} from "../../out/docs-art/${file}.js";`
      : `const ${name} = {} as import("celwork/runtime").Art;`,
  );
}

/** As constants, imports can be repeated and shadowed by a later sample. */
const withImportsAsConstants = (code) =>
  code
    .replace(/^import type .*/gm, "")
    .replace(/^import (\{.*\}) from (".*");/gm, "const $1 = await import($2);")
    .replace(/^import (\w+) from (".*");/gm, "const { default: $1 } = await import($2);");

/** A block cannot export, and TypeScript reads no type from a comment. */
const withExportsAsConstants = (code) =>
  code
    .replace(/^\/\*\* @type \{(.*)\} \*\/\nexport default/gm, "const exported: $1 =")
    .replace(/^export default/gm, "const exported =");

/** A constant is no type, so each class and type that a page imports is also imported at its top. */
function typeImportsOf(code) {
  const imports = [...code.matchAll(/^import (?:type )?\{(.*)\} from (".*");/gm)];
  const named = imports.flatMap(([, names, from]) =>
    (names.match(/\b[A-Z]\w*/g) ?? []).map((name) => [name, from]),
  );
  return [...new Map(named)].map(([name, from]) => `import type { ${name} } from ${from};`);
}

/** A page is read from the top, so each sample lies within the scope of those before it. */
function programOf(page, text) {
  const samples = [...text.matchAll(/^```(?:ts|js)\n(.*?)^```/gms)]
    .map(([, code]) => code)
    // The test of an add-in imports a file that only the reader has.
    .filter((code) => !code.includes('from "./index.js"'));
  const given = Object.entries(SURROUNDINGS[page] ?? {});
  return [
    "export {};",
    ...typeImportsOf(samples.join("")),
    ...given.map(([name, type]) => `declare const ${name}: ${type};`),
    ...samples.map((code) => `{\n${withExportsAsConstants(withImportsAsConstants(withArt(page, code)))}`),
    "}".repeat(samples.length),
  ].join("\n");
}

function faultsOf(pages) {
  // Beside the example add-ins, which one sample imports.
  const fileOf = (page) => path.join(ROOT, "examples/addins", `${page.replaceAll("/", "-")}.ts`);
  const programs = new Map(pages.map(([page, text]) => [fileOf(page), programOf(page, text)]));
  const options = {
    strict: true,
    allowJs: true,
    noEmit: true,
    skipLibCheck: true,
    module: ts.ModuleKind.NodeNext,
    target: ts.ScriptTarget.ES2022,
    types: ["node", "vite/client"],
  };
  const host = ts.createCompilerHost(options);
  host.readFile = (file) => programs.get(path.normalize(file)) ?? ts.sys.readFile(file);
  const program = ts.createProgram([...programs.keys()], options, host);
  return [...programs.keys()].flatMap((name) => {
    const file = program.getSourceFile(name);
    const faults = [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)];
    return faults.map(({ start, messageText }) => {
      const line = file.text.split("\n")[file.getLineAndCharacterOfPosition(start).line];
      return `${path.basename(name, ".ts")}: ${line}: ${ts.flattenDiagnosticMessageText(messageText, " ")}`;
    });
  });
}

test("the manual's code samples compile under strict, against the published types", async () => {
  await compile(path.join(ROOT, "templates/common/art"), STARTER_ART, { force: true });
  const pages = PAGES.map((page) => [page, readFileSync(path.join(ROOT, page), "utf8")]);
  const wrong = ["wrong.md", '```ts\nimport { Stage } from "celwork";\nnew Stage({ wide: 1 });\n```'];
  expect(faultsOf([...pages, wrong])).toEqual([expect.stringMatching(/^wrong\.md: new Stage/)]);
});
