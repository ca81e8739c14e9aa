import { CelSprite } from "celwork/phaser";
import { load } from "celwork/web";
import Phaser from "phaser";
import { HEIGHT, SCENERY, WIDTH } from "../../yard/layout.js";
import { find, say } from "../page.js";

const GRASS = new Phaser.Geom.Rectangle(40, 170, WIDTH - 80, HEIGHT - 185);
const HENS = 7;

const [scenery, girlLook, henLook] = await Promise.all(
  ["scenery", "girl", "hen"].map((name) => load(`../../yard/${name}.cel.json`)),
);

class Farm extends Phaser.Scene {
  preload(): void {
    this.load.image("lantern", "/effects/images/lantern.png");
  }

  create(): void {
    this.add.existing(new CelSprite(this, 0, 0, scenery)).player.play("ground");
    for (const { clip, x, y } of SCENERY) {
      this.add
        .existing(new CelSprite(this, x, y, scenery))
        .setDepth(y)
        .player.play(clip);
    }
    for (let count = 0; count < HENS; count++) {
      this.addHen();
    }
    this.addGirl();
    say(`${HENS} hens are pecking`);
  }

  private addHen(): void {
    const { x, y } = GRASS.getRandomPoint();
    const hen = this.add.existing(new CelSprite(this, x, y, henLook)).setDepth(y);
    hen.player.heading = Phaser.Math.RND.pick([0, 180]);
    hen.player.play("peck");
    hen.player.seek(Math.random() * 640);
    hen.setInteractive({ useHandCursor: true }).on("pointerdown", () => {
      say("A hen runs off");
      hen.player.play("run");
      this.travel(hen, GRASS.getRandomPoint(), 260, () => hen.player.play("peck"));
    });
  }

  private addGirl(): void {
    const girl = this.add.existing(new CelSprite(this, 400, 345, girlLook)).setDepth(345);
    girl.player.play("walk");
    girl.player.pause();

    // One of Phaser's own images hangs from the socket in her frames.
    const lantern = this.add.image(0, 0, "lantern").setOrigin(0.5, 0.1).setScale(0.45);
    girl.attach(lantern, "hand");
    this.events.on("postupdate", () => lantern.setDepth(girl.depth + 0.1));

    this.input.on("pointerdown", ({ x, y }: Phaser.Input.Pointer, hit: readonly unknown[]) => {
      if (hit.length === 0) {
        say("She walks over");
        girl.player.resume();
        this.travel(girl, { x, y: Math.max(y, GRASS.top) }, 170, () => girl.player.pause());
      }
    });
  }

  /** `pace` is in pixels a second. The heading picks the clip that faces the right way. */
  private travel(
    sprite: CelSprite,
    goal: { x: number; y: number },
    pace: number,
    onComplete: () => void,
  ): void {
    sprite.player.heading = Phaser.Math.RadToDeg(Phaser.Math.Angle.BetweenPoints(sprite, goal));
    this.tweens.killTweensOf(sprite);
    this.tweens.add({
      targets: sprite,
      x: goal.x,
      y: goal.y,
      duration: (1000 * Phaser.Math.Distance.BetweenPoints(sprite, goal)) / pace,
      onUpdate: () => sprite.setDepth(sprite.y),
      onComplete,
    });
  }
}

new Phaser.Game({
  type: Phaser.WEBGL,
  canvas: find("canvas", HTMLCanvasElement),
  parent: find(".stage", HTMLDivElement),
  width: WIDTH,
  height: HEIGHT,
  audio: { noAudio: true },
  scene: Farm,
});
