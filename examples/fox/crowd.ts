/** A thousand players of one skeleton, each with its own skins and time. */
import { type AnimationData, Player, type PlayerOptions, Stage } from "celwork";

const COUNT = 1000;
/** The scale of the front row, and by how much each row is smaller than the one before it. */
const [NEAREST, RECEDING] = [0.42, 0.885];
const SKINS = ["default", "arctic", "raccoon", "midnight"];
const HATS = [[], [], ["hat/wizard"], ["hat/ranger"], ["hat/crown"]];

/** From 0 to 1, and the same on each run. */
const scatter = (seed: number): number => Math.abs(Math.sin(seed * 12.9898) * 43758.5453) % 1;

/** From the back to the front. */
function places(): PlayerOptions[] {
  const all: PlayerOptions[] = [];
  for (let scale = NEAREST, y = 518; all.length < COUNT; y -= 150 * scale, scale *= RECEDING) {
    const count = Math.min(Math.round(4.4 / scale), COUNT - all.length);
    for (let column = 0; column < count; column++) {
      const x = (960 * (column + 0.3 + 0.4 * scatter(-all.length))) / count;
      all.push({ x, y, scaleX: scale, scaleY: scale });
    }
  }
  return all.reverse();
}

export function createCrowd(fox: AnimationData): Stage {
  const stage = new Stage({ width: 960, height: 528, background: "#93d19a" });
  for (const [index, place] of places().entries()) {
    const [body, hat, phase] = [1, 2, 3].map((trait) => scatter(3 * index + trait));
    const skin = [SKINS[Math.floor(body * SKINS.length)], ...HATS[Math.floor(hat * HATS.length)]];
    stage.add(new Player(fox, { ...place, skin })).play("walk", { startTime: -800 * phase });
  }
  return stage;
}
