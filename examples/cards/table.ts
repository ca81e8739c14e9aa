/** A card table on which one `AnimationData` serves every card. Times are milliseconds. */
import { type AnimationData, Player, Stage } from "celwork";
import { CARD_SCALE, DECK, HEIGHT, SEATS, WIDTH } from "./layout.js";

export const LOOP = 6000;

const SUITS = ["clubs", "diamonds", "hearts", "spades"] as const;
const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"] as const;
const HAND = ["10", "J", "Q", "K", "A"] as const;

/** When the first card does each thing. Each of the others follows `STAGGER` after its neighbour. */
const SCRIPT = [
  { clip: "back", at: 0 },
  { clip: "flip", at: 1040 },
  { clip: "win", at: 2000 },
  { clip: "unflip", at: 4560 },
];
const DEAL_AT = 80;
const GATHER_AT = 5120;
const STAGGER = 120;
const SLIDE = 360;

export interface Table {
  readonly stage: Stage;
  /** Directs the cards for a time. Call it before `stage.update`. */
  readonly direct: (time: number) => void;
}

/** A card's place in the sheet of faces. */
export function cellOf(rank: (typeof RANKS)[number], suit: (typeof SUITS)[number]): number {
  return SUITS.indexOf(suit) * RANKS.length + RANKS.indexOf(rank);
}

export function createTable(cards: AnimationData, felt: AnimationData): Table {
  const stage = new Stage({ width: WIDTH, height: HEIGHT });
  stage.add(new Player(felt));

  const hand = HAND.map((rank) => {
    const card = stage.add(new Player(cards, { scaleX: CARD_SCALE, scaleY: CARD_SCALE }));
    card.override("face", { cell: cellOf(rank, "hearts") });
    return card;
  });

  const direct = (time: number): void => {
    for (const [seat, card] of hand.entries()) {
      directCard(card, seat, time);
    }
  };
  return { stage, direct };
}

/** Depends on nothing but the time, so frames can be drawn at any rate and in any order. */
function directCard(card: Player, seat: number, time: number): void {
  const start = Math.floor(time / LOOP) * LOOP + seat * STAGGER;
  const elapsed = time - start;

  const { clip, at } = SCRIPT.findLast((cue) => cue.at <= elapsed) ?? SCRIPT[0];
  card.play(clip, { startTime: start + at });

  const dealt = slide(elapsed - DEAL_AT) - slide(elapsed - GATHER_AT);
  for (const key of ["x", "y", "rotation"] as const) {
    card[key] = DECK[key] + (SEATS[seat][key] - DECK[key]) * dealt;
  }
  // Over its last few pixels, a card melts into the deck that is drawn on the felt.
  card.alpha = dealt * 100;
}

/** From 0 to 1, slowing down as a card does on cloth. */
function slide(elapsed: number): number {
  const progress = Math.min(Math.max(elapsed / SLIDE, 0), 1);
  return 1 - (1 - progress) ** 3;
}
