// Runs in the page. A host's own features, on a CelSprite and on the host's plain image of the same picture.
import { Player } from "celwork";
import { ColorMatrixFilter, Graphics, Sprite, Texture } from "pixi.js";
import { image, layerData } from "../support/data.js";
import { compare, inHost } from "./hosts.js";
import { skeletonData } from "./skeleton-data.js";

const picture = (width = 24) => image(width, 16, (x, y) => [40 + ((x * 9) % 200), y * 15, 200, 255]);

function canvasOf({ width, height, data }) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d").putImageData(new ImageData(new Uint8ClampedArray(data), width), 0, 0);
  return canvas;
}

/** Each may return what undoes it. */
const IN_PIXI = {
  "a child": (object) =>
    void Object.assign(object, { allowChildren: true }).addChild(
      new Graphics().rect(9, 9, 30, 30).fill("red"),
    ),
  "a filter": (object) => {
    object.filters = [new ColorMatrixFilter()];
    object.filters[0].negative();
  },
  // A plain sprite is faded twice as a render group.
  "a render group of its own": (object) =>
    void Object.assign(object, { alpha: 0.5, isRenderGroup: "player" in object }),
  "a blend mode": (object) => void Object.assign(object, { blendMode: "multiply" }),
  "a pivot and a skew": (object) => void object.updateTransform({ pivotX: 4, pivotY: 2, skewX: 0.25 }),
  "a generated texture": (object, { app }) => {
    const copy = app.stage.addChild(new Sprite(app.renderer.generateTexture(object)));
    return () => copy.destroy(true);
  },
};

const IN_PHASER = {
  "a scrolled and zoomed camera": (object, { scene }) => {
    object.setScrollFactor(0.5, 0.25);
    scene.cameras.main.setScroll(-60, -80).setZoom(2).setAlpha(0.5);
    return () => scene.cameras.main.setScroll(0, 0).setZoom(1).setAlpha(1);
  },
  "a container under a scrolled camera": (object, { scene }) => {
    scene.add.container(10, 20, [object]).setScale(2).setAlpha(0.5);
    scene.cameras.main.setScroll(30, 40);
    return () => scene.cameras.main.setScroll(0, 0);
  },
  "whole pixels": (object, { scene }) => {
    object.setPosition(100.25, 90.25);
    scene.cameras.main.setRoundPixels(true);
    return () => scene.cameras.main.setRoundPixels(false);
  },
  "a tint that fills": (object) =>
    void (object.setTintMode ? object.setTint(0xff00).setTintMode(1) : object.setTintFill(0xff00)),
  "a tint for each corner": (object) => void object.setTint(0xff0000, 0xff00, 0xff, 0xffffff),
  "a blend mode": (object) => void object.setBlendMode(2),
  "an effect": (object) => void (object.postFX ?? object.enableFilters().filters.external).addColorMatrix(),
  "a light": (object, { scene }) => {
    if (object.setLighting) object.setLighting(true);
    else object.setPipeline("Light2D");
    const lamp = scene.lights.enable().addLight(100, 90, 80);
    return () => scene.lights.removeLight(lamp);
  },
  "a render texture": (object, { scene }) => {
    const copy = scene.add.renderTexture(0, 100, 256, 128).setOrigin(0).draw(object);
    copy.render?.();
    return () => copy.destroy();
  },
};

/** With `hasBones`, the sprite shows the picture on a skeleton. */
export const features = inHost((host, hasBones) => {
  const { app, scene } = host;
  const slots = { body: { shows: { type: "picture", image: "own", x: 12, y: 8 } } };
  const data = hasBones ? skeletonData(slots, {}, { own: picture() }) : layerData({}, picture());
  const texture = app
    ? Texture.from(canvasOf(picture()))
    : scene.textures.addImage("plain", canvasOf(picture()));
  const plain = () =>
    app ? app.stage.addChild(new Sprite(texture)) : scene.add.image(0, 0, "plain").setOrigin(0);
  return Object.entries(app ? IN_PIXI : IN_PHASER).map(([name, apply]) => {
    const [actual, expected] = [() => host.sprite(data), plain].map((make) => {
      const object = Object.assign(make(), { x: 100, y: 90 });
      // A plain sprite that has been drawn is misplaced in a generated texture.
      if (make !== plain) host.step(1);
      const undo = apply(object, host);
      host.step(1);
      const pixels = host.pixels();
      undo?.();
      object.destroy();
      return pixels;
    });
    return { name, ...compare(actual, expected, 2) };
  });
});

/** After each change, how the picture differs from that of a new sprite in the same state. */
export const lateChanges = inHost((host) => {
  const narrow = layerData({ frames: [{ image: "sheet", sockets: { hand: [8, 8] } }] }, picture());
  // A picture this wide has a page of its own.
  const wide = layerData({}, picture(1100));
  const steps = {
    "a flip": ({ player }) => Object.assign(player, { x: 30, scaleX: -1 }),
    "another page": ({ player }) => Object.assign(player, { animation: wide }),
    "the first page": ({ player }) => Object.assign(player, { animation: narrow, scaleX: 2 }),
    "a change while hidden": (sprite, render) => {
      sprite.visible = false;
      render();
      sprite.player.y = 12;
      render();
      sprite.visible = true;
    },
    "a second layer": (sprite) => {
      sprite.sword = new Player(narrow, { rotation: 90 });
      sprite.player.attach(sprite.sword, "hand");
    },
    "another order": ({ sword }) => Object.assign(sword, { z: -1 }),
    "one layer again": ({ sword }) => sword.detach(),
  };
  // No time passes in this: the game's commands come between the tick and the render.
  const render = () => (host.app ? host.app.render() : host.step(0));
  const sprite = host.sprite(narrow, { x: 60, y: 60 });
  render();
  const pictures = Object.values(steps).map((change) => {
    change(sprite, render);
    render();
    return host.pixels();
  });
  sprite.destroy();
  return Object.keys(steps).map((name, index) => {
    const fresh = host.sprite(narrow, { x: 60, y: 60 });
    for (const change of Object.values(steps).slice(0, index + 1)) change(fresh, () => {});
    host.step(1);
    const result = { name, ...compare(pictures[index], host.pixels(), 0) };
    fresh.destroy();
    return result;
  });
});
