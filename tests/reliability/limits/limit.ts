import { type AnimationData, Player } from "celwork";
import { SoftwareRenderer } from "celwork/software";

/**
 * The largest amount that is allowed, and what makes an input with any amount. That gives the work to be measured.
 * `folder` is empty, and is removed afterwards. `code` is that of the refusal, where it is not `limit-exceeded`.
 */
export type Limit = [
  most: number,
  prepare: (amount: number, folder: string) => Work | Promise<Work>,
  code?: string,
];
type Work = () => unknown;

export function times<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

export const bytesOf = (json): Buffer => Buffer.from(JSON.stringify(json));

/** Plays and draws the last clip. */
export function show(data: AnimationData): void {
  const player = new Player(data);
  player.play(data.clips.get(data.clips.count - 1).name, { startTime: 0 });
  player.update(500);
  player.draw(new SoftwareRenderer(), { width: 64, height: 64 });
}
