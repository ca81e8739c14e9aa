// The same crowd of skeletons in Celwork and in DragonBones, for Node and for a page.
import { type AnimationData, Player, Stage } from "celwork";
import type { Armature } from "pixi-dragonbones-runtime";
import { BACKGROUND, FRAME_MS, HEIGHT, seededRandom, WIDTH } from "./scenes.js";

export const ARMATURE = "body";
export const SKIN = "dressed";
export const SCALE = 0.125;
const CLIPS = ["idle", "speak"];
const FADE_FRAMES = 18;

export interface CrowdRules {
  /** Whether a tenth of them are always in a crossfade. */
  readonly fades?: boolean;
  /** Whether each wears a second skin and has a tint of its own. */
  readonly isDressed?: boolean;
  /** Default `SCALE`. */
  readonly scale?: number;
}

export interface Member {
  readonly x: number;
  readonly y: number;
  /** How many milliseconds it is ahead of the clock. */
  readonly phase: number;
  readonly tint: string;
}

/** All stay on the canvas, so none can be culled. */
export function scatterMembers(count: number): Member[] {
  const random = seededRandom();
  return Array.from({ length: count }, () => ({
    x: 150 + random() * (WIDTH - 250),
    y: 220 + random() * (HEIGHT - 260),
    phase: random() * 20_000,
    tint: `#${(Math.floor(random() * 0xffffff) | 0x808080).toString(16)}`,
  }));
}

/** Calls `start` for each member whose next crossfade starts on a frame. They take turns. */
function forEachFade(count: number, frame: number, start: (index: number, clip: string) => void): void {
  for (let index = 0; index < count; index += 10) {
    const round = (frame + index / 10) / FADE_FRAMES;
    if (Number.isInteger(round)) start(index, CLIPS[(round + 1) % 2]);
  }
}

export function celworkCrowd(data: AnimationData, members: readonly Member[], rules: CrowdRules) {
  const { scale = SCALE } = rules;
  const stage = new Stage({ width: WIDTH, height: HEIGHT, background: BACKGROUND });
  const players = members.map(({ x, y, phase, tint }) => {
    const player = stage.add(new Player(data, { x, y, scaleX: scale, scaleY: scale }));
    if (rules.isDressed) Object.assign(player, { skin: SKIN, tint });
    player.play(CLIPS[0], { startTime: -phase, repeat: Infinity });
    return player;
  });
  const fade = (index: number, clip: string): void => {
    players[index].play(clip, { crossfade: FADE_FRAMES * FRAME_MS, repeat: Infinity });
  };
  const step = (frame: number): void => {
    stage.update(frame * FRAME_MS);
    if (rules.fades) forEachFade(players.length, frame, fade);
  };
  return { stage, players, step };
}

/** Starts armatures that are on a clock, and gives the step for a frame. `advance` moves that clock by some seconds. */
export function dragonBonesCrowd(
  armatures: readonly Armature[],
  members: readonly Member[],
  rules: CrowdRules,
  advance: (seconds: number) => void,
): (frame: number) => void {
  for (const [index, armature] of armatures.entries()) {
    armature.animation.play(CLIPS[0], 0);
    armature.advanceTime(members[index].phase / 1000);
  }
  const fade = (index: number, clip: string): void => {
    armatures[index].animation.fadeIn(clip, (FADE_FRAMES * FRAME_MS) / 1000, 0);
  };
  return (frame) => {
    advance(frame === 0 ? 0 : FRAME_MS / 1000);
    if (rules.fades) forEachFade(armatures.length, frame, fade);
  };
}
