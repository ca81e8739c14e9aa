import ts from "typescript";

/**
 * Tells bundlers that a module's constants may be dropped where they are unused. Nothing of ours happens on import,
 * but a bundler cannot see that of a call, and would keep every schema in a file of which an app uses one function.
 */
export function markConstantsPure(code: string): string {
  const file = ts.createSourceFile("module.js", code, ts.ScriptTarget.Latest);
  const constants = file.statements
    .filter(ts.isVariableStatement)
    .flatMap(({ declarationList }) => declarationList.declarations);
  // From the end, so that the positions of the others hold.
  return constants.reduceRight((marked, { initializer }) => {
    if (initializer === undefined || !runsCode(initializer)) {
      return marked;
    }
    const pure = `/* @__PURE__ */ (() => (${initializer.getText(file)}))()`;
    return marked.slice(0, initializer.getStart(file)) + pure + marked.slice(initializer.end);
  }, code);
}

function runsCode(node: ts.Node): boolean {
  if (ts.isFunctionLike(node)) {
    return false;
  }
  const mayRunCode =
    ts.isCallOrNewExpression(node) || ts.isSpreadAssignment(node) || ts.isSpreadElement(node);
  return mayRunCode || ts.forEachChild(node, runsCode) === true;
}
