// Runs in the page.
import { Player, Stage } from "celwork";
import { dataOf, image, layerData } from "../support/data.js";
import { pictureOf } from "../support/pictures.js";
import { BACKGROUND, compare, SIDE } from "./hosts.js";
import { grid, SCENES, sceneData, skeletonData, soft } from "./skeleton-data.js";
import { inHost } from "./stage-hosts.js";

const PLACE = { x: 120.3, y: 110.6, angle: 17, scaleX: -1.5, scaleY: 1.75, alpha: 0.8 };
const newStage = (background = BACKGROUND) => new Stage({ width: SIDE, height: SIDE, background });
const onStage = (stage, data, { angle = 0, ...place }) =>
  stage.add(new Player(data, { rotation: angle, ...place }));
const armed = () =>
  skeletonData({
    body: {
      shows: { type: "picture", image: "soft" },
      other: { type: "picture", image: "green", rotation: 90 },
    },
    hand: { bone: "hand", shows: { type: "picture", image: "soft", x: 15 } },
    fist: { bone: "tip", shows: { type: "box", vertices: [-4, -4, 4, -4, 4, 4, -4, 4] } },
  });

/** Steps a host and a stage together, and compares their pictures. */
function pacer(host, stage, tolerance) {
  let time = 0;
  stage.update(0);
  return (step) => {
    host.step(step);
    time += step;
    stage.update(time);
    return compare(host.pixels(), pictureOf(stage).data, tolerance);
  };
}

/** Each scene in a CelSprite, or with `isStage` in a CelStage. */
export const scenes = inHost((host, tolerance, isStage) =>
  Object.keys(SCENES).flatMap((name) => {
    const data = sceneData(name);
    const [stage, hosted] = [newStage(), newStage("#0000")];
    const object = isStage ? host.view(hosted) : host.sprite(data, PLACE);
    const step = pacer(host, stage, tolerance);
    host.step(0);
    for (const player of [object.player ?? onStage(hosted, data, PLACE), onStage(stage, data, PLACE)])
      player.play("a");
    const results = [40, 20, 90, 20, 80, 100].map(step).map((result, at) => ({ name, at, ...result }));
    object.destroy();
    return results;
  }),
);

/** A mesh of more triangles than any host's batch holds, and of more vertices than 16 bits count. */
export const largeMesh = inHost((host, tolerance) => {
  const data = skeletonData({ body: { shows: grid({ image: "soft" }, 130) } });
  const stage = newStage();
  for (const x of [80, 110, 140, 170])
    [host.sprite(data, { ...PLACE, x }), onStage(stage, data, { ...PLACE, x })];
  return [pacer(host, stage, tolerance)(0)];
});

/** Plain sprites and skeletons over one another, which the host sorts, tints, nests and masks. */
export const amongOthers = inHost((host, tolerance) => {
  const stage = newStage();
  const step = pacer(host, stage, tolerance);
  const kinds = [
    "a dark colour under a mask",
    "a weighted mesh",
    "pictures that change, in an order that changes",
  ];
  const sources = [layerData({}, soft()), ...kinds.map(sceneData)];
  const pairs = Array.from({ length: 12 }, (_, index) => {
    const place = { x: 60 + 12 * index, y: 60 + 10 * index, z: (index * 5) % 12, scaleX: 1.25, scaleY: 1.25 };
    // On a canvas, only a skeleton in PixiJS is tinted exactly.
    const pair = [host.sprite(sources[index % 4], place), onStage(stage, sources[index % 4], place)];
    if (index < 8 && (host.tints || (host.app && index % 4 > 0))) {
      pair[0].tint = 0xc0ff80;
      pair[1].tint = "#c0ff80";
    }
    return pair;
  });
  host.step(0);
  for (const [sprite, twin] of pairs) for (const player of [sprite.player, twin]) player.play();
  const results = [step(30), step(30)];
  pairs[1][0].visible = pairs[1][1].visible = false;
  results.push(step(100));
  pairs[1][0].visible = pairs[1][1].visible = true;
  results.push(step(100));
  for (const pair of pairs.slice(2)) [pair[0].destroy(), pair[1].dispose()];
  pairs[0][0].visible = pairs[0][1].visible = false;
  host.maskLeftHalf(Object.assign(pairs[1][0], { x: 128 }));
  pairs[1][1].x = 128;
  step(0);
  const halved = pictureOf(stage).data.map((value, at) =>
    (at >> 2) % SIDE < SIDE / 2 ? value : 0x40 + 0x20 * (at & 3),
  );
  return [...results, compare(host.pixels(), halved, tolerance)];
});

