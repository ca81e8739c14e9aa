import { load, mount, Player, Stage } from "celwork/runtime";
import groundArt from "./art/ground.js";
import heroArt from "./art/hero.js";
import slimeArt from "./art/slime.js";
import { HEIGHT, SLIMES, START, WIDTH, walk } from "./level.js";
import { canvas, countHit, direction, onSpace } from "./page.js";

const [groundData, heroData, slimeData] = await Promise.all([load(groundArt), load(heroArt), load(slimeArt)]);

const stage = new Stage({ width: WIDTH, height: HEIGHT, sortByY: true });
stage.add(new Player(groundData));
const hero = stage.add(new Player(heroData, START));
for (const place of SLIMES) {
  stage.add(new Player(slimeData, place)).play("hop");
}

// The boxes "hit" and "hurt" are in the sidecars, art/*.cel.json.
stage.onOverlap("hit", "hurt", ({ b: slime }) => {
  slime.play("splash");
  slime.flash("#ffffff", 120);
  countHit();
});

onSpace(() => hero.isPlaying("attack") || hero.play("attack"));

mount(canvas, stage).on("frame", ({ delta }) => {
  if (hero.isPlaying("attack")) return;
  const way = direction();
  walk(hero, way, delta);
  if (way.x) hero.scaleX = Math.sign(way.x);
  const clip = way.x || way.y ? "walk" : "idle";
  if (!hero.isPlaying(clip)) hero.play(clip);
});
