import { CelworkError } from "../../base/errors.js";
import { addSteps, type Character } from "../character.js";
import type { CompiledRig } from "../compiled-rig.js";
import { RIG_LIMITS } from "../data/checks.js";
import type { Numbers } from "../data/spec.js";
import type { Poser, Results } from "../kernel/poser.js";
import { type Constraint, Stage } from "./constraint.js";
import type { FootPlacementConstraint } from "./foot-placement.js";
import { ConstraintScratch, INPUTS } from "./scratch.js";

/** What constraints need of their character. */
export interface Constrained extends Character {
  constraints: readonly Constraint[];
  /** Its matrix in the world. */
  placement(reader?: object): Numbers;
  touch(): void;
  checkAlive(): void;
}

export const NO_CONSTRAINTS: readonly Constraint[] = [];

/** The list is replaced and never changed, so a pose that is under way keeps its own. */
export function addConstraint<Added extends Constraint>(player: Constrained, added: Added): Added {
  player.checkAlive();
  const { constraints } = player;
  if (constraints.length === RIG_LIMITS.constraints) {
    const reason = `a character may have at most ${RIG_LIMITS.constraints} constraints; dispose of one`;
    throw new CelworkError("limit-exceeded", reason);
  }
  if (added.stage === Stage.Feet && constraints.some(({ stage }) => stage === Stage.Feet)) {
    const reason = "this character has foot placement already; set its fields, or dispose of it";
    throw new CelworkError("invalid-argument", reason);
  }
  player.constraints = [...constraints, added].sort((first, second) => first.stage - second.stage);
  added.leave = () => {
    player.constraints = player.constraints.filter((other) => other !== added);
    player.touch();
  };
  player.touch();
  return added;
}

/**
 * Poses a character that has constraints. `reader` is the constraint, if any, that wants the pose to find a player on
 * one of its sockets. Such a pose ends before that constraint, and leaves out all that follow held players, so that
 * none can depend on itself.
 */
export function poseConstrained(player: Constrained, reader: object | undefined): Results {
  const list = reader === undefined ? player.constraints : before(player.constraints, reader);
  player.compiled.constraintScratch ??= new ConstraintScratch();
  const scratch = player.compiled.constraintScratch;
  const inputs = scratch.enter();
  try {
    for (let index = 0; index < list.length; index++) {
      if (list[index].weight > 0) {
        list[index].read(inputs, index * INPUTS);
      }
    }
    const matrix = player.placement(reader);
    let poser = sample(player, list, inputs, matrix);
    for (let index = 0; index < list.length; index++) {
      const constraint = list[index];
      if (constraint.stage === Stage.Aims && constraint.weight > 0) {
        constraint.apply(poser, inputs, index * INPUTS, matrix);
      } else if (constraint.stage === Stage.Feet && constraint.weight > 0 && !scratch.isAskingGround) {
        const feet = constraint as FootPlacementConstraint;
        if (!askGround(feet, player.compiled, scratch, matrix)) {
          poser = sample(player, list, inputs, matrix);
          feet.findProbes(poser);
        }
        feet.apply(poser, scratch.probes, 0, matrix);
      }
    }
    return poser.finish();
  } finally {
    scratch.exit();
  }
}

/** Samples the clips and layers, and applies the bone poses. */
function sample(
  player: Constrained,
  list: readonly Constraint[],
  inputs: Float64Array,
  matrix: Numbers,
): Poser {
  const { poser } = player.compiled;
  addSteps(player, matrix, poser.boneSpace);
  poser.sample();
  for (let index = 0; index < list.length && list[index].stage === Stage.Bones; index++) {
    if (list[index].weight > 0) {
      list[index].apply(poser, inputs, index * INPUTS, matrix);
    }
  }
  return poser;
}

/** Returns whether the poser still holds the character's pose afterwards. */
function askGround(
  feet: FootPlacementConstraint,
  compiled: CompiledRig,
  scratch: ConstraintScratch,
  matrix: Numbers,
): boolean {
  const { poser } = compiled;
  const { begun } = poser;
  feet.findProbes(poser);
  scratch.isAskingGround = true;
  try {
    feet.askGround(poser, scratch.probes, matrix);
  } finally {
    scratch.isAskingGround = false;
  }
  return compiled.poser === poser && poser.begun === begun;
}

function before(list: readonly Constraint[], reader: object): Constraint[] {
  const end = list.indexOf(reader as Constraint);
  return list.filter((constraint, index) => (end < 0 || index < end) && !constraint.followsPose);
}
