// Where the bones stand in the set-up pose while an edit is under way, when the editor's own players lag behind it.
import { AnimationData, Player } from "celwork";
import type { BoneSpec, ConstraintSpec, Skeleton, SkinSpec } from "celwork/skeleton";
import { setUpMatrices, worldOf } from "./bone-space.js";

type Matrices = ReadonlyMap<string, DOMMatrixReadOnly>;

const known = new WeakMap<
  readonly BoneSpec[],
  { constraints: readonly ConstraintSpec[]; matrices: Matrices }
>();

/** Each bone's matrix to clip space as it is shown, which is after the constraints. */
export function matricesOf(skeleton: Skeleton): Matrices {
  const [bones, constraints] = [skeleton.get("bones"), skeleton.get("constraints")];
  if (constraints.every(({ type }) => type === "physics")) {
    return setUpMatrices(bones);
  }
  const cached = known.get(bones);
  // A path can change without either list.
  const isCurrent = cached?.constraints === constraints && constraints.every(({ type }) => type !== "path");
  const matrices = isCurrent ? cached.matrices : constrained(skeleton);
  known.set(bones, { constraints, matrices });
  return matrices;
}

/** Where a bone's own fields put it, under its parent as that is shown. No constraint has moved the bone itself. */
export function ownMatrixOf(skeleton: Skeleton, name: string, matrices = matricesOf(skeleton)): DOMMatrix {
  const bone = skeleton.bones.get(name).toJSON();
  const isParentFlipped = bone.parent !== undefined && skeleton.bones.get(bone.parent).get("scaleX") < 0;
  return worldOf(bone, matrices.get(bone.parent ?? ""), isParentFlipped);
}

/** The engine poses a copy that has no pictures. */
function constrained(skeleton: Skeleton): Matrices {
  const data = new AnimationData();
  data.batch(() => {
    data.addSkeleton({
      bones: [...skeleton.get("bones")],
      slots: [...skeleton.get("slots")],
      skins: skeleton.get("skins").map(withPathsOnly),
      wears: [...skeleton.get("wears")],
      constraints: [...skeleton.get("constraints")],
    });
    data.clips.add({ name: "set-up", timeline: { duration: 0 }, layers: [] });
  });
  const { bones = [] } = new Player(data).showing;
  data.dispose();
  return new Map(bones.map(({ name, matrix }) => [name, new DOMMatrix([...matrix])]));
}

function withPathsOnly({ name, constraints, attachments = {} }: SkinSpec): SkinSpec {
  const paths = Object.entries(attachments).map(([slot, named]) => [
    slot,
    Object.fromEntries(Object.entries(named).filter(([, { type }]) => type === "path")),
  ]);
  return { name, constraints, attachments: Object.fromEntries(paths) };
}
