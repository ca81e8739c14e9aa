import { DEFAULT_FRAME_DURATION } from "../model/channel-steps.js";
import { clearListeners } from "../playback/listeners.js";
import type { Player } from "./player.js";

/** Has a spawned player disposed of once its clips have played. `repeat` is the number of passes of its first. */
export function disposeWhenOver(player: Player, repeat: number): void {
  const ring = (): void => {
    if (player.schedule.end === 0) {
      linger(player, repeat);
    } else if (isOver(player)) {
      player.dispose();
    }
  };
  // An alarm rings after the game's own listeners have had the event, and perhaps played something else.
  player.on("end", () => player.clock?.setAlarm({ ring }, player.clock.now));
}

/** Whether it has finished, or `next` has led it to a clip that is endless or has played before. */
function isOver({ schedule, state, time }: Player): boolean {
  const number = schedule.spanNumberAt(time);
  const { mix, length } = schedule.span(number);
  const loops =
    length === Infinity || schedule.mixes.slice(0, number).some(({ lead }) => lead.clip === mix.lead.clip);
  return state === "finished" || (number > 0 && schedule.end === Infinity && loops);
}

/** A clip of one still picture has no length, so it is shown for its frame's duration by waiting to start again. */
function linger(player: Player, repeat: number): void {
  const { clock, localClock, schedule, speed } = player;
  if (clock !== undefined) {
    const durations = schedule.firstClip.source.spec.layers.map(
      ({ frames }) => frames[0].duration ?? DEFAULT_FRAME_DURATION,
    );
    const pace = Math.abs(speed * (localClock?.rate ?? 1)) || 1;
    clearListeners(player);
    player.play(player.clip, { startTime: clock.now + (Math.max(0, ...durations) * repeat) / pace });
    player.on("end", () => player.dispose());
  }
}
