import { CelworkError, throwFaults } from "../../base/errors.js";
import { listSome, quote } from "../../base/suggest.js";
import type { ImportResult } from "../../loader/importer.js";
import type { SourceFile } from "../../loader/source-file.js";
import { UniqueNames } from "../../loader/unique-names.js";
import type { Scope } from "../../model/scope.js";
import type { SkeletonSpec } from "../../model/skeleton-spec.js";
import { type ClipSpec, FORMAT_VERSION } from "../../model/spec.js";
import type { NestedSkeletonSpec } from "../../model/timeline-spec.js";
import { fieldsOf } from "../atlas/values.js";
import { defaultClipOf } from "./actions.js";
import { byName, Context } from "./context.js";
import { findRegions } from "./find-atlas.js";
import { Frames } from "./frames.js";
import { chooseArmature, nestedIn, sourcesOf } from "./nesting.js";
import { type ReadAnimation, readAnimation } from "./read-animation.js";
import { readBones } from "./read-bones.js";
import { Slots } from "./read-slots.js";
import { type Armature, dragonBonesFile } from "./schema.js";
import { keepNestedMoving } from "./still-clips.js";

const DEFAULT_FRAME_RATE = 24;

interface ReadArmature {
  readonly skeleton: SkeletonSpec;
  readonly animations: ReadonlyMap<string, ReadAnimation>;
}

/** One armature of DragonBones JSON, with those that it nests and its texture atlas. */
export async function readDragonBones(file: SourceFile): Promise<ImportResult> {
  const { scope } = file;
  checkVersion(fieldsOf(file.json));
  const data = scope.parse(dragonBonesFile, file.json);
  throwFaults(scope.faults);
  if (data.isGlobal) {
    scope
      .at("isGlobal")
      .warn("transforms are read as relative to their parents, as the DragonBones runtime does");
  }
  const armatures = byName(data.armature, scope.at("armature"));
  const placeOf = (armature: Armature): Scope => scope.at("armature", data.armature.indexOf(armature));
  const root = chooseArmature(armatures, file.options.skeleton);
  const inner = nestedIn(root, armatures, placeOf);
  if (file.options.skeleton === undefined) {
    warnOfOthers([...armatures.values()], root, inner, scope);
  }
  const wanted = new Set([root, ...inner].flatMap((armature) => sourcesOf(armature, "image", "mesh")));
  const regions = await findRegions(file, data, wanted);
  const context = new Context(armatures, regions, data.frameRate || DEFAULT_FRAME_RATE);

  const { skeleton, animations } = readArmature(root, placeOf(root), context);
  const nested = new Map(
    inner.map((each) => [each.name, asNested(readArmature(each, placeOf(each), context), context)]),
  );
  const first = animations.has("default") ? undefined : defaultClipOf(root, context);
  const clips = [...animations].map(
    ([name, animation], index): ClipSpec => ({
      name,
      aliases: name === first && index > 0 ? ["default"] : undefined,
      ...linkOf(animation, animations),
      timeline: animation.timeline,
      layers: [],
    }),
  );
  if (clips.length === 0) clips.push({ name: "setup", timeline: { duration: 0 }, layers: [] });
  const spec = {
    celwork: FORMAT_VERSION,
    images: Object.fromEntries(regions.images.specs),
    sprites: Object.fromEntries(regions.sprites),
    skeleton,
    nested: nested.size > 0 ? Object.fromEntries(nested) : undefined,
    clips: clips.map((clip) => keepNestedMoving(clip, skeleton, nested)),
  };
  return { format: "dragonbones", spec, bitmaps: regions.images.bitmaps };
}

function warnOfOthers(
  all: readonly Armature[],
  root: Armature,
  inner: readonly Armature[],
  scope: Scope,
): void {
  const others = all.filter((each) => each !== root && !inner.includes(each)).map(({ name }) => quote(name));
  if (others.length > 0) {
    const mend = 'pick one with --skeleton (in a program, the option "skeleton")';
    scope.warn(`the armature ${quote(root.name)} was opened, without ${listSome(others)}; ${mend}`);
  }
}

/** What is new in 5.6 is named where it is found, so a file that has none of it is read too. */
function checkVersion({ version, compatibleVersion }: Record<string, unknown>): void {
  const versions = [version, compatibleVersion].map((each) =>
    typeof each === "object" ? "" : String(each ?? ""),
  );
  if (!versions.some((each) => /^(4\.5|5\.[056])(\.\d+)*$|^5$/.test(each))) {
    const what = versions[0] === "" ? "no version" : `the version ${quote(versions[0])}`;
    const reason = `this DragonBones data has ${what}, and Celwork reads 4.5 to 5.5; export it from DragonBones Pro as JSON with the data version 5.5`;
    throw new CelworkError("unsupported-format", reason);
  }
}

function readArmature(armature: Armature, scope: Scope, context: Context): ReadArmature {
  const bones = readBones(armature, scope, context);
  const slots = new Slots(armature, scope, context);
  const names = new UniqueNames(context.clipsOf(armature));
  const animations = new Map<string, ReadAnimation>();
  for (const [animation, place] of scope.at("animation").each(armature.animation)) {
    const name = names.take(animation.name || "default");
    if (name !== (animation.name || "default")) {
      place.warn(`the name ${quote(animation.name)} is used twice, so this clip is ${quote(name)}`);
    }
    const frames = new Frames(animation, armature.frameRate || context.frameRate, context);
    animations.set(name, readAnimation(animation, place, bones, slots, frames));
  }
  const constraints = bones.constraints.length > 0 ? bones.constraints : undefined;
  return { skeleton: { bones: bones.bones, slots: slots.list, skins: slots.skins, constraints }, animations };
}

/** An order to play another clip ends this one there. */
function linkOf(
  { next, timeline }: ReadAnimation,
  all: ReadArmature["animations"],
): Pick<ClipSpec, "next" | "duration"> {
  if (next === undefined) {
    return {};
  }
  if (next.at === 0 || !all.has(next.value)) {
    const why = all.has(next.value) ? "it is on the first frame" : "there is no such animation";
    next.place.warn(`the action that plays ${quote(next.value)} is left out, since ${why}`);
    return {};
  }
  return {
    next: next.value,
    duration: next.at === timeline.duration && timeline.repeat === 1 ? undefined : next.at,
  };
}

function asNested({ skeleton, animations }: ReadArmature, context: Context): NestedSkeletonSpec {
  for (const { next } of animations.values()) {
    if (next) context.warn(next.place, "a nested armature does not go on to another animation by itself");
  }
  return {
    ...skeleton,
    clips: Object.fromEntries([...animations].map(([name, { timeline }]) => [name, timeline])),
  };
}
