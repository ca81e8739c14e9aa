import { CelworkError, grouped } from "../base/errors.js";
import { SKELETON_LIMITS } from "./skeleton-limits.js";
import type { AttachmentSpec, SkeletonSpec } from "./skeleton-spec.js";
import type { AnimationSpec } from "./spec.js";

export interface PlacedAttachment {
  readonly slot: string;
  readonly name: string;
  readonly spec: AttachmentSpec;
}

/** Those of every skin. */
export function attachmentsOf({ skins = [] }: SkeletonSpec): PlacedAttachment[] {
  return skins.flatMap(({ attachments = {} }) =>
    Object.entries(attachments).flatMap(([slot, named]) =>
      Object.entries(named).map(([name, spec]) => ({ slot, name, spec })),
    ),
  );
}

/** The names that `ownNames` gives for the skeleton of some data, and as "slot/name" for each one that a slot can show. */
export function namesThroughNested(
  { skeleton, nested = {} }: AnimationSpec,
  ownNames: (skeleton: SkeletonSpec) => readonly string[],
): string[] {
  const known = new Map<SkeletonSpec, Set<string>>();
  let spare: number = SKELETON_LIMITS.nestedNames;
  function namesIn(holder: SkeletonSpec): Set<string> {
    const names = new Set(ownNames(holder));
    for (const { slot, spec } of attachmentsOf(holder)) {
      const inner = spec.type === "skeleton" ? nested[spec.skeleton] : undefined;
      for (const name of inner ? (known.get(inner) ?? namesIn(inner)) : []) {
        if (--spare < 0) {
          const reason = `the nested skeletons have more than the limit of ${grouped(SKELETON_LIMITS.nestedNames)} sockets or boxes`;
          throw new CelworkError("limit-exceeded", reason);
        }
        names.add(`${slot}/${name}`);
      }
    }
    known.set(holder, names);
    return names;
  }
  return skeleton ? [...namesIn(skeleton)] : [];
}
