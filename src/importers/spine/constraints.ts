import { LIMITS } from "../../base/limits.js";
import { quote } from "../../base/suggest.js";
import { UniqueNames } from "../../loader/unique-names.js";
import type { ConstraintSpec } from "../../model/constraint-spec.js";
import { SKELETON_LIMITS } from "../../model/skeleton-limits.js";
import { readPlace, unless } from "./bones.js";
import type { Entry } from "./entry.js";
import type { Constraint, Constraints, ConstraintType, Parts } from "./setup.js";

export const CONSTRAINT_TYPES = ["ik", "transform", "path", "physics"] as const;
export const PHYSICS_FIELDS = ["inertia", "strength", "damping", "mass", "wind", "gravity", "mix"] as const;
/** In the order of their curves. A path constraint has the first three. */
export const MIXES = ["mixRotation", "mixX", "mixY", "mixScaleX", "mixScaleY", "mixShearY"] as const;
/** What 4.3 calls the properties that those mix. */
const PROPERTIES = ["rotate", "x", "y", "scaleX", "scaleY", "shearY"];

const TYPES = {
  ik: "ik",
  transform: "transform",
  path: "path",
  physics: "physics",
  slider: "slider",
} as const;
const SPACING_MODES = {
  length: undefined,
  fixed: "pixels",
  percent: "fraction",
  proportional: "proportional",
} as const;

const READERS = { ik: readIk, transform: readTransform, path: readPath, physics: readPhysics };

/** The list is in the order in which they apply. */
export function readConstraints(top: Entry, parts: Parts): { list: ConstraintSpec[]; byType: Constraints } {
  const given = [
    ...top
      .list("constraints", SKELETON_LIMITS.constraints)
      .map((entry) => ({ entry, type: entry.choice("type", TYPES) })),
    ...CONSTRAINT_TYPES.flatMap((type) =>
      top.list(type, SKELETON_LIMITS.constraints).map((entry) => ({ entry, type })),
    ),
  ];
  const ordered = given.map((each) => ({ ...each, order: each.entry.number("order", 0) }));
  const names = new UniqueNames(given.map(({ entry }) => entry.text("name")));
  const byType: Constraints = { ik: new Map(), transform: new Map(), path: new Map(), physics: new Map() };
  const list: ConstraintSpec[] = [];
  for (const { entry, type } of ordered.sort((a, b) => a.order - b.order)) {
    if (type === "slider") {
      entry.scope.warn(
        `Celwork does not play sliders, so ${quote(entry.text("name"))} has no effect; key its bones instead`,
      );
      entry.ignore(...entry.keys);
      continue;
    }
    const name = entry.newName(`${type} constraint`, byType[type]);
    const constraint = { entry, ...READERS[type](entry, names.take(name), parts) };
    byType[type].set(name, constraint);
    list.push(constraint.spec);
  }
  return { list, byType };
}

/** The mixes of a constraint or of its key, in the order of `MIXES`. Each y that is left out equals its x. */
export function readMixes(entry: Entry, type: ConstraintType, version: number): number[] {
  const mix = (key: string, fallback = 1): number => entry.number(key, fallback);
  const isOld = version < 4;
  const x = mix(isOld ? "translateMix" : "mixX");
  const placing = [mix(isOld ? "rotateMix" : "mixRotate"), x, mix("mixY", x)];
  if (type === "path") {
    return placing;
  }
  const scaleX = mix(isOld ? "scaleMix" : "mixScaleX");
  return [...placing, scaleX, mix("mixScaleY", scaleX), mix(isOld ? "shearMix" : "mixShearY")];
}

/** Spine's positive bend is anticlockwise. */
export function readBend(entry: Entry): number {
  return entry.flag("bendPositive", true) ? -1 : 1;
}

type Read = Omit<Constraint, "entry">;

function bonesOf(entry: Entry, parts: Parts): string[] {
  const bones = entry.references("bones", "bone", parts.bones);
  return bones.length > 0 ? bones : entry.fail("must name at least one bone", "bones");
}

function mixFields(mixes: readonly number[]): Partial<Record<(typeof MIXES)[number], number>> {
  return Object.fromEntries(mixes.map((mix, index) => [MIXES[index], unless(1, mix)]));
}

