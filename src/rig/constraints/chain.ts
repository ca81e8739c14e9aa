import type { Heap } from "../kernel/heap.js";
import { writeVector } from "./inputs.js";

/** The bones that IK turns. Characters share it. */
export interface Chain {
  /** Each is below the one before, though not always its child. */
  readonly links: readonly number[];
  /** The point that reaches the target: a bone, and a place in its space. */
  readonly end: number;
  readonly tip: readonly number[];
  /** In the first link's space: the way in which the rest of the chain folds when it is straight. */
  readonly fold: readonly number[];
}

const HEAD_WORDS = 24;
const LINK_WORDS = 16;

/** Writes the kernel's `Chain` at a place in words: at full weight, with no pole, and not soft. Returns where it ends. */
export function writeChain({ floats, words }: Heap["space"], at: number, chain: Chain): number {
  const { links } = chain;
  writeVector(floats, at + 8, chain.tip);
  writeVector(floats, at + 12, chain.fold);
  words[at + 16] = chain.end;
  words[at + 17] = links.length;
  words[at + 18] = 0;
  floats[at + 19] = 1;
  floats[at + 20] = 0;
  for (let index = 0; index < links.length; index++) {
    words[at + HEAD_WORDS + index * LINK_WORDS + 12] = links[index];
  }
  return at + HEAD_WORDS + links.length * LINK_WORDS;
}
