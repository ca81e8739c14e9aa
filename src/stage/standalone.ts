// A player that is on no stage has a scene of its own, which it updates and draws.
import { knownOptions } from "../base/arguments.js";
import { CelworkError } from "../base/errors.js";
import type { Rect } from "../base/geometry.js";
import { FAR } from "../draw/footprint.js";
import type { Renderer } from "../draw/renderer.js";
import { checkRenderer, readSurface } from "../draw/surface.js";
import type { PlayableData } from "../model/playable-data.js";
import type { PlayerDrawOptions } from "./player-options.js";
import { type Movable, reparent } from "./reparent.js";
import { Scene } from "./scene.js";
import type { Sprite } from "./sprite.js";

/** A `Player`, as drawing it alone needs it. */
interface Drawn {
  readonly animation: PlayableData;
  readonly bounds: Rect;
  ownScene(method: string): Pick<Scene<Sprite>, "picture">;
}

/** Makes the scene if need be. Throws for a player that something holds, and names the `method` to call on that. */
export function ownSceneOf<Member extends Movable<Member>>(player: Member, method: string): Scene<Member> {
  const { clock, space, parent } = player;
  if (clock?.isStage || space?.node !== undefined || parent !== undefined) {
    const [state, owner] = clock?.isStage
      ? ["on a stage", "the stage's"]
      : parent === undefined
        ? ["in a group", "a stage's"]
        : ["attached", "its parent's"];
    throw new CelworkError("invalid-argument", `this player is ${state}; call ${owner} ${method} instead`);
  }
  const scene = clock ?? new Scene<Member>({ left: -FAR, top: -FAR, right: FAR, bottom: FAR }, false);
  if (clock === undefined) {
    reparent(player, scene, scene.root);
  }
  return scene;
}

export function drawAlone(player: Drawn, renderer: Renderer, options: PlayerDrawOptions): void {
  knownOptions(options, ["full", "width", "height", "background"]);
  checkRenderer(renderer);
  const list = player.ownScene("draw").picture();
  const reach = (): readonly number[] => {
    const { x, y, width, height } = player.bounds;
    return [Math.max(x + width, 1), Math.max(y + height, 1)];
  };
  const [width, height] = player.animation.size ?? reach();
  const surface = readSurface(options.width ?? width, options.height ?? height, options.background);
  renderer.render(list, surface, options.full === true);
}
