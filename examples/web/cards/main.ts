import { Player, Stage } from "celwork";
import { load, mount } from "celwork/web";
import { CARD_SCALE, DECK, HEIGHT, SEATS, WIDTH } from "../../cards/layout.js";
import { find, say } from "../page.js";
import { Card, DECK_SIZE } from "./card.js";

/** Milliseconds between one card and the next in a deal. */
const STAGGER = 110;
/** Pixels that a pointer moves before a card follows it. */
const SLOP = 8;

const [look, felt] = await Promise.all([
  load("../../cards/cards.cel.json"),
  load("../../cards/felt.cel.json"),
]);
const stage = new Stage({ width: WIDTH, height: HEIGHT });
stage.add(new Player(felt, { pickable: false }));
const deck = stage.add(new Player(look, { ...DECK, scaleX: CARD_SCALE, scaleY: CARD_SCALE }));

// Canvas2D repaints only the dirty rectangles, which suits a table that is mostly still. Shadows are not to be hit.
const canvas = find("canvas", HTMLCanvasElement);
const table = mount(canvas, stage, { renderer: "canvas", hitThreshold: 0.9 });

let hand: Card[] = [];
let dealtAt = 0;
let topZ = 0;
let hovered: Card | undefined;
let grip: { card: Card; x: number; y: number; from: Card["goal"]; isDrag: boolean } | undefined;

const cardOf = (player: Player | undefined): Card | undefined => hand.find((card) => card.player === player);

function deal(): void {
  for (const card of hand) {
    card.player.dispose();
  }
  const cells = Array.from({ length: DECK_SIZE }, (_, cell) => cell);
  hand = SEATS.map((seat) => {
    const [cell] = cells.splice(Math.floor(Math.random() * cells.length), 1);
    const card = new Card(look, cell);
    card.goal = seat;
    stage.add(card.player).on("event", readHand);
    return card;
  });
  dealtAt = table.time;
  readHand();
}

/** Runs at each card's "turned" event. Once all are face up, those of equal rank shine. */
function readHand(): void {
  say(`Your hand: ${hand.map((card) => (card.isFaceUp ? card.name : "?")).join(" ")}`);
  if (hand.every((card) => card.isFaceUp)) {
    for (const card of hand) {
      if (hand.some((other) => other !== card && other.rank === card.rank)) {
        card.player.queue("win");
      }
    }
  }
}

table.on("frame", ({ time, delta }) => {
  for (const [seat, card] of hand.entries()) {
    card.lift(card === hovered);
    if (time >= dealtAt + seat * STAGGER) {
      card.slide(delta);
    }
  }
});

table.on("enter", ({ player }) => {
  hovered = cardOf(player);
  canvas.style.cursor = "pointer";
});
table.on("leave", () => {
  hovered = undefined;
  canvas.style.cursor = "";
});

table.on("down", ({ player, x, y }) => {
  const card = cardOf(player);
  grip = card && { card, x, y, from: card.goal, isDrag: false };
});
table.on("move", ({ x, y }) => {
  if (grip === undefined) {
    return;
  }
  if (!grip.isDrag && Math.hypot(x - grip.x, y - grip.y) > SLOP) {
    grip.isDrag = true;
    grip.card.player.z = ++topZ;
  }
  if (grip.isDrag) {
    grip.card.goal = {
      x: Math.min(Math.max(grip.from.x + x - grip.x, 0), WIDTH),
      y: Math.min(Math.max(grip.from.y + y - grip.y, 0), HEIGHT),
      rotation: 0,
    };
  }
});
table.on("up", () => {
  grip = undefined;
});
table.on("click", ({ player }) => {
  if (player === deck) {
    deal();
  } else {
    cardOf(player)?.flip();
  }
});

const showsDamage = find("input", HTMLInputElement);
const outlines = find("path", SVGPathElement);
table.on("draw", ({ damage }) => {
  if (showsDamage.checked && !damage.isEmpty) {
    const boxes = damage.rects.map(({ x, y, width, height }) => `M${x} ${y}h${width}v${height}h${-width}z`);
    outlines.setAttribute("d", boxes.join(""));
    outlines.animate({ opacity: [1, 1, 0] }, { duration: 1000, fill: "forwards" });
  }
});

find("button", HTMLButtonElement).addEventListener("click", deal);
deal();
