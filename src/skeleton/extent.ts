// How far a skeleton can reach in any mix of its clips, worked out from the keys alone. It errs far on the large side.
import type { ConstraintSpec } from "../model/constraint-spec.js";
import type { AttachmentSpec, NestedAttachmentSpec } from "../model/skeleton-spec.js";
import type { KeySpec, TimelineSpec } from "../model/timeline-spec.js";
import type { AttachmentTable } from "./tables/attachment-table.js";
import { CONSTRAINT_VALUES } from "./tables/pose-layout.js";
import type { SkeletonTable } from "./tables/skeleton-table.js";

export interface Extent {
  /** Pixels from the origin to anything that it shows. */
  readonly radius: number;
  /** The most by which a bone magnifies. */
  readonly scale: number;
}

const greatest = (numbers: readonly number[], least = 0): number =>
  numbers.reduce((most, each) => Math.max(most, each), least);

/** The lowest and the highest progress of a key's curve lie within those of its handles. */
function progressOf({ ease }: KeySpec<unknown>): number[] {
  return Array.isArray(ease) ? [0, ease[1], ease[3]] : [0];
}

/** Values that those of some keys lie among. */
function valuesOf(tracks: readonly (readonly KeySpec[] | undefined)[]): number[] {
  return tracks.flatMap((keys = []) =>
    keys.flatMap((key, at) =>
      progressOf(key).map((share) => key.value + ((keys[at + 1] ?? key).value - key.value) * share),
    ),
  );
}

/** `extentOfNested` gives that of a nested skeleton. Additive layers and borrowed pictures are not counted. */
export function extentOf(
  table: SkeletonTable,
  timelines: readonly TimelineSpec[],
  extentOfNested: (spec: NestedAttachmentSpec) => Extent,
): Extent {
  const { index } = table;
  const keysOf = (part: "bones" | "constraints", name: string, field: string): number[] =>
    valuesOf(timelines.map((timeline) => Reflect.get(timeline[part]?.[name] ?? {}, field)));
  const shifts = index.bones.map(({ name, x = 0, y = 0 }) => {
    const most = (own: number, field: string): number =>
      greatest(
        keysOf("bones", name, field).map((value) => Math.abs(own + value)),
        Math.abs(own),
      );
    return Math.hypot(most(x, "x"), most(y, "y"));
  });
  const factors = index.bones.map(({ name, scaleX = 1, scaleY = 1, shearX, shearY }) => {
    const most = (own: number, field: string): number =>
      Math.abs(own) * greatest(keysOf("bones", name, field).map(Math.abs), 1);
    const shear = (own: number | undefined, field: string): number =>
      Math.abs(own ?? 0) + greatest(keysOf("bones", name, field).map(Math.abs));
    const skew = Math.sin((Math.min(shear(shearX, "shearX") + shear(shearY, "shearY"), 90) * Math.PI) / 180);
    return Math.max(most(scaleX, "scaleX"), most(scaleY, "scaleY")) * Math.sqrt(1 + skew);
  });
  const deforms = new Map<AttachmentSpec | undefined, number>();
  for (const { skin, slot, name, deform = [] } of timelines.flatMap(({ attachments = [] }) => attachments)) {
    const spec = index.attachment(skin, slot, name);
    const overshoot = greatest(
      deform.flatMap(progressOf).map((share) => Math.abs(share) + Math.abs(1 - share)),
      1,
    );
    const most = greatest(deform.map(({ value }) => greatest(value.map(Math.abs))));
    deforms.set(spec, Math.max(deforms.get(spec) ?? 0, Math.SQRT2 * most * overshoot));
  }

  // For each bone, how far its origin gets, and how much it magnifies. Constraints only ever raise them.
  const radii = index.bones.map(() => 0);
  const scales = index.bones.map(() => 0);
  const passDown = (): void =>
    index.parents.forEach((parent, bone) => {
      radii[bone] = Math.max(radii[bone], (radii[parent] ?? 0) + (scales[parent] ?? 1) * shifts[bone]);
      scales[bone] = Math.max(scales[bone], Math.max(scales[parent] ?? 1, 1) * factors[bone]);
    });
  const radiusOf = (slot: number, spec: AttachmentSpec): number => {
    const deform = Math.max(deforms.get(spec) ?? 0, deforms.get(index.sourceOf(spec, slot)) ?? 0);
    const ofVertex = (vertex: readonly number[]): number => {
      let sum = 0;
      for (let at = 0; at < vertex.length; at += 4) {
        sum +=
          Math.abs(vertex[at + 3]) *
          (radii[vertex[at]] + scales[vertex[at]] * (Math.hypot(vertex[at + 1], vertex[at + 2]) + deform));
      }
      return sum;
    };
    const bone = index.boneOfSlot(slot);
    const own = reachInBone(
      table.attachments.get(spec) as AttachmentTable,
      spec.type === "skeleton" ? extentOfNested(spec).radius : 0,
    );
    return greatest(index.influencesOf(spec, slot).map(ofVertex), radii[bone] + scales[bone] * own);
  };
  const attachments = [...index.attachments()];

  passDown();
  for (const spec of index.constraints) {
    const most = (field: string): number =>
      greatest(
        keysOf("constraints", spec.name, field).map(Math.abs),
        Math.abs(Reflect.get(spec, field) ?? CONSTRAINT_VALUES[spec.type][field] ?? 0),
      );
    const stretches = timelines.some(({ constraints }) => constraints?.[spec.name]?.stretch);
    const path = attachments.filter(
      ({ slot }) => spec.type === "path" && index.slots[slot].name === spec.slot,
    );
    const pathRadius = greatest(path.map(({ slot, spec: each }) => radiusOf(slot, each)));
    widen(spec, table, { radii, scales, most, stretches, pathRadius });
    passDown();
  }
  const inner = attachments.map(({ spec }) =>
    spec.type === "skeleton"
      ? extentOfNested(spec).scale *
        Math.SQRT2 *
        Math.max(Math.abs(spec.scaleX ?? 1), Math.abs(spec.scaleY ?? 1))
      : 1,
  );
  return {
    radius: greatest(
      attachments.map(({ slot, spec }) => radiusOf(slot, spec)),
      greatest(radii),
    ),
    scale: greatest(scales, 1) * greatest(inner, 1),
  };
}

