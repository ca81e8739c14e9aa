// The two crowds of skeletons in Node, where nothing is drawn.
import type { AnimationData, Renderer } from "celwork";
import { load } from "celwork/node";
import type { Armature } from "pixi-dragonbones-runtime";
import { HeadlessFactory } from "./dragonbones-peer.js";
import { ARMATURE, type CrowdRules, dragonBonesCrowd, type Member, SKIN } from "./skeleton-crowds.js";
import type { Figure } from "./skeleton-figure.js";

export function loadData({ files }: Figure): Promise<AnimationData> {
  return load(files["body_ske.json"], { files, atlas: "body_tex.json" });
}

/** Takes a stage's finished draw list, with all of its vertices, and draws nothing. */
export class ListTaker implements Renderer {
  readonly kind = "none";
  list = { count: 0 };

  render(list: { count: number }): void {
    this.list = list;
  }

  dispose(): void {}
}

export function headlessCrowd(factory: HeadlessFactory, members: readonly Member[], rules: CrowdRules) {
  const armatures = members.map(
    () => factory.buildArmature(ARMATURE, "data", rules.isDressed ? SKIN : "") as Armature,
  );
  for (const armature of armatures) factory.clock.add(armature);
  const step = dragonBonesCrowd(armatures, members, rules, (seconds) =>
    factory.dragonBones.advanceTime(seconds),
  );
  return { armatures, step };
}

export const factoryOf = ({ skeleton, atlas }: Figure): HeadlessFactory =>
  new HeadlessFactory(skeleton, [atlas]);
