import { type Application, Converter, type Reflection, ReflectionKind, TypeScript as ts } from "typedoc";

const mapped = new WeakSet<Reflection>();

/** Whether a field comes from a type such as `Record<"x" | "y", …>`, and so has no place for a comment. */
export function isMapped(field: Reflection): boolean {
  return mapped.has(field);
}

/**
 * Has types shown as they are written. By itself TypeDoc resolves them, which turns `Given<AnimationSpec>` into pages.
 * An inherited member keeps its resolved types, since they have the type arguments of the class that shows it.
 */
export function keepWrittenTypes({ converter }: Application): void {
  converter.on(Converter.EVENT_CREATE_SIGNATURE, (context, signature, node) => {
    if (node === undefined || ts.isJSDocSignature(node) || signature.parent.flags.isInherited) {
      return;
    }
    const scope = context.withScope(signature);
    for (const parameter of signature.parameters ?? []) {
      const written = node.parameters.find(({ name }) => name.getText() === parameter.name)?.type;
      parameter.type = written ? converter.convertType(scope, written) : parameter.type;
    }
    signature.type = node.type ? converter.convertType(scope, node.type) : signature.type;
  });
  converter.on(Converter.EVENT_CREATE_DECLARATION, (context, field) => {
    if (!field.kindOf(ReflectionKind.Property)) {
      return;
    }
    const declarations = context.getSymbolFromReflection(field)?.declarations ?? [];
    const [node] = declarations.filter((one) => ts.isPropertySignature(one) || ts.isPropertyDeclaration(one));
    if (node === undefined) {
      mapped.add(field);
    } else if (
      node.type &&
      field.parent?.kindOf(ReflectionKind.ClassOrInterface) &&
      !field.flags.isInherited
    ) {
      field.type = converter.convertType(context.withScope(field), node.type);
    }
  });
}
