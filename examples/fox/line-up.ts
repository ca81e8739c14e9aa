/** Four skins of one skeleton, which all aim at a spark whatever their legs do. */
import { type AnimationData, Player, type Stage } from "celwork";
import { createMeadow } from "./meadow.js";

/** Milliseconds. */
export const LOOP = 2400;

const SCALE = 0.88;
const FOXES = [
  { x: 135, skin: ["default"], clip: "run" },
  { x: 355, skin: ["arctic", "hat/ranger"], clip: "walk" },
  { x: 605, skin: ["raccoon", "hat/crown"], clip: "idle" },
  { x: 830, skin: ["midnight", "hat/wizard"], clip: "walk" },
];

export function createLineUp(
  fox: AnimationData,
  meadow: AnimationData,
): { stage: Stage; direct(time: number): void } {
  const { stage, floor, add } = createMeadow(meadow, 324);
  const spark = add("spark");
  spark.z = 1;
  for (const [index, { clip, ...options }] of FOXES.entries()) {
    const player = stage.add(
      new Player(fox, { ...options, y: floor, scaleX: options.x < 480 ? SCALE : -SCALE, scaleY: SCALE }),
    );
    player.play(clip, { startTime: -300 * index });
    player.addIk({ bone: "far-hand", target: spark, bend: -1 });
    player.addLookAt({ bone: "far-hand", target: spark });
    player.addLookAt({ bone: "head", target: spark, limit: 24, weight: 0.6 });
  }
  function direct(time: number): void {
    const turn = (2 * Math.PI * time) / LOOP;
    spark.x = 480 + 16 * Math.sin(2 * turn);
    spark.y = 170 + 80 * Math.sin(turn);
  }
  return { stage, direct };
}
