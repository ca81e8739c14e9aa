import { type AnimationData, Player } from "celwork";
import { CARD_SCALE, DECK, type Spot } from "../../cards/layout.js";

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const SUITS = ["♣", "♦", "♥", "♠"];
/** A sliding card covers two thirds of what is left of its way in about this many milliseconds. */
const SLIDE = 90;

export const DECK_SIZE = RANKS.length * SUITS.length;

/** A card of the game. It has a player to show it. */
export class Card {
  readonly player: Player;
  readonly rank: string;
  readonly name: string;
  isFaceUp = false;
  /** Where it is sliding to. */
  goal: Spot = DECK;

  /** `cell` is its place in the sheet of faces. */
  constructor(look: AnimationData, cell: number) {
    this.player = new Player(look, { ...DECK, scaleX: CARD_SCALE, scaleY: CARD_SCALE });
    this.player.override("face", { cell });
    this.rank = RANKS[cell % RANKS.length];
    this.name = this.rank + SUITS[Math.floor(cell / RANKS.length)];
  }

  flip(): void {
    this.isFaceUp = !this.isFaceUp;
    this.player.play(this.isFaceUp ? "flip" : "unflip");
  }

  /** Swaps the clip, unless the card is face down or busy with another. */
  lift(isLifted: boolean): void {
    if (this.player.clip === (isLifted ? "face" : "hover")) {
      this.player.play(isLifted ? "hover" : "face");
    }
  }

  /** Moves it on by `delta` milliseconds. It stops exactly, so that a card at rest is not repainted. */
  slide(delta: number): void {
    const { player, goal } = this;
    for (const key of ["x", "y", "rotation"] as const) {
      const left = (goal[key] - player[key]) * Math.exp(-delta / SLIDE);
      player[key] = Math.abs(left) < 0.05 ? goal[key] : goal[key] - left;
    }
  }
}
