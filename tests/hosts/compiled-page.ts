import { load, Player, replaceArt, Stage } from "celwork/runtime";
import { linked } from "../support/linked-art.js";
import { SIDE } from "./hosts.js";
import { inHost } from "./stage-hosts.js";

/** Shows compiled art in a sprite, in a paused sprite and on a stage, and swaps it in mid-clip. */
export const swap = inHost(async (host, ...arts) => {
  const [before, after] = arts.map(linked);
  const data = await load(before);
  const [playing, paused] = [0, 40].map((x) => host.sprite(data, { x }));
  const stage = new Stage({ width: SIDE, height: SIDE });
  const players = [playing.player, paused.player, stage.add(new Player(data, { x: 80 }))];
  host.view(stage);
  for (const player of players) player.play("glow");
  paused.player.pause();
  const look = () => {
    const pixels = host.pixels();
    const colourAt = (x, y) => pixels.slice(4 * (y * SIDE + x), 4 * (y * SIDE + x) + 3).join();
    return {
      inside: [4, 44, 84].map((x) => colourAt(x, 4)),
      further: [12, 52, 92].map((x) => colourAt(x, 12)),
      times: players.map(({ time }) => Math.round(time)),
      widths: [playing, paused].flatMap((sprite) => [sprite.box("body").width, host.bounds(sprite).width]),
    };
  };
  for (let step = 0; step < 12; step++) host.step(100);
  const first = look();
  await replaceArt(before, after);
  host.step(100);
  return [first, look()];
});
