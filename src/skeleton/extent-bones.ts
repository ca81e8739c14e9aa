import { type KeyRanges, leastSizeOf, sizeOf, times } from "./extent-ranges.js";
import type { SkeletonIndex } from "./tables/skeleton-index.js";

/** Bounds on a matrix. */
export interface Bounds {
  /** Pixels to its origin. */
  radius: number;
  /** The most and the least by which it magnifies, in any direction. */
  most: number;
  least: number;
}

const IDENTITY: Bounds = { radius: 0, most: 1, least: 1 };

/** Bounds on each bone of a skeleton, whichever way it is turned. They only ever widen. */
export class BoneBounds {
  /** In its parent's space, and in clip space. */
  readonly locals: Bounds[];
  readonly worlds: Bounds[];
  /** The least distance at which keys put each from its parent. */
  readonly nearest: number[];
  /** Those whose origin or axes a constraint has set in clip space, beyond what `locals` says. */
  readonly shifted = new Set<number>();
  readonly turned = new Set<number>();
  private readonly inheritsAll: boolean[];
  private readonly children: number[][];

  constructor(
    private readonly index: SkeletonIndex,
    ranges: KeyRanges,
  ) {
    const { bones, parents } = index;
    this.locals = bones.map(({ name, x = 0, y = 0, scaleX = 1, scaleY = 1, shearX = 0, shearY = 0 }) => {
      const moved = (field: string, own: number): number[] =>
        ranges.of("bones", name, field, 0).map((value) => own + value);
      const [across, down] = [ranges.of("bones", name, "scaleX", 1), ranges.of("bones", name, "scaleY", 1)];
      const [[lowX, highX], [lowY, highY]] = [moved("shearX", shearX), moved("shearY", shearY)];
      const skew = Math.sin((Math.min(Math.max(highX - lowY, highY - lowX), 90) * Math.PI) / 180);
      return {
        radius: Math.hypot(
          Math.max(...moved("x", x).map(Math.abs)),
          Math.max(...moved("y", y).map(Math.abs)),
        ),
        most:
          Math.max(Math.abs(scaleX) * sizeOf(across), Math.abs(scaleY) * sizeOf(down)) * Math.sqrt(1 + skew),
        least:
          Math.min(Math.abs(scaleX) * leastSizeOf(across), Math.abs(scaleY) * leastSizeOf(down)) *
          Math.sqrt(1 - skew),
      };
    });
    this.nearest = bones.map(({ name, x = 0, y = 0 }) => {
      const least = (field: string, own: number): number => {
        const [low, high] = ranges.of("bones", name, field, 0);
        return leastSizeOf([own + low, own + high]);
      };
      return Math.hypot(least("x", x), least("y", y));
    });
    this.inheritsAll = bones.map(
      ({ name, inherit = "all" }) =>
        inherit === "all" && ranges.listsOf("bones", name, "inherit").flat().length === 0,
    );
    this.worlds = bones.map(() => ({ radius: 0, most: 0, least: Infinity }));
    this.children = bones.map(() => []);
    parents.forEach((parent, bone) => {
      this.children[parent]?.push(bone);
      this.place(bone);
    });
  }

  parentOf(bone: number): Bounds {
    return this.worlds[this.index.parents[bone]] ?? IDENTITY;
  }

  /** Bounds on what a bone takes of its parent's axes. */
  frameOf(bone: number): Bounds {
    const { radius, most, least } = this.parentOf(bone);
    return this.inheritsAll[bone]
      ? { radius, most, least }
      : { radius, most: Math.max(most, 1), least: Math.min(least, 1) };
  }

  /** Widens a bone's bounds in clip space to hold those in its parent's. */
  place(bone: number): void {
    const [parent, frame] = [this.parentOf(bone), this.frameOf(bone)];
    const [local, world] = [this.locals[bone], this.worlds[bone]];
    world.radius = Math.max(world.radius, parent.radius + times(parent.most, local.radius));
    world.most = Math.max(world.most, times(frame.most, local.most));
    world.least = Math.min(world.least, times(frame.least, local.least));
  }

  /** The other way round, as the kernel does for a bone that is to be placed again. */
  unplace(bone: number): void {
    const [parent, frame] = [this.parentOf(bone), this.frameOf(bone)];
    const [local, world] = [this.locals[bone], this.worlds[bone]];
    if (this.shifted.delete(bone)) {
      local.radius = Math.max(local.radius, times(world.radius + parent.radius, 1 / parent.least));
    }
    if (this.turned.delete(bone)) {
      local.most = Math.max(local.most, times(world.most, 1 / frame.least));
      local.least = Math.min(local.least, times(world.least, 1 / frame.most));
    }
  }

  /**
   * Has `change` widen some bones, and passes that down. If it `onlyTurns` them in clip space, what lies below keeps its
   * shape.
   */
  constrain(bones: readonly number[], onlyTurns: boolean, change: () => void): void {
    const moved = new Set(bones);
    // The loop also meets what it adds.
    for (const bone of moved) {
      for (const child of this.children[bone]) moved.add(child);
    }
    const all = [...moved].sort((one, other) => one - other);
    const keepsShape = onlyTurns && bones.length === 1 && all.every((bone) => this.inheritsAll[bone]);
    for (const bone of all.filter(
      (each) => !bones.includes(each) && (!keepsShape || this.shifted.has(each)),
    )) {
      this.unplace(bone);
    }
    change();
    for (const bone of all) {
      // One that has been set in clip space stays there.
      if (!(bones.includes(bone) && this.shifted.has(bone))) this.place(bone);
    }
  }
}
