import { CelworkError } from "../../base/errors.js";
import { quote, suggest } from "../../base/suggest.js";
import type { Scope } from "../../model/scope.js";
import { SKELETON_LIMITS } from "../../model/skeleton-limits.js";
import { refuseAt } from "./context.js";
import { sourceOf } from "./read-display.js";
import type { Armature } from "./schema.js";

/** The regions, or the armatures, that an armature's displays of some types show. */
export function sourcesOf({ skin }: Armature, ...types: string[]): string[] {
  const displays = skin.flatMap(({ slot }) => slot.flatMap(({ display }) => display));
  return displays.flatMap((display) => (display && types.includes(display.type) ? [sourceOf(display)] : []));
}

/** The one that is called `name`, or else the first that is nested in no other. */
export function chooseArmature(armatures: ReadonlyMap<string, Armature>, name: string | undefined): Armature {
  const all = [...armatures.values()];
  const nested = new Set(all.flatMap((armature) => sourcesOf(armature, "armature")));
  const chosen =
    name === undefined ? (all.find((each) => !nested.has(each.name)) ?? all[0]) : armatures.get(name);
  if (chosen === undefined) {
    throw new CelworkError(
      "unknown-name",
      `there is no skeleton ${quote(`${name}`)}; ${suggest(`${name}`, armatures.keys())}`,
    );
  }
  return chosen;
}

/** The armatures that one shows, at any depth. */
export function nestedIn(
  root: Armature,
  armatures: ReadonlyMap<string, Armature>,
  placeOf: (armature: Armature) => Scope,
): Armature[] {
  const found = new Set<Armature>();
  const visit = (armature: Armature, path: readonly Armature[]): void => {
    for (const inner of sourcesOf(armature, "armature").flatMap((name) => armatures.get(name) ?? [])) {
      if (path.includes(inner)) {
        const names = [...path.slice(path.indexOf(inner)), inner].map(({ name }) => quote(name));
        refuseAt(placeOf(armature), `an armature shows itself: ${names.join(" > ")}`);
      }
      if (path.length > SKELETON_LIMITS.depth) {
        refuseAt(
          placeOf(armature),
          `armatures may be nested at most ${SKELETON_LIMITS.depth} deep`,
          "limit-exceeded",
        );
      }
      if (!found.has(inner)) {
        found.add(inner);
        visit(inner, [...path, inner]);
      }
    }
  };
  visit(root, [root]);
  return [...found];
}
