import { following } from "./follow.js";
import { catchUp, follow, followerOf, nextTurn } from "./following.js";

/** A `Path` and a `Mover` call this, so that a game with neither has no code for following. */
export function useFollowing(): void {
  following.follow = follow;
  following.followerOf = followerOf;
  following.catchUp = catchUp;
  following.nextTurn = nextTurn;
}
