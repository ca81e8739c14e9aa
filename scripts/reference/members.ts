// Which of TypeDoc's reflections the reference shows.
import {
  type Comment,
  DeclarationReflection,
  makeRecursiveVisitor,
  type Reflection,
  ReflectionKind,
  type SignatureReflection,
  type SomeType,
} from "typedoc";

/** The types that are shown only because an exported one uses them. */
export const unexported = new WeakSet<Reflection>();

/** The bases that have a section of their own. The members of any other are listed as if they were its own. */
export function listedBases(model: DeclarationReflection): DeclarationReflection[] {
  return (model.extendedTypes ?? []).flatMap((type) => {
    const base = type.type === "reference" ? type.reflection : undefined;
    if (!(base instanceof DeclarationReflection)) {
      return [];
    }
    return unexported.has(base) ? listedBases(base) : base.kindOf(ReflectionKind.TypeAlias) ? [] : [base];
  });
}

/** Those that get a row in the table of a class or an interface. */
export function ownMembers(model: DeclarationReflection): DeclarationReflection[] {
  const inherited = new Set(
    listedBases(model).flatMap(({ children = [] }) => children.map(({ name }) => name)),
  );
  const members = (model.children ?? []).filter((member) => {
    if (member.kindOf(ReflectionKind.Constructor)) {
      // Where the constructor is internal, TypeDoc makes one up that takes nothing.
      return member.signatures?.some(({ parameters }) => parameters?.length) === true;
    }
    // An override with no comment of its own means what it means in the base.
    const isRepeated = member.flags.isInherited || commentOf(member) === undefined;
    return !(isRepeated && inherited.has(member.name));
  });
  const isConstructor = (member: Reflection): number => Number(member.kindOf(ReflectionKind.Constructor));
  return members.sort((a, b) => isConstructor(b) - isConstructor(a));
}

export function commentOf(model: DeclarationReflection): Comment | undefined {
  const inner = model.type?.type === "reflection" ? model.type.declaration : undefined;
  const parts = [model, ...model.getAllSignatures(), ...(inner?.signatures ?? [])];
  return parts.find(({ comment }) => comment?.hasVisibleComponent())?.comment;
}

/** Whether it is computed from other types, so that its comment tells a reader more than its definition. */
export function isComputed(model: DeclarationReflection): boolean {
  return ["conditional", "mapped"].includes(model.type?.type ?? "") || model.typeParameters !== undefined;
}

/** The types in its own definition or signatures, without those of its members. */
export function typesOf(model: DeclarationReflection | SignatureReflection): SomeType[] {
  if (model instanceof DeclarationReflection) {
    const isHidden = model.kindOf(ReflectionKind.TypeAlias) && isComputed(model);
    const own = model.type && !isHidden ? [model.type] : [];
    return [...own, ...model.getAllSignatures().flatMap(typesOf)];
  }
  return [model, ...(model.parameters ?? [])].flatMap(({ type }) => type ?? []);
}

/** The declarations of this package that the types name. */
export function namedIn(types: readonly SomeType[]): DeclarationReflection[] {
  const found = new Set<DeclarationReflection>();
  const visitor = makeRecursiveVisitor({
    reference({ reflection }) {
      if (reflection instanceof DeclarationReflection && reflection.parent?.kindOf(ReflectionKind.Module)) {
        found.add(reflection);
      }
    },
    reflection({ declaration }) {
      for (const named of namedIn([declaration, ...(declaration.children ?? [])].flatMap(typesOf))) {
        found.add(named);
      }
    },
  });
  for (const type of types) {
    type.visit(visitor);
  }
  return [...found];
}
