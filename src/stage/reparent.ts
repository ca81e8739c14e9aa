import { CelworkError } from "../base/errors.js";
import type { ClockPair } from "../playback/clock-pair.js";
import type { Scene } from "./scene.js";
import type { Space } from "./space.js";
import type { Extras, Sprite } from "./sprite.js";
import { subtreeOf } from "./tree.js";

export interface Movable<Self extends Sprite> extends Sprite {
  readonly clock: Scene<Self> | undefined;
  space: Space<Self> | undefined;
  readonly extras: Extras<Self> | undefined;
  readonly parent: Self | undefined;
  readonly clocks: ClockPair;
  readonly isWatched: boolean;
}

/** Puts a sprite, with all that hangs from it, in a space of a scene. A group that is on no stage has no scene. */
export function reparent<Member extends Movable<Member>>(
  sprite: Member,
  scene: Scene<Member> | undefined,
  space: Space<Member> | undefined,
): void {
  const contents = sprite.extras?.contents;
  if (
    contents !== undefined &&
    (contents === space || (contents.members.size > 0 && isWithin(space, contents)))
  ) {
    throw new CelworkError(
      "invalid-argument",
      "a group cannot be put inside itself, or inside a group that it holds",
    );
  }
  sprite.space?.members.delete(sprite);
  if (space?.node !== undefined && sprite.parent === undefined) {
    space.members.add(sprite);
  }
  // Off any stage, the members of a group have nothing to take up.
  const moving = contents && (scene ?? sprite.clock) === undefined ? [sprite] : subtreeOf(sprite);
  for (const member of moving) {
    member.clock?.remove(member);
  }
  for (const member of moving) {
    const { parent, extras } = member;
    member.space = member === sprite ? space : (parent ?? member).space;
    if (extras !== undefined) {
      extras.parentClock = parent?.clocks.inner;
    }
    scene?.add(member);
    scene?.watch(member, member.isWatched);
    // What it follows starts at once if a listener adds it.
    member.catchUp();
  }
}

/** Whether a space is another, or lies in it at any depth. */
export function isWithin(inner: Space<Sprite> | undefined, outer: Space<Sprite>): boolean {
  let space = inner;
  while (space !== undefined && space !== outer) {
    space = space.node?.space;
  }
  return space !== undefined;
}