/** The picture after each command. */
export const commands = inHost((host, tolerance) => {
  const [data, plain] = [
    armed(),
    layerData({ frames: [{ image: "sheet", sockets: { hand: [5, 5] } }] }, soft()),
  ];
  const stage = newStage();
  const players = [host.sprite(data, PLACE).player, onStage(stage, data, PLACE)];
  const step = pacer(host, stage, tolerance);
  const sword = dataOf({ clips: [{ name: "a", layers: [{ frames: [{ image: "sheet" }] }] }] }, soft(99));
  host.step(0);
  return Object.entries({
    play: (player) => player.play("a"),
    skin: (player) => Object.assign(player, { skin: "green" }),
    "the first skin": (player) => Object.assign(player, { skin: undefined }),
    "another attachment": (player) => player.override("body", { attachment: "other" }),
    "a borrowed picture": (player) => player.override("hand", { attachment: "sheet", from: sword }),
    layer: (player) => player.addLayer({ mask: ["arm"], weight: 0.5 }).play("b"),
    "an attached player": (player) => player.attach(new Player(plain), "tip"),
    flash: (player) => player.flash("#ff000080", 1000),
    "data with no bones": (player) => Object.assign(player, { animation: plain }),
    "an attached skeleton": (player) => player.attach(new Player(data), "hand"),
  }).map(([name, command]) => {
    players.forEach(command);
    return { name, ...step(30) };
  });
});

/** Aims while the game moves the sprite and the target between the tick and the render. */
export const aims = inHost((host, tolerance) => {
  const data = armed();
  const stage = newStage();
  const [sprite, twin] = [host.sprite(data, PLACE), onStage(stage, data, PLACE)];
  const step = pacer(host, stage, tolerance);
  const target = { x: 60, y: 150 };
  const marker = host.square({ alpha: 0 });
  for (const player of [sprite.player, twin]) player.addIk({ bone: "tip", target });
  host.beforeRender(() => {
    twin.x = sprite.x += 6;
    target.y -= 5;
  });
  sprite.attach(marker, "tip");
  return [16, 16, 16].map((milliseconds) => {
    const picture = step(milliseconds);
    const box = sprite.box("fist");
    const places = [sprite.socket("tip"), marker, { x: box.x + box.width / 2, y: box.y + box.height / 2 }];
    return {
      ...picture,
      miss: Math.max(...places.map(({ x, y }) => Math.hypot(x - target.x, y - target.y))),
    };
  });
});

/** The sprite's bounds, those of the pixels that it draws, and how its hits agree with a stage's on a grid. */
export const measures = inHost((host) => {
  const data = sceneData("a dark colour under a mask");
  const stage = newStage("#0000");
  const [sprite, twin] = [host.sprite(data, PLACE), onStage(stage, data, PLACE)];
  const step = pacer(host, stage, 255);
  host.step(0);
  host.onPress(sprite, () => {});
  for (const player of [sprite.player, twin]) player.play("a");
  step(150);
  const isHit = (x, y) =>
    host.app
      ? sprite.containsPoint(sprite.worldTransform.applyInverse({ x, y }))
      : host.scene.input.manager.hitTest({ x, y }, [sprite], host.scene.cameras.main).length > 0;
  const points = Array.from({ length: 32 * 32 }, (_, at) => [(at % 32) * 8 + 0.5, (at >> 5) * 8 + 0.5]);
  const alphas = pictureOf(stage).data.filter((_, at) => at % 4 === 3);
  const drawn = [...alphas.keys()].filter((at) => alphas[at] > 0);
  const [columns, rows] = [drawn.map((at) => at % SIDE), drawn.map((at) => Math.floor(at / SIDE))];
  const { x, y, width, height } = host.bounds(sprite);
  return {
    hits: points.filter(([x, y]) => isHit(x, y)).length,
    disagreements: points.filter(([x, y]) => isHit(x, y) !== twin.hitTest(x, y)).length,
    margins: [
      Math.min(...columns) - x,
      Math.min(...rows) - y,
      x + width - Math.max(...columns),
      y + height - Math.max(...rows),
    ],
  };
});

/** The pages in use after each of two rounds of skins, and after the sprite is destroyed. */
export const pages = inHost((host) => {
  const canvases = [];
  const create = document.createElement;
  const names = ["one", "two", "three"];
  const images = Object.fromEntries(
    names.map((name, index) => [name, image(900, 900, () => [index, 0, 0, 255])]),
  );
  const data = skeletonData(
    { body: { shows: { type: "picture", image: "soft" }, dark: "#804020" } },
    {},
    images,
  );
  document.createElement = (name) => canvases[canvases.push(create.call(document, name)) - 1];
  const count = () => canvases.filter(({ width }) => width === 1020).length;
  const sprite = host.sprite(data);
  const counts = [0, 1].map(() => {
    for (const skin of names) {
      sprite.player.skin = skin;
      host.step(16);
    }
    return count();
  });
  sprite.destroy();
  host.step(16);
  document.createElement = create;
  return [...counts, count()];
});
