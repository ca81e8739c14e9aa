// Members that are private or @internal get short names in the published code, which no minifier of a user's can give them.
import ts from "typescript";

/** Starts every short name, so that a subclass which avoids it cannot replace one of these members by accident. */
const PREFIX = "$";
const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/**
 * The short name for each name that means a hidden member wherever the source uses it as a property.
 * Renaming goes by spelling, so a name stays if it is also public, a key of plain data, a string, or in a library's types.
 */
export function shortNames(program: ts.Program): Record<string, string> {
  const checker = program.getTypeChecker();
  const uses = new Map<string, number>();
  const kept = new Set<string>();
  const note = (name: string, isHidden: boolean): void => {
    if (isHidden) {
      uses.set(name, (uses.get(name) ?? 0) + 1);
    } else {
      kept.add(name);
    }
  };
  const visit = (node: ts.Node): void => {
    if (ts.isStringLiteralLike(node)) {
      kept.add(node.text);
    } else if (ts.isPropertyAccessExpression(node)) {
      note(node.name.text, isHiddenSymbol(checker.getSymbolAtLocation(node.name)));
    } else if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent)) {
      const name = (node.propertyName ?? node.name).getText();
      note(name, isHiddenSymbol(checker.getTypeAtLocation(node.parent).getProperty(name)));
    } else if (isMember(node) && node.name !== undefined && ts.isIdentifier(node.name)) {
      note(node.name.text, isHiddenMember(node) && !isOpenToHost(node, checker));
    }
    ts.forEachChild(node, visit);
  };
  const visitLibrary = (node: ts.Node): void => {
    if (isMember(node) && node.name !== undefined && ts.isIdentifier(node.name)) {
      kept.add(node.name.text);
    }
    ts.forEachChild(node, visitLibrary);
  };
  for (const file of program.getSourceFiles()) {
    ts.forEachChild(file, file.isDeclarationFile ? visitLibrary : visit);
  }
  const hidden = [...uses].filter(([name]) => !kept.has(name) && !name.startsWith("#"));
  const commonestFirst = hidden.sort(([, a], [, b]) => b - a);
  return Object.fromEntries(commonestFirst.map(([name], rank) => [name, PREFIX + inLetters(rank)]));
}

function isMember(node: ts.Node): node is ts.NamedDeclaration {
  return (
    ts.isClassElement(node) ||
    ts.isTypeElement(node) ||
    ts.isObjectLiteralElement(node) ||
    (ts.isParameter(node) && ts.isParameterPropertyDeclaration(node, node.parent))
  );
}

function isHiddenSymbol(symbol: ts.Symbol | undefined): boolean {
  const declarations = symbol?.declarations ?? [];
  return declarations.length > 0 && declarations.every(isHiddenMember);
}

function isPrivate(member: ts.Declaration): boolean {
  return (ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Private) !== 0;
}

/** A host calls members of its subclasses that its types do not list, such as an element's `connectedCallback`. */
function isOpenToHost(member: ts.Declaration, checker: ts.TypeChecker): boolean {
  if (isPrivate(member) || !ts.isClassLike(member.parent)) {
    return false;
  }
  const siblings = checker.getTypeAtLocation(member.parent).getProperties();
  return siblings.some(({ valueDeclaration }) => valueDeclaration?.getSourceFile().isDeclarationFile);
}

function isHiddenMember(member: ts.Declaration): boolean {
  const isInternal = ts.getJSDocTags(member).some(({ tagName }) => tagName.text === "internal");
  return isMember(member) && (isPrivate(member) || isInternal);
}

function inLetters(number: number): string {
  const rest = Math.floor(number / LETTERS.length);
  return (rest > 0 ? inLetters(rest - 1) : "") + LETTERS[number % LETTERS.length];
}
