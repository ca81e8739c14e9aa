/** A girl walks her round with a pinwheel. Her puppy chases her, and a hen flees from the puppy. */
import { type AnimationData, Mover, Path, Player, type PlayerOptions, Stage } from "celwork";
import { HEIGHT, LAWN, ROUND, SCENERY, WIDTH } from "./layout.js";

/** Milliseconds for one round. After the first two, the animals repeat themselves too. */
export const LOOP = 7680;

export type YardLooks = Readonly<Record<"scenery" | "girl" | "pinwheel" | "puppy" | "hen", AnimationData>>;

export interface Yard {
  readonly stage: Stage;
  readonly girl: Player;
  readonly puppy: Player;
  /** What the puppy follows. */
  readonly chaser: Mover;
  /** Picks the hen's clip for a time. Call it before `stage.update`. */
  readonly direct: (time: number) => void;
}

/** The yard starts at time 0. */
export function createYard(looks: YardLooks): Yard {
  const stage = new Stage({ width: WIDTH, height: HEIGHT, sortByY: true });
  const enter = (look: AnimationData, clip: string, place: PlayerOptions = {}): Player => {
    const player = stage.add(new Player(look, place));
    player.play(clip, { startTime: 0 });
    return player;
  };

  enter(looks.scenery, "ground", { z: -1 });
  for (const { clip, x, y } of SCENERY) {
    enter(looks.scenery, clip, { x, y });
  }

  // Four clips share the alias "walk". The path sets her heading, and that picks one.
  const girl = enter(looks.girl, "walk");
  girl.follow(Path.through(ROUND, { closed: true, duration: LOOP }));
  girl.attach(enter(looks.pinwheel, "spin", { z: -1 }), "hand");

  const chaser = new Mover({ x: 300, y: 340, maxSpeed: 230, maxTurn: 300, acceleration: 900 });
  chaser.chase(girl, { prediction: 150, distance: 50, arrival: 70 });
  const puppy = enter(looks.puppy, "run");
  puppy.follow(chaser);

  const runaway = new Mover({ x: 420, y: 260, maxSpeed: 220, acceleration: 1100, bounds: LAWN });
  runaway.flee(chaser, { distance: 175 });
  const hen = enter(looks.hen, "peck");
  hen.follow(runaway);

  let henClip = "peck";
  const direct = (time: number): void => {
    const clip = runaway.at(time).stopped ? "peck" : "run";
    if (clip !== henClip) {
      henClip = clip;
      hen.play(clip, { startTime: 0 });
    }
  };

  stage.update(0);
  return { stage, girl, puppy, chaser, direct };
}
