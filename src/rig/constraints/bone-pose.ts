import { knownOptions, oneOf } from "../../base/arguments.js";
import type { Poser } from "../kernel/poser.js";
import type { RigData } from "../rig-data.js";
import { type Change, Constraint, Stage } from "./constraint.js";
import { Reading } from "./inputs.js";
import type { BonePose, BonePoseOptions, RigRotation, RigVector } from "./options.js";

export class BonePoseConstraint extends Constraint implements BonePose {
  readonly stage = Stage.Bones;
  private readonly bone: number;
  private readonly isAdditive: boolean;
  private readonly place = new Reading("the translation");
  private readonly turn = new Reading("the rotation", 4);
  private readonly size = new Reading("the scale");
  private ownTranslation: RigVector | undefined = undefined;
  private ownRotation: RigRotation | undefined = undefined;
  private ownScale: RigVector | number | undefined = undefined;

  constructor(rig: RigData, options: BonePoseOptions) {
    super();
    knownOptions(options, ["bone", "translation", "rotation", "scale", "mode", "weight"]);
    const { mode = "override", weight = 1 } = options;
    this.bone = rig.skeleton.indexOf(options.bone);
    this.isAdditive = oneOf(mode, ["override", "additive"], "the mode") === "additive";
    this.translation = options.translation;
    this.rotation = options.rotation;
    this.scale = options.scale;
    this.weight = weight;
  }

  get changes(): Change[] {
    return [
      [this.bone, "translation"],
      [this.bone, "rotation"],
      [this.bone, "scale"],
    ];
  }

  get translation(): RigVector | undefined {
    return this.ownTranslation;
  }

  set translation(translation: RigVector | undefined) {
    this.ownTranslation = translation === undefined ? undefined : this.place.read(translation);
  }

  get rotation(): RigRotation | undefined {
    return this.ownRotation;
  }

  set rotation(rotation: RigRotation | undefined) {
    this.ownRotation = rotation === undefined ? undefined : this.turn.read(rotation);
  }

  get scale(): RigVector | number | undefined {
    return this.ownScale;
  }

  set scale(scale: RigVector | number | undefined) {
    if (typeof scale === "number") {
      this.size.set(scale, scale, scale, 0);
    } else if (scale !== undefined) {
      this.size.read(scale);
    }
    this.ownScale = scale;
  }

  override read(): void {
    this.translation = this.ownTranslation;
    this.rotation = this.ownRotation;
    this.scale = this.ownScale;
  }

  apply(poser: Poser): void {
    const { weight } = this;
    const { kernel, floats, words } = poser.heap.space;
    const at = poser.constraint >> 2;
    this.place.write(floats, at);
    this.turn.write(floats, at + 4);
    this.size.write(floats, at + 8);
    words[at + 12] = this.bone;
    floats[at + 13] = this.ownTranslation === undefined ? 0 : weight;
    floats[at + 14] = this.ownRotation === undefined ? 0 : weight;
    floats[at + 15] = this.ownScale === undefined ? 0 : weight;
    words[at + 16] = Number(this.isAdditive);
    kernel.poseBone(poser.record, poser.constraint);
  }
}