/** From its slot's bone to the furthest corner of a picture, or around a nested skeleton of that radius. */
export function reachInBone(
  { matrix: { a, b, c, d, e, f }, regions, mesh }: AttachmentTable,
  radius = 0,
): number {
  const { width, height } = (mesh === undefined && regions[0]) || { width: 0, height: 0 };
  const [x, y] = [e + (a * width + c * height) / 2, f + (b * width + d * height) / 2];
  return (
    Math.hypot(x, y) +
    (Math.hypot(a, b) * width + Math.hypot(c, d) * height) / 2 +
    Math.hypot(a, b, c, d) * radius
  );
}

interface Bounds {
  readonly radii: number[];
  readonly scales: number[];
  /** The greatest size of one of the constraint's fields. */
  most(field: string): number;
  /** Whether a clip has keys for `stretch`. */
  readonly stretches: boolean;
  readonly pathRadius: number;
}

/** Raises the bounds of the bones that a constraint moves. */
function widen(
  spec: ConstraintSpec,
  { index }: SkeletonTable,
  { radii, scales, most, stretches, pathRadius }: Bounds,
): void {
  const bones = index.constrainedBones(spec);
  const lengthOf = (bone: number): number => index.bones[bone].length ?? 0;
  const together = bones.reduce((sum, bone) => sum + (lengthOf(bone) + most("spacing")) * scales[bone], 0);
  for (const bone of bones) {
    const shift = Math.max(most("mixX"), most("mixY"));
    const target = "target" in spec ? index.bone(spec.target) : bone;
    if (spec.type === "ik" && (spec.stretch || stretches) && bone === bones[0]) {
      const reach = bones.reduce((sum, each) => sum + lengthOf(each), 0);
      scales[bone] +=
        reach > 0 ? (most("mix") * (radii[bone] + radii[target])) / Math.max(lengthOf(bone), 1) : 0;
    } else if (spec.type === "transform") {
      const outer = spec.local ? (scales[index.parents[bone]] ?? 1) : 1;
      const given =
        outer *
        (radii[target] * (spec.local ? 2 : 1) +
          Math.max(scales[target], 1) * Math.hypot(most("x"), most("y")));
      radii[bone] += shift * (radii[bone] + given);
      const factor = scales[target] + Math.max(most("scaleX"), most("scaleY"));
      const mix = Math.max(most("mixScaleX"), most("mixScaleY"));
      scales[bone] += mix * (scales[bone] + outer * factor * (spec.relative ? scales[bone] : 1));
      scales[bone] *= most("mixShearY") > 0 ? Math.SQRT2 : 1;
    } else if (spec.type === "path") {
      // An open path goes on straight beyond its ends.
      const beyond = most("position") * (spec.positionMode === "pixels" ? 1 : 2 * pathRadius);
      const isShare = spec.spacingMode === "fraction" || spec.spacingMode === "proportional";
      radii[bone] += shift * (pathRadius + beyond + (isShare ? 2 * pathRadius : together));
      scales[bone] +=
        spec.rotateMode === "chainScale" && lengthOf(bone) > 0 ? (2 * pathRadius) / lengthOf(bone) : 0;
    }
  }
}
