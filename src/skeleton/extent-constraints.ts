// How far each kind of constraint can move its bones, and how much it can scale them.
import type {
  ConstraintSpec,
  IkConstraintSpec,
  PathConstraintSpec,
  PhysicsConstraintSpec,
  TransformConstraintSpec,
} from "../model/constraint-spec.js";
import type { BoneBounds } from "./extent-bones.js";
import { type KeyRanges, mixed, type Range, sizeOf, times } from "./extent-ranges.js";
import { CONSTRAINT_VALUES } from "./tables/pose-layout.js";
import type { SkeletonIndex } from "./tables/skeleton-index.js";

/** Pixels on each axis that a spring can stray, as the kernel has it. */
const FURTHEST_SPRING = 1000;

/** Bounds on all the paths that a slot can show. */
export interface PathBounds {
  readonly radius: number;
  readonly length: number;
  readonly isClosed: boolean;
}

/** Widens the bounds of a skeleton's bones by one constraint after another. */
export class Widener {
  /** The bones whose place or shape in their parents a constraint may have changed. */
  readonly reshaped = new Set<number>();
  /** Those of them whose place it may have. */
  private readonly carried = new Set<number>();

  constructor(
    private readonly index: SkeletonIndex,
    private readonly ranges: KeyRanges,
    private readonly bounds: BoneBounds,
    private readonly pathsOf: (slot: number) => PathBounds,
  ) {}

  add(spec: ConstraintSpec): void {
    const bones = this.index.constrainedBones(spec);
    for (const bone of spec.type === "ik" && !spec.rigid && !this.scales(spec) ? [] : bones) {
      this.reshaped.add(bone);
      if (spec.type !== "ik" || spec.rigid) this.carried.add(bone);
    }
    if (spec.type === "ik") this.addIk(spec, bones);
    else if (spec.type === "transform") this.addTransform(spec, bones);
    else if (spec.type === "path") this.addPath(spec, bones);
    else this.addPhysics(spec, bones[0]);
  }

  private range(spec: ConstraintSpec, field: string): Range {
    const own = Reflect.get(spec, field) ?? CONSTRAINT_VALUES[spec.type][field] ?? 0;
    return this.ranges.of("constraints", spec.name, field, Number(own));
  }

  private uses(spec: ConstraintSpec, ...fields: string[]): boolean {
    return fields.some((field) => sizeOf(this.range(spec, field)) > 0);
  }

  private scales(spec: IkConstraintSpec): boolean {
    return this.uses(spec, "stretch", "compress");
  }

  /** How far a point gets that `mixX` and `mixY` take towards another, or with `adds` by it. */
  private shifted(spec: ConstraintSpec, own: number, other: number, adds = false): number {
    const [x, y] = ["mixX", "mixY"].map((field) => this.range(spec, field));
    if (adds) {
      return own + times(Math.max(sizeOf(x), sizeOf(y)), other);
    }
    const [keysX, keysY] = ["mixX", "mixY"].map((field) =>
      JSON.stringify([Reflect.get(spec, field) ?? 1, this.ranges.listsOf("constraints", spec.name, field)]),
    );
    return Math.max(
      own,
      keysX === keysY ? mixed(own, other, x) : Math.hypot(mixed(own, other, x), mixed(own, other, y)),
    );
  }

  private addIk(spec: IkConstraintSpec, bones: number[]): void {
    const { bounds, index } = this;
    const [first, last] = [bones[0], bones[bones.length - 1]];
    const [local, world] = [bounds.locals[first], bounds.worlds[first]];
    bounds.constrain(bones, spec.rigid === true, () => {
      if (spec.rigid) {
        const end = bounds.worlds[last];
        if (last !== first && bounds.shifted.has(last)) end.radius += 2 * world.radius;
        for (const bone of bones) bounds.turned.add(bone);
        return;
      }
      for (const bone of bones) bounds.unplace(bone);
      const { length = 0 } = index.bones[last];
      if (this.scales(spec) && (length > 0 || last !== first)) {
        const distance = times(
          world.radius + bounds.worlds[index.bone(spec.target)].radius,
          1 / bounds.frameOf(first).least,
        );
        const knee = last === first || this.carried.has(last) ? 0 : bounds.nearest[last];
        const reach = (knee + times(last === first ? 1 : bounds.locals[last].least, length)) * local.least;
        const mix = this.range(spec, "mix");
        const ratio = this.uses(spec, "stretch") ? Math.max(times(distance, 1 / reach), 1) : 1;
        local.most = times(local.most, Math.max(mixed(1, ratio, mix), 1));
        local.least *= mix[0] < 0 || this.uses(spec, "compress") ? 0 : 1;
      }
    });
  }

