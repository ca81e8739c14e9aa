import { CelSprite } from "celwork/phaser";
import { load, type Rect } from "celwork/runtime";
import Phaser from "phaser";
import groundArt from "./art/ground.js";
import heroArt from "./art/hero.js";
import slimeArt from "./art/slime.js";
import { HEIGHT, SLIMES, START, WIDTH, walk } from "./level.js";
import { canvas, countHit, direction, onSpace } from "./page.js";

const { Rectangle } = Phaser.Geom;
/** The canvas has this many pixels for each of the art's, so that motion is smooth. */
const ZOOM = 4;

const [groundData, heroData, slimeData] = await Promise.all([load(groundArt), load(heroArt), load(slimeArt)]);

class Meadow extends Phaser.Scene {
  create(): void {
    this.cameras.main.setOrigin(0).setZoom(ZOOM);
    this.add.existing(new CelSprite(this, 0, 0, groundData));
    const hero = this.add.existing(new CelSprite(this, START.x, START.y, heroData));
    const slimes = SLIMES.map(({ x, y }) =>
      this.add.existing(new CelSprite(this, x, y, slimeData)).setDepth(y),
    );
    for (const slime of slimes) slime.player.play("hop");

    // The event "strike" and the boxes "hit" and "hurt" are in the sidecars, art/*.cel.json.
    hero.player.on("event", ({ name }) => {
      const hit = name === "strike" && hero.box("hit");
      for (const slime of slimes) {
        const hurt = slime.box("hurt");
        if (hit && hurt && Rectangle.Overlaps(rectangleOf(hit), rectangleOf(hurt))) {
          slime.player.play("splash");
          slime.player.flash("#ffffff", 120);
          countHit();
        }
      }
    });

    onSpace(() => hero.player.isPlaying("attack") || hero.player.play("attack"));

    this.events.on("update", (_time: number, delta: number) => {
      if (hero.player.isPlaying("attack")) return;
      const way = direction();
      walk(hero, way, delta);
      hero.setDepth(hero.y);
      if (way.x) hero.scaleX = Math.sign(way.x);
      const clip = way.x || way.y ? "walk" : "idle";
      if (!hero.player.isPlaying(clip)) hero.player.play(clip);
    });
  }
}

function rectangleOf({ x, y, width, height }: Rect): Phaser.Geom.Rectangle {
  return new Rectangle(x, y, width, height);
}

new Phaser.Game({ type: Phaser.WEBGL, canvas, width: WIDTH * ZOOM, height: HEIGHT * ZOOM, scene: Meadow });
