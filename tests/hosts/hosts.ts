// Runs in the page. Each host is stepped by hand, behind the same few functions.
import { CelSprite as PhaserSprite } from "celwork/phaser";
import { CelSprite as PixiSprite } from "celwork/pixi";
import * as Phaser from "phaser";
import { Application, Container, Graphics, Rectangle, Sprite, Texture, Ticker } from "pixi.js";

export const SIDE = 256;
export const BACKGROUND = "#406080";

function readCanvas(canvas) {
  const context = new OffscreenCanvas(SIDE, SIDE).getContext("2d");
  context.drawImage(canvas, 0, 0);
  return context.getImageData(0, 0, SIDE, SIDE).data;
}

async function openPixi(preference) {
  const app = new Application();
  await app.init({ width: SIDE, height: SIDE, background: BACKGROUND, autoStart: false, preference });
  document.body.append(app.canvas);
  const ticker = new Ticker();
  ticker.minFPS = 0;
  ticker.update(0);
  const place = (object, { x = 0, y = 0, angle = 0, scaleX = 1, scaleY = 1, alpha = 1, z = 0, parent }) => {
    Object.assign(object, { x, y, angle, alpha, zIndex: z }).scale.set(scaleX, scaleY);
    return (parent ?? app.stage).addChild(object);
  };
  return {
    app,
    // On a canvas, PixiJS tints translucent pixels only roughly.
    tints: preference === "webgl",
    ticker,
    sprite: (source, options = {}) => place(new PixiSprite(source, { ticker }), options),
    group: (options) => place(new Container(), options),
    square: (options) => place(new Sprite({ texture: Texture.WHITE }), options),
    flip: (sprite) => sprite.scale.set(-sprite.scale.x, sprite.scale.y),
    maskLeftHalf(sprite) {
      sprite.mask = app.stage.addChild(new Graphics().rect(0, 0, SIDE / 2, SIDE).fill("white"));
    },
    zoom: (zoom) => app.stage.scale.set(zoom),
    bounds: (sprite) => new Rectangle().copyFrom(sprite.getBounds().rectangle),
    size: ({ width, height }) => [width, height],
    onPress: (sprite, listener) => Object.assign(sprite, { eventMode: "static" }).on("pointerdown", listener),
    setSpeed: (speed) => Object.assign(ticker, { speed }),
    setPaused: (paused) => Object.assign(ticker, { speed: paused ? 0 : 1 }),
    isShown: ({ visible, renderable }) => visible && renderable,
    setScale: (object, x, y) => object.scale.set(x, y),
    listeners: () => ticker.count,
    step(milliseconds) {
      ticker.update(ticker.lastTime + milliseconds);
      app.render();
    },
    pixels: () => readCanvas(app.canvas),
    close: () => app.destroy(true, { children: true }),
  };
}

/** Phaser probes the canvas's blend modes as it loads. A game that starts before the answer does without them. */
async function blendModesProbed() {
  const game = new Phaser.Game({ type: Phaser.HEADLESS, banner: false, audio: { noAudio: true } });
  while (!game.device.canvasFeatures.supportNewBlendModes) {
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  game.destroy(true);
}

async function openPhaser(type, options) {
  const scene = await new Promise((resolve) => {
    function create() {
      resolve(this);
    }
    const quiet = { banner: false, audio: { noAudio: true } };
    new Phaser.Game({
      type,
      width: SIDE,
      height: SIDE,
      backgroundColor: BACKGROUND,
      scene: { create },
      ...quiet,
      ...options,
    });
  });
  const { game } = scene;
  await new Promise((resolve) => setTimeout(resolve));
  game.loop.stop();
  let time = 0;
  const step = (milliseconds) => {
    time += milliseconds;
    game.step(time, milliseconds);
  };
  const place = (object, { x = 0, y = 0, angle = 0, scaleX = 1, scaleY = 1, alpha = 1, z = 0, parent }) => {
    object.setPosition(x, y).setAngle(angle).setScale(scaleX, scaleY).setAlpha(alpha).setDepth(z);
    parent ? parent.add(object) : scene.add.existing(object);
    return object;
  };
  return {
    scene,
    // Phaser tints nothing on a canvas.
    tints: type === Phaser.WEBGL,
    sprite: (source, options = {}) => place(new PhaserSprite(scene, 0, 0, source), options),
    group: (options) => place(scene.add.container(), options),
    square: (options) => place(scene.add.image(0, 0, "__WHITE"), options),
    flip: (sprite) => sprite.toggleFlipX(),
    maskLeftHalf(sprite) {
      const shape = scene.make
        .graphics()
        .fillStyle(0xffffff)
        .fillRect(0, 0, SIDE / 2, SIDE);
      if (type === Phaser.CANVAS || !sprite.enableFilters) sprite.setMask(shape.createGeometryMask());
      else sprite.enableFilters().filters.external.addMask(shape);
    },
    zoom: (zoom) => scene.cameras.main.setZoom(zoom).centerOn(SIDE / 2 / zoom, SIDE / 2 / zoom),
    bounds: (sprite) => sprite.getBounds(),
    size: ({ displayWidth, displayHeight }) => [displayWidth, displayHeight],
    onPress: (sprite, listener) => sprite.setInteractive({ useHandCursor: true }).on("pointerdown", listener),
    setSpeed: (timeScale) => Object.assign(scene.time, { timeScale }),
    setPaused: (paused) => (paused ? scene.scene.pause() : scene.scene.resume()),
    isShown: (object) => object.willRender(scene.cameras.main),
    setScale: (object, x, y) => object.setScale(x, y),
    listeners: () =>
      scene.sys.updateList.length +
      ["preupdate", "postupdate", "prerender"].reduce(
        (sum, type) => sum + scene.events.listenerCount(type),
        0,
      ),
    step,
    pixels: () => readCanvas(game.canvas),
    close() {
      game.destroy(true);
      step(0);
    },
  };
}

const OPENERS = {
  pixi: () => openPixi("webgl"),
  "pixi on a canvas": () => openPixi("canvas"),
  phaser: () => openPhaser(Phaser.WEBGL),
  "phaser with hard edges": () => openPhaser(Phaser.WEBGL, { antialiasGL: false }),
  "phaser on a canvas": () => blendModesProbed().then(() => openPhaser(Phaser.CANVAS)),
};

export const openHost = (name) => OPENERS[name]();

/** Turns a function of a host into one of its name, which opens it and closes it again. */
export const inHost =
  (use) =>
  async (name, ...args) => {
    const host = await openHost(name);
    try {
      return await use(host, ...args);
    } finally {
      host.close();
    }
  };

/** How many pixels differ by more than `tolerance` in a colour channel, and how many are not the background. */
export function compare(actual, expected, tolerance) {
  let [wrong, drawn] = [0, 0];
  for (let at = 0; at < expected.length; at += 4) {
    const differs = (other, most) =>
      [0, 1, 2].some((rgb) => Math.abs(expected[at + rgb] - other(rgb)) > most);
    wrong += differs((rgb) => actual[at + rgb], tolerance);
    drawn += differs((rgb) => 0x40 + 0x20 * rgb, 0);
  }
  return { wrong, drawn };
}
