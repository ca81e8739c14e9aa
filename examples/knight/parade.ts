import { type AnimationData, Player, Stage } from "celwork";

const HEADINGS = [180, 135, 90, 45, 0, 315, 270, 225];
const SPACING = 110;

/** Milliseconds until every knight is back on his first frame. */
export const LOOP = 1000;

/** A row of players for each baked look, with one for each heading. */
export function createParade(rows: readonly { look: AnimationData; clip: string; zoom: number }[]): Stage {
  const stage = new Stage({
    width: SPACING * HEADINGS.length + 40,
    height: 130 * rows.length + 20,
    background: "#7fa66b",
  });
  for (const [row, { look, clip, zoom }] of rows.entries()) {
    for (const [column, heading] of HEADINGS.entries()) {
      const [x, y] = [20 + SPACING * (column + 0.5), 120 + 130 * row];
      stage.add(new Player(look, { x, y, heading, scaleX: zoom, scaleY: zoom })).play(clip, { startTime: 0 });
    }
  }
  return stage;
}
