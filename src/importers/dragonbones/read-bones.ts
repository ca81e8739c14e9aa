import { groupBy } from "../../base/group-by.js";
import { quote } from "../../base/suggest.js";
import { UniqueNames } from "../../loader/unique-names.js";
import type { ConstraintSpec, IkConstraintSpec, PathConstraintSpec } from "../../model/constraint-spec.js";
import type { Scope } from "../../model/scope.js";
import type { BoneSpec, Inherit } from "../../model/skeleton-spec.js";
import { byName, type Context, clamp01, lookUp, refuseAt, without } from "./context.js";
import type { Armature } from "./schema.js";
import { channelsOf, transformSpecOf } from "./transforms.js";

type Bone = Armature["bone"][number];

export interface Bones {
  readonly bones: BoneSpec[];
  readonly constraints: ConstraintSpec[];
  /** For each of the file's bones, the one that takes the keys of its position. */
  readonly positioned: ReadonlyMap<string, string>;
  /** What each IK constraint is called here, by its name in the file. */
  readonly iks: ReadonlyMap<string, string>;
}

/** A constraint, which DragonBones applies when it comes to the first of its bones. */
interface Rule {
  readonly spec: IkConstraintSpec | PathConstraintSpec;
  /** The bone that it reads. */
  readonly target: string;
}

export function readBones(armature: Armature, scope: Scope, context: Context): Bones {
  const given = byName(armature.bone, scope.at("bone"));
  for (const [{ name, type, parent, alpha }, place] of scope.at("bone").each(armature.bone)) {
    if (type === "surface") {
      const reason = `${quote(name)} is a surface of DragonBones 5.6, which Celwork does not play; use a mesh with bones`;
      refuseAt(place, reason, "unsupported-format");
    }
    if (parent !== "") lookUp(given, parent, "bone", place.at("parent"));
    if (alpha !== 1) context.warn(place.at("alpha"), "a bone's alpha is not played; fade its slots");
  }
  const ruleNames = new UniqueNames([...armature.ik, ...armature.path].map(({ name }) => name));
  const iks = readIks(armature, given, ruleNames, scope);
  const rules = groupBy(
    [...iks, ...readPaths(armature, given, ruleNames, scope)],
    ({ spec }) => spec.bones[0],
  );
  const boneNames = new UniqueNames(given.keys());
  for (const name of given.keys()) boneNames.take(name);

  const bones: BoneSpec[] = [];
  const constraints: ConstraintSpec[] = [];
  const positioned = new Map<string, string>();
  for (const bone of sortBones(given, rules, scope.at("bone"))) {
    const { name, parent, length } = bone;
    const channels = channelsOf(bone.transform);
    const links = { name, parent, length: Math.max(length, 0), inherit: inheritOf(bone) };
    positioned.set(name, name);
    if (!bone.inheritTranslation && parent !== "") {
      // Its position is in clip space, so it is held to a bone that has no parent.
      const target = boneNames.take(`${name} position`);
      const others = { mixRotation: 0, mixScaleX: 0, mixScaleY: 0, mixShearY: 0 };
      bones.push({ name: target, x: channels.x, y: channels.y });
      constraints.push({ type: "transform", name: ruleNames.take(target), bones: [name], target, ...others });
      positioned.set(name, target);
    }
    bones.push({
      ...without<typeof links>({ parent: "", length: 0, inherit: "all" }, links),
      ...transformSpecOf(channels),
    });
    for (const { spec } of rules.get(name) ?? []) constraints.push(spec);
  }
  return {
    bones: bones.length > 0 ? bones : [{ name: "root" }],
    constraints,
    positioned,
    iks: new Map(iks.map(({ spec }, index) => [armature.ik[index].name, spec.name] as const).reverse()),
  };
}

function inheritOf({ parent, inheritRotation, inheritScale, inheritReflection }: Bone): Inherit {
  if (parent === "" || inheritScale) {
    return parent === "" || inheritRotation ? "all" : "noRotation";
  }
  return inheritRotation ? (inheritReflection ? "angle" : "angleNoReflection") : "position";
}

/** Each comes after its parent, and after the targets of its constraints. */
function sortBones(
  bones: ReadonlyMap<string, Bone>,
  rules: ReadonlyMap<string, Rule[]>,
  scope: Scope,
): Bone[] {
  const sorted = new Set<Bone>();
  const entered = new Set<Bone>();
  const waiting = [...bones.values()].reverse();
  for (let bone = waiting.at(-1); bone !== undefined; bone = waiting.at(-1)) {
    if (entered.has(bone)) {
      sorted.add(waiting.pop() as Bone);
      continue;
    }
    entered.add(bone);
    for (const name of [...(rules.get(bone.name) ?? []).map(({ target }) => target), bone.parent]) {
      const before = bones.get(name);
      if (before !== undefined && !sorted.has(before)) {
        if (entered.has(before)) {
          const reason = `the bones form a cycle through ${quote(bone.name)} and ${quote(name)}; mend a parent, or the target of a constraint`;
          refuseAt(scope.at([...bones.values()].indexOf(bone)), reason);
        }
        waiting.push(before);
      }
    }
  }
  return [...sorted];
}

function readIks(
  armature: Armature,
  bones: ReadonlyMap<string, Bone>,
  names: UniqueNames,
  scope: Scope,
): Rule[] {
  return [...scope.at("ik").each(armature.ik)].map(([ik, place]) => {
    const { name, parent } = lookUp(bones, ik.bone, "bone", place.at("bone"));
    const { name: target } = lookUp(bones, ik.target, "bone", place.at("target"));
    const spec: IkConstraintSpec = {
      type: "ik",
      name: names.take(ik.name || "ik"),
      bones: ik.chain > 0 && parent !== "" ? [parent, name] : [name],
      target,
      mix: clamp01(ik.weight),
      bend: ik.bendPositive ? 1 : -1,
      rigid: true,
    };
    return { spec: without({ mix: 1, bend: 1 }, spec), target };
  });
}

function readPaths(
  armature: Armature,
  bones: ReadonlyMap<string, Bone>,
  names: UniqueNames,
  scope: Scope,
): Rule[] {
  const slots = byName(armature.slot, scope.at("slot"));
  return [...scope.at("path").each(armature.path)].map(([path, place]) => {
    const slot = lookUp(slots, path.target, "slot", place.at("target"));
    if (path.bones.length === 0) refuseAt(place.at("bones"), "must not be empty");
    const spec: PathConstraintSpec = {
      type: "path",
      name: names.take(path.name || "path"),
      bones: path.bones.map((bone, index) => lookUp(bones, bone, "bone", place.at("bones", index)).name),
      slot: slot.name,
      position: path.position,
      positionMode: path.positionMode === "fixed" ? "pixels" : "fraction",
      spacing: path.spacing,
      spacingMode:
        path.spacingMode === "fixed" ? "pixels" : path.spacingMode === "percent" ? "fraction" : "length",
      rotateMode:
        path.rotateMode === "chainscale" ? "chainScale" : path.rotateMode === "chain" ? "chain" : "tangent",
      rotation: path.rotateOffset,
      mixX: clamp01(path.translateMix),
      mixY: clamp01(path.translateMix),
      mixRotation: clamp01(path.rotateMix),
    };
    return { spec, target: slot.parent };
  });
}
