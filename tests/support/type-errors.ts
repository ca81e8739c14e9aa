import path from "node:path";
import ts from "typescript";
import { expect } from "vitest";

/** Checks a program as if it were in `file`. Exactly its lines that end in "// wrong" must have type errors. */
export function expectWrongLines(file, text) {
  const name = path.normalize(file);
  const options = {
    strict: true,
    skipLibCheck: true,
    module: ts.ModuleKind.NodeNext,
    target: ts.ScriptTarget.ES2022,
    types: [],
  };
  const host = ts.createCompilerHost(options);
  host.readFile = (each) => (path.normalize(each) === name ? text : ts.sys.readFile(each));
  const program = ts.createProgram([name], options, host);
  const source = program.getSourceFile(name);
  const lines = text.split("\n");
  const refused = program
    .getSemanticDiagnostics(source)
    .map(({ start }) => lines[source.getLineAndCharacterOfPosition(start).line]);
  expect([...new Set(refused)]).toEqual(lines.filter((line) => line.endsWith("// wrong")));
}
