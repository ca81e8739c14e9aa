import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { expect, test } from "vitest";

const inPackage = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

const NEEDS_DOM = /^\.\/(web|runtime|element|react|preact|vue|pixi|phaser|three)$/;

function declarationsOf(isWanted) {
  const { exports } = JSON.parse(readFileSync(inPackage("package.json"), "utf8"));
  return Object.entries(exports)
    .filter(([name]) => isWanted(name))
    .map(([, target]) => target.types ?? target)
    .filter((path) => !path.endsWith(".json"))
    .map((path) => inPackage(path.replace(/\.js$/, ".d.ts")));
}

test.each([
  ["a page", ["lib.es2022.d.ts", "lib.dom.d.ts"]],
  ["Node, without the DOM's types", ["lib.es2022.d.ts"]],
])("the published types compile under strict for %s, with their inner members stripped", (_, lib) => {
  const entries = declarationsOf((name) => lib.includes("lib.dom.d.ts") || !NEEDS_DOM.test(name));
  const options = {
    strict: true,
    noEmit: true,
    module: ts.ModuleKind.NodeNext,
    target: ts.ScriptTarget.ES2022,
    types: ["node"],
    lib,
  };
  const program = ts.createProgram(entries, options);
  const ours = program.getSourceFiles().filter(({ fileName }) => !fileName.includes("node_modules"));
  const faults = ours.flatMap((file) => program.getSemanticDiagnostics(file));
  expect(ours.length).toBeGreaterThan(entries.length);
  expect(
    faults.map(
      ({ file, messageText }) => `${file?.fileName}: ${ts.flattenDiagnosticMessageText(messageText, " ")}`,
    ),
  ).toEqual([]);
});

test("the core's published types reach no package, and none of the checked data's inner types", () => {
  const entries = ["dist/index.d.ts", "dist/render/software/index.d.ts"].map(inPackage);
  const program = ts.createProgram(entries, { module: ts.ModuleKind.NodeNext, noLib: true, types: [] });
  const reached = program.getSourceFiles().map(({ fileName }) => fileName.slice(inPackage("").length));
  expect(reached).toContain("dist/model/spec.d.ts");
  expect(reached.filter((name) => !name.startsWith("dist/") || /schema|bitmap|resolve-/.test(name))).toEqual(
    [],
  );
});

test("each export has JSDoc", () => {
  const entries = declarationsOf(() => true);
  const program = ts.createProgram(entries, { module: ts.ModuleKind.NodeNext, noLib: true, types: [] });
  const checker = program.getTypeChecker();
  const exported = entries
    .flatMap((entry) => checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry))))
    .map((symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol));
  const bare = exported.filter((symbol) => symbol.getDocumentationComment(checker).length === 0);
  expect(exported.length).toBeGreaterThan(100);
  expect(bare.map(({ name }) => name)).toEqual([]);
});
