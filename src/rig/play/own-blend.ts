// A game gives a looping blend new weights on every frame. Its player then gets a schedule of its own, whose one
// performance is changed in place. A recipe's JSON would go stale, so that schedule's cue has a fixed name.

import { type Cue, Schedule } from "../../time/schedule.js";
import type { RigData } from "../rig-data.js";
import { Performance } from "./performance.js";

const OWN = "own";
const OWN_CUES: readonly Cue[] = [{ name: OWN, loops: 1 }];

export function isOwn(schedule: Schedule<Performance>): boolean {
  return schedule.cues === OWN_CUES;
}

/** A schedule with a copy of an endless performance. */
export function ownSchedule({ recipe }: Performance, rig: RigData): Schedule<Performance> {
  return new Schedule(OWN_CUES, () => new Performance(recipe, rig), 0);
}

/** Cues that were made from a player's own schedule, with its blend as a recipe again. */
export function spelledOut(cues: readonly Cue[], own: Schedule<Performance>): Cue[] {
  const spell = (name: string): string => (name === OWN ? JSON.stringify(own.clips[0].currentRecipe) : name);
  return cues.map(({ name, loops, played }) => ({
    name: spell(name),
    loops,
    played: played && spell(played),
  }));
}