function readIk(entry: Entry, name: string, parts: Parts): Read {
  const bones = bonesOf(entry, parts);
  if (bones.length > 2 || (bones.length === 2 && parts.bones.get(bones[1])?.parent !== bones[0])) {
    entry.fail("must be one bone, or a bone and its child", "bones");
  }
  const spec: ConstraintSpec = {
    type: "ik",
    name,
    bones,
    target: entry.reference("target", "bone", parts.bones),
    mix: unless(1, entry.number("mix", 1)),
    bend: unless(1, readBend(entry)),
    softness: unless(0, entry.within("softness", 0, LIMITS.magnitude, 0)),
    stretch: entry.flag("stretch") || undefined,
    compress: entry.flag("compress") || undefined,
    uniform: entry.flag("uniform") || undefined,
  };
  return { spec };
}

function readTransform(entry: Entry, name: string, parts: Parts): Read {
  const unmapped = parts.version < 4.3 ? [] : unmappedMixes(entry);
  const mixes = readMixes(entry, "transform", parts.version);
  const local = entry.flag(entry.either("local", "localTarget"));
  if (parts.version >= 4.3 && entry.flag("localSource") !== local) {
    const space = local ? "local" : "world";
    entry.scope.warn(
      `Celwork does not map between local and world values, so ${space} ones are used on both sides`,
    );
  }
  const spec: ConstraintSpec = {
    type: "transform",
    name,
    bones: bonesOf(entry, parts),
    target: entry.reference(entry.either("target", "source"), "bone", parts.bones),
    ...readPlace(entry),
    scaleX: unless(0, entry.number("scaleX", 0)),
    scaleY: unless(0, entry.number("scaleY", 0)),
    shearY: unless(0, -entry.number("shearY", 0)),
    ...mixFields(mixes.map((mix, index) => (unmapped.includes(MIXES[index]) ? 0 : mix))),
    local: local || undefined,
    relative: entry.flag(entry.either("relative", "additive")) || undefined,
  };
  return { spec, unmapped };
}

/** 4.3 lists which property drives which. Only one that drives its own kind, one to one, is played. */
function unmappedMixes(entry: Entry): string[] {
  const properties = entry.object("properties");
  const mapped = PROPERTIES.filter((property) => {
    const from = properties.object(property);
    const [offset, targets] = [from.number("offset", 0), from.object("to")];
    const straight = targets.keys.filter((target) => {
      const to = targets.object(target);
      // It matters only with "clamp", which gets a warning of its own.
      to.ignore("max");
      const [shift, scale] = [to.number("offset", 0) - offset, to.number("scale", 1)];
      const isStraight = target === property && shift === 0 && scale === 1;
      if (!isStraight) {
        to.scope.warn(
          `Celwork does not play remapped properties, so ${property} does not drive ${quote(target)}`,
        );
      }
      return isStraight;
    });
    return straight.length > 0;
  });
  return MIXES.filter((_, index) => !mapped.includes(PROPERTIES[index]));
}

function readPath(entry: Entry, name: string, parts: Parts): Read {
  const spec: ConstraintSpec = {
    type: "path",
    name,
    bones: bonesOf(entry, parts),
    slot: entry.reference(entry.either("target", "slot"), "slot", parts.slots),
    position: unless(0, entry.number("position", 0)),
    positionMode: entry.choice("positionMode", { percent: undefined, fixed: "pixels" } as const),
    spacing: unless(0, entry.number("spacing", 0)),
    spacingMode: entry.choice("spacingMode", SPACING_MODES),
    rotateMode: entry.choice("rotateMode", {
      tangent: undefined,
      chain: "chain",
      chainScale: "chainScale",
    } as const),
    rotation: unless(0, -entry.number("rotation", 0)),
    ...mixFields(readMixes(entry, "path", parts.version)),
  };
  return { spec };
}

function readPhysics(entry: Entry, name: string, parts: Parts): Read {
  const given = (
    key: string,
    least = -LIMITS.magnitude,
    most: number = LIMITS.magnitude,
  ): number | undefined => (entry.has(key) ? entry.within(key, least, most) : undefined);
  const spec: ConstraintSpec = {
    type: "physics",
    name,
    bone: entry.reference("bone", "bone", parts.bones),
    ...Object.fromEntries(
      ["x", "y", "scaleX", "shearX", "inertia", "strength", "wind", "gravity", "mix"].map((key) => [
        key,
        given(key),
      ]),
    ),
    rotation: given("rotate"),
    damping: given("damping", 0, 1),
    mass: given("mass", 0),
    limit: given("limit", 0),
    rate: given("fps", 1, 1000),
  };
  return { spec, globals: PHYSICS_FIELDS.filter((field) => entry.flag(`${field}Global`)) };
}