  private addTransform(spec: TransformConstraintSpec, bones: number[]): void {
    const { bounds } = this;
    const { x = 0, y = 0, scaleX = 0, scaleY = 0, local = false, relative = false } = spec;
    const number = this.index.bone(spec.target);
    const [shifts, scales] = [this.uses(spec, "mixX", "mixY"), this.uses(spec, "mixScaleX", "mixScaleY")];
    const reshapes = scales || this.uses(spec, "mixShearY");
    const scaleMixes = ["mixScaleX", "mixScaleY"].map((field) => this.range(spec, field));
    bounds.constrain(bones, !(local || shifts || reshapes), () => {
      for (const bone of local ? [number, ...bones] : []) bounds.unplace(bone);
      const all = local ? bounds.locals : bounds.worlds;
      for (const bone of bones) {
        const [own, target] = [all[bone], all[number]];
        const point = target.radius + times(local ? 1 : target.most, Math.hypot(x, y));
        const scale = times(
          relative ? own.most : 1,
          target.most + Math.max(Math.abs(scaleX), Math.abs(scaleY)),
        );
        own.radius = this.shifted(spec, own.radius, point, relative);
        if (reshapes) {
          // That bounds the length of each axis, and the two may point the same way.
          own.most = Math.SQRT2 * Math.max(own.most, ...scaleMixes.map((mix) => mixed(own.most, scale, mix)));
          own.least = 0;
        }
        if (!local) bounds.turned.add(bone);
        // A bone that stays where it is no longer lies at the same place in a parent that has turned.
        if (!local && (shifts || bones.length > 1)) bounds.shifted.add(bone);
      }
    });
  }

  private addPath(spec: PathConstraintSpec, bones: number[]): void {
    const { bounds, index } = this;
    const path = this.pathsOf(index.slot(spec.slot));
    const { spacingMode: mode = "length", rotateMode } = spec;
    const [position, spacing, turn] = ["position", "spacing", "mixRotation"].map((field) =>
      this.range(spec, field),
    );
    const lengthOf = (bone: number): number => index.bones[bone].length ?? 0;
    const sum = (of: (bone: number) => number): number => bones.reduce((total, bone) => total + of(bone), 0);
    const isShare = mode === "fraction" || mode === "proportional";
    const spaces = isShare
      ? 0
      : sum((bone) =>
          times(
            sizeOf(spacing) + (mode === "length" ? lengthOf(bone) : 0),
            lengthOf(bone) > 0 ? bounds.worlds[bone].most : 1,
          ),
        );
    // The least and the greatest share of the path that the bones reach, before what is counted in pixels.
    const [low, high] = [Math.min, Math.max].map(
      (extreme, end) =>
        (spec.positionMode === "pixels" ? 0 : position[end]) +
        (isShare ? extreme(spacing[end], 0) * (mode === "fraction" ? bones.length : 1) : 0),
    );
    const pixels = spaces + (spec.positionMode === "pixels" ? sizeOf(position) : 0);
    // An open path goes on straight beyond its ends.
    const onPath =
      path.radius + (path.isClosed ? 0 : pixels + times(Math.max(-low, high - 1, 0), path.length));
    // The links of a chain stay joined, even if that takes them off the path.
    const links = rotateMode === "chain" ? sum((bone) => times(lengthOf(bone), bounds.worlds[bone].most)) : 0;
    const reach = rotateMode === "chain" && (turn[0] < 0 || turn[1] > 1) ? Infinity : onPath + links;
    bounds.constrain(bones, false, () => {
      for (const bone of bones) {
        const world = bounds.worlds[bone];
        world.radius = this.shifted(spec, world.radius, reach);
        if (rotateMode === "chainScale" && lengthOf(bone) > 0) {
          world.most = Math.hypot(world.most, mixed(world.most, (2 * onPath) / lengthOf(bone), turn));
          world.least = 0;
        }
        bounds.shifted.add(bone);
        bounds.turned.add(bone);
      }
    });
  }

  private addPhysics(spec: PhysicsConstraintSpec, bone: number): void {
    const { bounds } = this;
    const { x = 0, y = 0, scaleX = 0, shearX = 0 } = spec;
    const mix = sizeOf(this.range(spec, "mix"));
    const world = bounds.worlds[bone];
    bounds.constrain([bone], x === 0 && y === 0 && scaleX === 0 && shearX === 0, () => {
      world.radius += mix * Math.hypot(x, y) * FURTHEST_SPRING;
      world.most *= (1 + mix * Math.abs(scaleX)) * (shearX === 0 ? 1 : Math.SQRT2);
      world.least *= shearX === 0 ? Math.max(1 - mix * Math.abs(scaleX), 0) : 0;
      bounds.turned.add(bone);
      if (x !== 0 || y !== 0) bounds.shifted.add(bone);
    });
  }
}
