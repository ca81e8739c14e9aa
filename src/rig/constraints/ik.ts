import { flag, knownOptions, whole, within } from "../../base/arguments.js";
import { CelworkError } from "../../base/errors.js";
import { RIG_LIMITS } from "../data/checks.js";
import type { Numbers } from "../data/spec.js";
import type { Poser } from "../kernel/poser.js";
import type { RigData } from "../rig-data.js";
import { Anatomy } from "./anatomy.js";
import { type Chain, writeChain } from "./chain.js";
import { type Change, Constraint, Stage } from "./constraint.js";
import { checkTarget, isHeld, readTarget, writePoint } from "./inputs.js";
import type { RigIk, RigIkOptions, RigTarget } from "./options.js";

export class IkConstraint extends Constraint implements RigIk {
  readonly stage = Stage.Aims;
  private readonly chain: Chain;
  private ownTarget: RigTarget;
  private ownPole: RigTarget | undefined = undefined;
  private ownSoft = 0;

  constructor(rig: RigData, options: RigIkOptions) {
    super();
    knownOptions(options, ["bone", "target", "pole", "chain", "tip", "soft", "weight"]);
    const { chain, tip = false, soft = 0.02, weight = 1 } = options;
    const anatomy = Anatomy.of(rig);
    const bone = rig.skeleton.indexOf(options.bone);
    const above = anatomy.upwardsFrom(flag(tip, "tip") ? bone : rig.bones[bone].parent, RIG_LIMITS.chain);
    if (above.length === 0) {
      const reason = `no bone is above ${anatomy.nameOf(bone)}; give "tip: true" to turn it itself`;
      throw new CelworkError("invalid-argument", reason);
    }
    const count = whole(chain === undefined ? Math.min(above.length, 2) : chain, "chain", 1, above.length);
    const limb = count === 2 && !tip ? anatomy.limbOf(bone) : undefined;
    const links = limb?.every((link) => above.includes(link)) ? limb : above.slice(0, count).reverse();
    this.chain = anatomy.chain(links, bone, tip);
    this.ownTarget = checkTarget(options.target, "the target");
    this.pole = options.pole;
    this.soft = soft;
    this.weight = weight;
  }

  get changes(): Change[] {
    return this.chain.links.map((bone) => [bone, "rotation"]);
  }

  get target(): RigTarget {
    return this.ownTarget;
  }

  set target(target: RigTarget) {
    this.ownTarget = checkTarget(target, "the target");
  }

  get pole(): RigTarget | undefined {
    return this.ownPole;
  }

  set pole(pole: RigTarget | undefined) {
    this.ownPole = pole === undefined ? undefined : checkTarget(pole, "the pole");
  }

  get soft(): number {
    return this.ownSoft;
  }

  set soft(soft: number) {
    this.ownSoft = within(soft, "soft", 0, 0.5);
  }

  override get followsPose(): boolean {
    return isHeld(this.ownTarget) || isHeld(this.ownPole);
  }

  override read(inputs: Float64Array<ArrayBuffer>, at: number): void {
    readTarget(this.ownTarget, "the target", inputs, at, this);
    if (this.ownPole !== undefined) {
      readTarget(this.ownPole, "the pole", inputs, at + 4, this);
    }
  }

  apply(poser: Poser, inputs: Float64Array, from: number, matrix: Numbers): void {
    const { space } = poser.heap;
    const { kernel, floats, words } = space;
    const at = poser.constraint >> 2;
    writeChain(space, at, this.chain);
    writePoint(floats, at, inputs, from, matrix);
    writePoint(floats, at + 4, inputs, from + 4, matrix);
    words[at + 18] = Number(this.ownPole !== undefined);
    floats[at + 19] = this.weight;
    floats[at + 20] = this.ownSoft;
    kernel.solveIk(poser.record, poser.constraint);
  }
}
