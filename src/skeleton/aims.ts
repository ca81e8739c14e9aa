// The handles of `addIk` and `addLookAt`.
import { finite, flag, knownOptions, refuse, whole, within } from "../base/arguments.js";
import { CelworkError } from "../base/errors.js";
import { clamp, type Point } from "../base/geometry.js";
import type { AimTarget, Ik, IkOptions, LookAt, LookAtOptions } from "../stage/aims.js";
import type { SkeletalSprite } from "../stage/skeletal.js";
import type { SkeletonIndex } from "./tables/skeleton-index.js";

const MOST_AIMS = 16;

interface AimList {
  aims: readonly Aim[];
}

export abstract class Aim {
  readonly bone: string;
  /** The target in the world, for the pose that is being made. NaN while it is on a socket that does not show. */
  x = NaN;
  y = NaN;
  private ownTarget: AimTarget = [0, 0];
  private ownWeight = 1;

  constructor(
    private readonly sprite: SkeletalSprite,
    private readonly list: AimList,
    { bone, target, weight = 1 }: IkOptions | LookAtOptions,
  ) {
    if (list.aims.length === MOST_AIMS) {
      throw new CelworkError("limit-exceeded", `a player may have at most ${MOST_AIMS} aims`);
    }
    this.bone = bone;
    this.target = target;
    this.weight = weight;
  }

  get target(): AimTarget {
    return this.ownTarget;
  }

  set target(target: AimTarget) {
    if (typeof target !== "object" || target === null) {
      refuse("the target", "a point, as { x, y } or [x, y]", target);
    }
    const { x, y } = pointOf(target);
    finite(x, "the target's x");
    finite(y, "the target's y");
    this.ownTarget = target;
    this.touch();
  }

  get weight(): number {
    return this.ownWeight;
  }

  set weight(weight: number) {
    this.ownWeight = clamp(finite(weight, "weight"), 0, 1);
    this.touch();
  }

  dispose(): void {
    this.list.aims = this.list.aims.filter((aim) => aim !== this);
    this.touch();
  }

  protected touch(): void {
    this.sprite.clock?.touch(this.sprite.row);
  }
}

export function pointOf(target: AimTarget): Point {
  return "x" in target ? target : { x: target[0], y: target[1] };
}

export class IkAim extends Aim implements Ik {
  readonly chain: number;
  readonly tip: boolean;
  private ownBend: 1 | -1 = 1;

  constructor(sprite: SkeletalSprite, list: AimList, options: IkOptions, index: SkeletonIndex) {
    knownOptions(options, ["bone", "target", "chain", "tip", "bend", "weight"]);
    super(sprite, list, options);
    this.tip = flag(options.tip ?? false, "tip");
    const chain = this.bonesThatCanTurn(index, index.checkedBone(this.bone));
    if (chain.length === 0) {
      throw new CelworkError(
        "invalid-argument",
        `no bone is above ${JSON.stringify(this.bone)}; give "tip: true" to turn it itself`,
      );
    }
    this.chain = whole(options.chain ?? Math.min(chain.length, 2), "chain", 1, chain.length);
    this.bend =
      options.bend ?? (Math.sin(((index.bones[chain[0]].rotation ?? 0) * Math.PI) / 180) < -1e-9 ? -1 : 1);
  }

  get bend(): 1 | -1 {
    return this.ownBend;
  }

  set bend(bend: 1 | -1) {
    this.ownBend = bend === 1 || bend === -1 ? bend : refuse("bend", "1 or -1", bend);
    this.touch();
  }

  /** From the last up to the root, and no more than `most`. */
  bonesThatCanTurn({ parents }: SkeletonIndex, bone: number, most = Infinity): number[] {
    const chain: number[] = [];
    for (let link = this.tip ? bone : parents[bone]; link >= 0 && chain.length < most; link = parents[link]) {
      chain.push(link);
    }
    return chain;
  }
}

export class LookAtAim extends Aim implements LookAt {
  readonly angle: number;
  private ownLimit = 180;

  constructor(sprite: SkeletalSprite, list: AimList, options: LookAtOptions, index: SkeletonIndex) {
    knownOptions(options, ["bone", "target", "angle", "limit", "weight"]);
    super(sprite, list, options);
    index.checkedBone(this.bone);
    this.angle = finite(options.angle ?? 0, "angle");
    this.limit = options.limit ?? 180;
  }

  get limit(): number {
    return this.ownLimit;
  }

  set limit(limit: number) {
    this.ownLimit = within(limit, "limit", 0, 180, "degrees");
    this.touch();
  }
}
