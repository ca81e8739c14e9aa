import { CelSprite } from "celwork/pixi";
import { load } from "celwork/web";
import { Application, Container, Text } from "pixi.js";
import { find, say } from "../page.js";

const [WIDTH, HEIGHT] = [960, 528];
/** The spades, from ace to king, are the last of the 52 cells. */
const FIRST_SPADE = 39;
const CARDS = 13;

const app = new Application();
await app.init({
  canvas: find("canvas", HTMLCanvasElement),
  width: WIDTH,
  height: HEIGHT,
  resolution: devicePixelRatio,
  background: "#1d2a4d",
});
const look = await load("../../cards/cards.cel.json");

// An ordinary container fans the cards out about a point below the canvas, and sways.
const fan = app.stage.addChild(new Container({ x: WIDTH / 2, y: 830 }));
app.ticker.add(({ lastTime }) => {
  fan.angle = 2 * Math.sin(lastTime / 1200);
});

for (let index = 0; index < CARDS; index++) {
  const card = new CelSprite(look, {
    ticker: app.ticker,
    angle: (index - (CARDS - 1) / 2) * 4.7,
    pivot: { x: 0, y: 640 },
    eventMode: "static",
    cursor: "pointer",
    // So that the pointer misses the card's shadow.
    hitThreshold: 0.6,
  });
  fan.addChild(card);

  const { player } = card;
  let isFaceUp = true;
  player.override("face", { cell: FIRST_SPADE + index });
  player.play("face");
  card.on("pointerover", () => {
    if (player.clip === "face") player.play("win");
  });
  card.on("pointertap", () => {
    isFaceUp = !isFaceUp;
    player.play(isFaceUp ? "flip" : "unflip");
  });
  player.on("event", () => say(`Card ${index + 1} turned face ${isFaceUp ? "up" : "down"}`));
}

const style = { fill: "#ecc565", fontFamily: "sans-serif", fontSize: 26, letterSpacing: 6 };
app.stage.addChild(new Text({ text: "PICK A CARD", style, anchor: 0.5, x: WIDTH / 2, y: 450 }));
say(`${CARDS} cards`);
