import { ancestorsOf } from "../setup/parts.js";
import type { Point } from "../viewport/camera.js";
import { subtract, turned } from "../viewport/geometry.js";
import type { Change, Transformable } from "../viewport/transformable.js";
import type { PosedBones } from "./posed-bones.js";

/** Some bones as the gizmo takes them. One that IK drives is moved and turned through its target. */
export function boneHandles(bones: PosedBones, names: readonly string[]): Transformable[] {
  const targets = names.map((name) => bones.targetOf(name));
  const moved = names.map((name, at) => targets[at] ?? name);
  const placeOf = (name: string): Point => [bones.matrixOf(name).e, bones.matrixOf(name).f];
  return names.map((name, at) => {
    const target = targets[at];
    const apply = ({ action, move, turn, scale }: Change): void => {
      if (action === "scale") {
        bones.scale(name, scale);
      } else if (action === "move") {
        // A bone goes along with its ancestors, and a target may stand for several bones.
        const isCarried = ancestorsOf(bones.skeleton.bones, moved[at]).some((each) => moved.includes(each));
        if (!isCarried && moved.indexOf(moved[at]) === at) {
          bones.move(moved[at], move);
        }
      } else if (target === undefined) {
        bones.turn(name, turn);
      } else if (targets.lastIndexOf(target) === at) {
        const arm = subtract(placeOf(target), placeOf(name));
        bones.move(target, subtract(turned(arm, turn), arm));
      }
    };
    return { noun: "bone", matrix: bones.matrixOf(name), length: bones.specOf(name).length, apply };
  });
}
