// The hosts' own loaders and sprites, used as docs/reference/hosts.md shows.
import { Player, Stage } from "celwork";
import { load } from "celwork/web";
import { AnimatedSprite, Assets, Texture } from "pixi.js";
import { pictureOf } from "../support/pictures.js";
import { BACKGROUND, compare, inHost, SIDE } from "./hosts.js";

const MIDDLE = SIDE / 2;

async function pixiPlayer({ app, ticker }, stem) {
  const sheet = await Assets.load(`/${stem}.json`);
  const sheets = [sheet, ...sheet.linkedSheets];
  const entries = Object.assign({}, ...sheets.map(({ data }) => data.frames));
  const play = (clip) => {
    const frames = sheet.data.animations[`${stem.replace("@2x", "")}/${clip}`].map((name) => ({
      texture: Texture.from(name),
      time: entries[name].duration,
    }));
    const sprite = new AnimatedSprite({
      textures: frames,
      updateAnchor: true,
      autoUpdate: false,
      x: MIDDLE,
      y: MIDDLE,
    });
    const update = () => sprite.update(ticker);
    ticker.add(update);
    app.stage.addChild(sprite).play();
    return sprite.on("destroyed", () => ticker.remove(update));
  };
  return { play, pages: sheets.length, unload: () => Assets.unload(`/${stem}.json`) };
}

async function phaserPlayer(host, stem, format) {
  const { scene } = host;
  if (format === "aseprite") {
    scene.load.aseprite(stem, `/${stem}.png`, `/${stem}.json`);
  } else {
    scene.load.multiatlas(stem, `/${stem}.json`, "/");
    scene.load.animation(`${stem}-anims`, `/${stem}.anims.json`);
  }
  // The loader takes up further files as the game steps.
  const stepping = setInterval(() => host.step(0), 10);
  await new Promise((resolve) => scene.load.once("complete", resolve).start());
  clearInterval(stepping);
  if (format === "aseprite") {
    scene.anims.createFromAseprite(stem);
    for (const { name, repeat } of scene.cache.json.get(stem).meta.frameTags) {
      scene.anims.get(name).repeat = repeat === undefined ? -1 : 0;
    }
  }
  const play = (clip) =>
    scene.add.sprite(MIDDLE, MIDDLE, stem).play(format === "aseprite" ? clip : `${stem}/${clip}`);
  return { play, pages: scene.textures.get(stem).source.length };
}

/** Plays clips in the host and, from `reference`, in software. They are compared at each of `times`. */
export const playAtlas = inHost(async (host, { stem, format, reference, clips, times, beside }) => {
  const open = (name) => (host.app ? pixiPlayer : phaserPlayer)(host, name, format);
  // PixiJS keeps the last frame of a name, and Phaser the first animation.
  const before = beside && (await open(beside[0]));
  const { play, pages, unload } = await open(stem);
  const after = beside && (await open(beside[1]));
  const data = await load(reference);
  const results = [];
  for (const clip of clips) {
    const stage = new Stage({ width: SIDE, height: SIDE, background: BACKGROUND });
    stage.add(new Player(data, { x: MIDDLE, y: MIDDLE })).play(clip, { startTime: 0 });
    const sprite = play(clip);
    times.forEach((time, index) => {
      host.step(time - (times[index - 1] ?? 0));
      stage.update(time);
      results.push({ clip, time, ...compare(host.pixels(), pictureOf(stage).data, 2) });
    });
    sprite.destroy();
  }
  await Promise.all([unload?.(), before?.unload?.(), after?.unload?.()]);
  return { pages, results };
});

export const sizeInPixi = inHost(async (host, stem) => {
  const { play, unload } = await pixiPlayer(host, stem);
  const sprite = play("even");
  const size = [sprite.width, sprite.height];
  sprite.destroy();
  await unload();
  return size;
});

/** For a light on each side, the brightness a little to the left of the middle, to the right, above and below. */
export const light = inHost(async (host, stem) => {
  const { play } = await phaserPlayer(host, stem, "phaser");
  const { lights, anims } = host.scene;
  // Its pivot is its underside, 30 pixels below its middle.
  const stone = play(anims.anims.keys()[0].slice(`${stem}/`.length)).setY(MIDDLE + 30);
  if (stone.setLighting) stone.setLighting(true);
  else stone.setPipeline("Light2D");
  const lamp = lights.enable().setAmbientColor(0).addLight(0, 0, 1000, 0xffffff, 1, 30);
  const sides = [
    [-1, 0],
    [1, 0],
    [0, -1],
    [0, 1],
  ];
  return sides.map(([x, y]) => {
    lamp.setPosition(MIDDLE + 120 * x, MIDDLE + 120 * y);
    host.step(1);
    const pixels = host.pixels();
    return sides.map(([across, down]) => pixels[((MIDDLE + 12 * down) * SIDE + MIDDLE + 12 * across) * 4]);
  });
});
