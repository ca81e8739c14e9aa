import { knownOptions, oneOf } from "../../base/arguments.js";
import type { Poser } from "../kernel/poser.js";
import type { RigData } from "../rig-data.js";
import { type Change, Constraint, Stage } from "./constraint.js";
import { readRotation, readScale, readVector } from "./inputs.js";
import type { BonePose, BonePoseOptions, RigRotation, RigVector } from "./options.js";
import { INPUTS } from "./scratch.js";

export class BonePoseConstraint extends Constraint implements BonePose {
  readonly stage = Stage.Bones;
  private readonly bone: number;
  private readonly isAdditive: boolean;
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
    this.ownTranslation = translation === undefined ? undefined : readVector(translation, "the translation");
  }

  get rotation(): RigRotation | undefined {
    return this.ownRotation;
  }

  set rotation(rotation: RigRotation | undefined) {
    this.ownRotation = rotation === undefined ? undefined : readRotation(rotation);
  }

  get scale(): RigVector | number | undefined {
    return this.ownScale;
  }

  set scale(scale: RigVector | number | undefined) {
    this.ownScale = scale === undefined ? undefined : readScale(scale);
  }

  override read(inputs: Float64Array<ArrayBuffer>, at: number): void {
    inputs.fill(0, at, at + INPUTS);
    if (this.ownTranslation !== undefined) {
      readVector(this.ownTranslation, "the translation", inputs, at);
    }
    if (this.ownRotation !== undefined) {
      readRotation(this.ownRotation, inputs, at + 4);
    }
    if (this.ownScale !== undefined) {
      readScale(this.ownScale, inputs, at + 8);
    }
  }

  apply(poser: Poser, inputs: Float64Array, from: number): void {
    const { weight } = this;
    const { kernel, floats, words } = poser.heap.space;
    const at = poser.constraint >> 2;
    for (let index = 0; index < INPUTS; index++) {
      floats[at + index] = inputs[from + index];
    }
    words[at + 12] = this.bone;
    floats[at + 13] = this.ownTranslation === undefined ? 0 : weight;
    floats[at + 14] = this.ownRotation === undefined ? 0 : weight;
    floats[at + 15] = this.ownScale === undefined ? 0 : weight;
    words[at + 16] = Number(this.isAdditive);
    kernel.poseBone(poser.record, poser.constraint);
  }
}
