import { refuse } from "../../base/arguments.js";
import type { Scene } from "../scene.js";
import type { Sprite } from "../sprite.js";
import type { Overlap, Overlaps } from "./overlaps.js";

/** It is there once some data has boxes. */
export const overlapping: { Overlaps?: typeof Overlaps } = {};

/** Returns the function that unsubscribes. While no data has boxes, none can meet, and the listener waits on its scene. */
export function listenToOverlaps<Member extends Sprite>(
  scene: Scene<Member>,
  first: string,
  second: string,
  listener: (event: Overlap<Member>) => void,
): () => void {
  checkName(first, "the first box");
  checkName(second, "the second box");
  if (typeof listener !== "function") {
    refuse("a listener", "a function", listener);
  }
  let unsubscribe: (() => void) | undefined;
  const connect = (): boolean => {
    unsubscribe = overlapping.Overlaps?.listen(scene, first, second, listener);
    return unsubscribe !== undefined;
  };
  scene.waiting.push(connect);
  scene.connectWaiting();
  return () => {
    scene.waiting = scene.waiting.filter((other) => other !== connect);
    unsubscribe?.();
  };
}

function checkName(name: string, what: string): void {
  if (typeof name !== "string" || name === "") {
    refuse(what, 'the name of a box, such as "hit"', name);
  }
}
