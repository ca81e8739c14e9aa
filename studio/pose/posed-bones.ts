import type { BoneSpec, Inherit, SkeletonSpec } from "celwork/skeleton";
import { NO_TRANSFORM, rounded, type Transform, transformOf, turningFrame } from "../setup/bone-space.js";
import { DEFAULT_SKIN, wornSkins } from "../setup/parts.js";
import type { Editor } from "../state/editor.js";
import type { Point } from "../viewport/camera.js";
import { moveWithin, turnWithin } from "../viewport/geometry.js";
import { Posing } from "./posing.js";

export const TRANSFORM_FIELDS = Object.keys(NO_TRANSFORM) as (keyof Transform)[];
/** An IK constraint with a smaller mix leaves a bone mostly to its own keys. */
const LEAST_MIX = 0.5;

/** The bones at the playhead, with the changes that handles make. Its matrices stay as they were when it was made. */
export class PosedBones {
  readonly posing: Posing;
  readonly skeleton: Readonly<SkeletonSpec>;
  private readonly numbers: ReadonlyMap<string | undefined, number>;
  private readonly shown: readonly { readonly matrix: readonly number[] }[];
  private readonly worn: readonly string[];

  constructor(editor: Editor) {
    this.posing = new Posing(editor);
    this.skeleton = editor.version.value.spec.skeleton ?? { bones: [] };
    this.numbers = new Map(this.skeleton.bones.map(({ name }, number) => [name, number]));
    this.shown = editor.showing.value.bones ?? [];
    this.worn = [DEFAULT_SKIN, ...wornSkins(editor)];
  }

  specOf(bone: string): BoneSpec {
    return this.skeleton.bones[this.numbers.get(bone) ?? -1];
  }

  /** To clip space, as it is drawn. */
  matrixOf(bone: string | undefined): DOMMatrix {
    return new DOMMatrix(this.shown[this.numbers.get(bone) ?? -1]?.matrix.slice());
  }

  /** The set-up pose with the keys applied, before any constraint. */
  localOf(bone: string): Transform & { inherit: Inherit } {
    const local = transformOf(this.specOf(bone));
    for (const field of TRANSFORM_FIELDS) {
      const keyed = this.posing.get({ bone, field });
      local[field] = field.startsWith("scale") ? local[field] * keyed : local[field] + keyed;
    }
    return { ...local, inherit: this.posing.get<Inherit>({ bone, field: "inherit" }) };
  }

  isParentFlipped(bone: string): boolean {
    const { parent } = this.specOf(bone);
    return parent !== undefined && this.localOf(parent).scaleX < 0;
  }

  /** The bone that IK makes this one reach for. */
  targetOf(bone: string): string | undefined {
    const { constraints = [], skins = [] } = this.skeleton;
    const isOn = (constraint: string): boolean => {
      const holders = skins.filter((skin) => skin.constraints?.includes(constraint));
      const isWorn = holders.length === 0 || holders.some(({ name }) => this.worn.includes(name));
      return isWorn && this.posing.get({ constraint, field: "mix" }) >= LEAST_MIX;
    };
    return constraints
      .filter((each) => each.type === "ik")
      .findLast(({ name, bones }) => bones.includes(bone) && isOn(name))?.target;
  }

  /** By pixels of clip space. It keys both axes, so that a foot that slides stays down until a later key lifts it. */
  move(bone: string, way: Point): void {
    const [x, y] = moveWithin(this.matrixOf(this.specOf(bone).parent), way);
    this.add(bone, "x", x);
    this.add(bone, "y", y);
    if (this.posing.autoKey && (rounded(x, 2) === 0) !== (rounded(y, 2) === 0)) {
      this.posing.key({ bone, field: rounded(x, 2) === 0 ? "x" : "y" });
    }
  }

  /** By degrees clockwise in clip space. */
  turn(bone: string, degrees: number): void {
    const parent = this.matrixOf(this.specOf(bone).parent);
    const frame = turningFrame(this.localOf(bone), parent, this.isParentFlipped(bone));
    this.add(bone, "rotation", turnWithin(frame, this.matrixOf(bone), degrees));
  }

  scale(bone: string, factors: Point): void {
    for (const [axis, field] of (["scaleX", "scaleY"] as const).entries()) {
      if (factors[axis] !== 1) {
        this.posing.set({ bone, field }, rounded(this.posing.get({ bone, field }) * factors[axis], 4));
      }
    }
  }

  add(bone: string, field: keyof Transform, amount: number): void {
    if (rounded(amount, 2) !== 0) {
      this.posing.set({ bone, field }, rounded(this.posing.get({ bone, field }) + amount));
    }
  }
}
