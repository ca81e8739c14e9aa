// Plans the kernel's program: each bone is placed only once it is needed, and again only if a constraint has moved a bone above it.
import type { ConstraintSpec } from "../../model/constraint-spec.js";
import type { SkeletonIndex } from "./skeleton-index.js";

const PLACE = 0;
const CONSTRAIN = 1;
const UNPLACE = 2;
/** An `UNPLACE` that nothing has turned out to need. */
const SKIP = -1;

type Step = [operation: number, index: number];

/** Whether it changes its bones' poses, and not only their matrices. */
function worksOnPoses(spec: ConstraintSpec): boolean {
  return spec.type === "ik" ? !spec.rigid : spec.type === "transform" && spec.local === true;
}

export function planUpdates(index: SkeletonIndex): number[] {
  const { parents } = index;
  const children = parents.map((): number[] => []);
  parents.forEach((parent, bone) => {
    children[parent]?.push(bone);
  });
  const steps: Step[] = [];
  const isPlaced = parents.map(() => false);
  /** For each bone whose pose lags behind its matrix, the step that would mend that. */
  const unplacing = new Map<number, Step>();
  const needPose = (bone: number): void => {
    unplacing.get(bone)?.fill(UNPLACE, 0, 1);
    unplacing.delete(bone);
  };
  const needMatrix = (bone: number): void => {
    const chain: number[] = [];
    for (let above = bone; above >= 0 && !isPlaced[above]; above = parents[above]) {
      chain.push(above);
    }
    for (const link of chain.reverse()) {
      needPose(link);
      isPlaced[link] = true;
      steps.push([PLACE, link]);
    }
  };
  const pathBones = pathBonesOf(index);

  index.constraints.forEach((spec, constraint) => {
    const bones = index.constrainedBones(spec);
    const inputs =
      spec.type === "physics"
        ? []
        : spec.type === "path"
          ? [index.boneOfSlot(index.slot(spec.slot)), ...(pathBones.get(index.slot(spec.slot)) ?? [])]
          : [index.bone(spec.target)];
    for (const bone of [...inputs, ...bones]) {
      needMatrix(parents[bone]);
      needMatrix(bone);
    }
    if (worksOnPoses(spec)) {
      (spec.type === "ik" ? bones : [...inputs, ...bones]).forEach(needPose);
    }
    steps.push([CONSTRAIN, constraint]);
    const moved = new Set(bones);
    for (const bone of spec.type === "transform" && spec.local ? bones : []) {
      isPlaced[bone] = false;
    }
    // The loop also meets what it adds.
    for (const bone of moved) {
      for (const child of children[bone].filter((each) => !moved.has(each))) {
        isPlaced[child] = false;
        moved.add(child);
      }
    }
    for (const bone of worksOnPoses(spec) ? [] : bones) {
      needMatrix(parents[bone]);
      // This constraint may be switched off, and then the step of an earlier one is the only one that runs.
      const earlier = unplacing.get(bone);
      const step: Step = [SKIP, bone];
      steps.push(step);
      unplacing.set(bone, step);
      earlier?.fill(UNPLACE, 0, 1);
    }
  });
  parents.forEach((_, bone) => {
    needMatrix(bone);
  });
  return steps.filter(([operation]) => operation !== SKIP).flat();
}

/** For each slot, the bones that move any path that it can show. */
function pathBonesOf(index: SkeletonIndex): Map<number, Set<number>> {
  const bySlot = new Map<number, Set<number>>();
  for (const { slot, spec } of index.attachments()) {
    for (const bone of spec.type === "path" ? (spec.bones ?? []) : []) {
      bySlot.set(slot, (bySlot.get(slot) ?? new Set<number>()).add(index.bone(bone)));
    }
  }
  return bySlot;
}
