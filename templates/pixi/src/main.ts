// Lets PixiJS run under a content security policy that forbids eval.
import "pixi.js/unsafe-eval";
import { CelSprite } from "celwork/pixi";
import { load, type Rect } from "celwork/runtime";
import { Application, Rectangle } from "pixi.js";
import groundArt from "./art/ground.js";
import heroArt from "./art/hero.js";
import slimeArt from "./art/slime.js";
import { HEIGHT, SLIMES, START, WIDTH, walk } from "./level.js";
import { canvas, countHit, direction, onSpace } from "./page.js";

const app = new Application();
const [groundData, heroData, slimeData] = await Promise.all([
  load(groundArt),
  load(heroArt),
  load(slimeArt),
  app.init({ canvas, width: WIDTH, height: HEIGHT, resolution: 4, roundPixels: true }),
]);

const { stage, ticker } = app;
stage.addChild(new CelSprite(groundData, { ticker }));
const hero = stage.addChild(new CelSprite(heroData, { ticker, ...START, zIndex: START.y }));
const slimes = SLIMES.map(({ x, y }) =>
  stage.addChild(new CelSprite(slimeData, { ticker, x, y, zIndex: y })),
);
for (const slime of slimes) slime.player.play("hop");

// The event "strike" and the boxes "hit" and "hurt" are in the sidecars, art/*.cel.json.
hero.player.on("event", ({ name }) => {
  const hit = name === "strike" && hero.box("hit");
  for (const slime of slimes) {
    const hurt = slime.box("hurt");
    if (hit && hurt && rectangleOf(hit).intersects(rectangleOf(hurt))) {
      slime.player.play("splash");
      slime.player.flash("#ffffff", 120);
      countHit();
    }
  }
});

onSpace(() => hero.player.isPlaying("attack") || hero.player.play("attack"));

ticker.add(({ deltaMS }) => {
  if (hero.player.isPlaying("attack")) return;
  const way = direction();
  walk(hero, way, deltaMS);
  hero.zIndex = hero.y;
  if (way.x) hero.scale.x = Math.sign(way.x);
  const clip = way.x || way.y ? "walk" : "idle";
  if (!hero.player.isPlaying(clip)) hero.player.play(clip);
});

function rectangleOf({ x, y, width, height }: Rect): Rectangle {
  return new Rectangle(x, y, width, height);
}
