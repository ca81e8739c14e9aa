import { Player } from "celwork";
import { load } from "celwork/web";

export async function slotsOf(file) {
  const player = new Player(await load(file));
  player.play();
  player.update(0);
  return player.showing.slots;
}
