// The inner work on a `RigPlayer`, which joins its clips, its layers and its clock.
import type { Numbers } from "./data/spec.js";
import type { PoseSpace } from "./kernel/pose-space.js";
import { StepKind } from "./kernel/poser.js";
import type { RigClock, RigMember } from "./rig-clock.js";
import type { RigLayer } from "./rig-layer.js";

/** What these functions need of a player. */
export interface Character extends RigMember {
  readonly clock: RigClock | undefined;
  readonly layers: readonly RigLayer[];
  readonly constraints: readonly object[];
  readonly attachments:
    | { readonly parent: object | undefined; readonly children: Iterable<Character> }
    | undefined;
}

/**
 * Starts the poser on a character at a place in the world, with the steps of its clips and layers. Returns false if the
 * space cannot hold them, which `boneSpace` always can.
 */
export function addSteps(character: Character, matrix: Numbers, space: PoseSpace): boolean {
  const { compiled, layers } = character;
  const { poser } = compiled;
  const root = character.trip?.root;
  poser.begin(matrix, space);
  let fits = compiled.addSamples(character, StepKind.Base, false, root);
  if (root !== undefined) {
    poser.addShift(root.bone);
  }
  for (let index = 0; fits && index < layers.length; index++) {
    fits = layers[index].addSteps(root);
  }
  return fits;
}

/** Whether its pose may have changed since this was last asked. A socket, a target or the ground may move at any time. */
export function takeChange(character: Character, clock: RigClock): boolean {
  const { layers, attachments, constraints } = character;
  let hasChanged = clock.takeChange(character) || attachments?.parent !== undefined || constraints.length > 0;
  for (let index = 0; index < layers.length; index++) {
    hasChanged = clock.takeChange(layers[index]) || hasChanged;
  }
  return hasChanged;
}

/** Takes its layers along, and whatever is attached and in no crowd. */
export function moveToClock(character: Character, clock: RigClock | undefined): void {
  for (const member of [character, ...character.layers]) {
    member.clock?.remove(member);
    clock?.add(member);
  }
  clock?.watch(character, character.trip !== undefined);
  character.trip?.countFromNow();
  for (const child of character.attachments?.children ?? []) {
    if (child.index < 0) {
      moveToClock(child, clock);
    }
  }
}
