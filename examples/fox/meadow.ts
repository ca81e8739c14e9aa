import { type AnimationData, Player, Stage } from "celwork";

/** Pixels a second, at which the ground goes by at a speed of 1. */
export const GROUND_PACE = 100;

export interface Meadow {
  readonly stage: Stage;
  readonly ground: Player;
  /** The y at which feet stand on the path. */
  readonly floor: number;
  /** Adds a player of one of the meadow's clips. */
  add(clip: string): Player;
}

/** A stage of 960 pixels across, and up to 528 down. Its ground stands still until it is given a speed. */
export function createMeadow(look: AnimationData, height: number): Meadow {
  const stage = new Stage({ width: 960, height });
  function add(clip: string, y = 0): Player {
    const player = stage.add(new Player(look, { y }));
    player.play(clip);
    return player;
  }
  add("sky", height - 528);
  const ground = add("ground", height - 120);
  ground.speed = 0;
  return { stage, ground, floor: height - 54, add };
}
