import { Player } from "celwork";
import { SoftwareRenderer } from "celwork/software";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { dataOf, frames, image, layerData } from "../support/data.js";
import { between, differences, noise, pictureOf, placements, stageOf } from "../support/pictures.js";

const small = (x) => ({ image: "sheet", rect: [x, 0, 13, 9] });
const busy = (filter) =>
  dataOf(
    {
      images: { sheet: { src: "sheet.png", filter } },
      clips: [
        {
          name: "still",
          layers: [{ frames: [small(0)] }, { frames: [small(5)], origin: [4, 4], blend: "multiply" }],
        },
        {
          name: "spin",
          layers: [{ frames: [small(9)], rotate: { values: [0, 360], duration: 700 }, blend: "add" }],
        },
        {
          name: "burst",
          next: "still",
          layers: [
            { frames: [small(0), small(20)], playlist: { repeat: 2 }, onStop: "hide" },
            {
              frames: [small(3)],
              delay: 150,
              blend: "screen",
              path: {
                points: [
                  [0, 0],
                  [30, 9],
                ],
                duration: 400,
                repeat: 1,
              },
            },
          ],
        },
      ],
    },
    noise(48, 24, 5),
  );
const DATA = [busy("linear"), busy("nearest")];

const which = fc.nat();
const clips = fc.constantFrom("still", "spin", "burst");
const actions = fc.oneof(
  { weight: 4, arbitrary: fc.tuple(fc.constant("update"), between(-50, 300)) },
  { weight: 3, arbitrary: fc.tuple(fc.constant("draw"), fc.nat(1)) },
  { weight: 2, arbitrary: fc.tuple(fc.constant("add"), which, placements, clips) },
  fc.tuple(fc.constant("remove"), which),
  fc.tuple(
    fc.constant("set"),
    which,
    fc.oneof(placements, fc.record({ z: fc.nat(2) }), fc.record({ alpha: between(0, 1) })),
  ),
  fc.tuple(
    fc.constant("set"),
    which,
    fc.oneof(fc.record({ visible: fc.boolean() }), fc.record({ animation: fc.constantFrom(...DATA) })),
  ),
  fc.tuple(fc.constant("play"), which, clips),
  fc.tuple(fc.constant("tint"), which, fc.constantFrom("#f80", null)),
  fc.tuple(fc.constant("background"), fc.constantFrom("transparent", "#123", "#4568")),
);

function change(stage, [kind, first, second, third]) {
  const player = stage.players[first % stage.players.length];
  if (kind === "add") {
    stage.add(new Player(DATA[first % 2], second)).play(third);
  } else if (kind === "background") {
    stage.background = first;
  } else if (kind === "remove") {
    stage.remove(player);
  } else if (kind === "set") {
    Object.assign(player ?? {}, second);
  } else if (kind === "play") {
    player?.play(second);
  } else {
    player?.override(0, { tint: second });
  }
}

test("a partial repaint equals a full one byte for byte, and damage covers every change", () => {
  const property = fc.property(fc.array(actions, { minLength: 20, maxLength: 50 }), (script) => {
    const stage = stageOf([], { width: 110, height: 90 });
    const [renderers, full] = [[new SoftwareRenderer(), new SoftwareRenderer()], new SoftwareRenderer()];
    const fullPicture = () => {
      stage.draw(full, { full: true });
      return full.toImage();
    };
    let time = 0;
    let shown = fullPicture();
    for (const action of script) {
      if (action[0] === "update") {
        time += action[1];
        const damage = stage.update(time);
        const before = shown;
        shown = fullPicture();
        expect(differences(before, shown).filter(([x, y]) => !damage.contains(x, y))).toEqual([]);
      } else if (action[0] === "draw") {
        stage.draw(renderers[action[1]]);
        expect(differences(renderers[action[1]].toImage(), fullPicture())).toEqual([]);
      } else {
        change(stage, action);
      }
    }
  });
  fc.assert(property);
});

describe("damage is no larger than the change", () => {
  const block = layerData({}, image(10, 10));
  const rect = (x, y, width = 10, height = 10) => ({ x, y, width, height });
  function row() {
    const players = [0, 20, 40, 60, 80].map((x) => new Player(block, { x, y: 5 }));
    const stage = stageOf(players, { width: 400, height: 300 });
    stage.update(0);
    return { stage, players };
  }

  test("nothing changed", () => {
    const { stage, players } = row();
    players[1].x = 25;
    players[1].x = 20;
    const damage = stage.update(16);
    expect([damage.isEmpty, damage.rects, damage.contains(25, 8)]).toEqual([true, [], false]);
  });

  test("a move covers the old place and the new, merged where they overlap and clipped to the stage", () => {
    const { stage, players } = row();
    players[0].x = -4;
    players[2].y = 100;
    const damage = stage.update(16);
    expect(damage.rects).toEqual([rect(0, 5), rect(40, 5), rect(40, 100)]);
    expect([damage.contains(49.9, 109), damage.contains(50, 109), damage.isEmpty]).toEqual([
      true,
      false,
      false,
    ]);
  });

  test.each([0, 2, 4])("removing, raising or lowering player %d leaves the others alone", (index) => {
    for (const act of [
      (player) => player.dispose(),
      (player) => Object.assign(player, { z: 1, y: 6 }),
      (player) => Object.assign(player, { z: -1, y: 6 }),
    ]) {
      const { stage, players } = row();
      act(players[index]);
      expect(stage.update(16).rects).toEqual([rect(index * 20, 5, 10, players[index].y + 5)]);
    }
  });

  test("one goes at the bottom as another comes at the top", () => {
    const { stage, players } = row();
    stage.remove(players[0]);
    stage.add(new Player(block, { x: 200 }));
    expect(stage.update(16).rects).toEqual([rect(0, 5), rect(200, 0)]);
  });

  test("a frame that lasts, or a tick, damages nothing until it is over", () => {
    const clip = { name: "a", layers: [{ frames: frames(1), fade: { values: [0.5, 1], duration: 1200 } }] };
    const player = new Player(dataOf({ tick: 120, clips: [clip] }), { x: -20 });
    player.play("a", { startTime: 0 });
    expect([320, 350, 360].map((time) => player.update(time).rects)).toEqual([
      [rect(-20, 0, 64, 32)],
      [],
      [rect(-20, 0, 64, 32)],
    ]);
  });
});

test("hundreds of scattered changes give rectangles that never overlap", () => {
  const dot = layerData({}, image(2, 2));
  const players = Array.from(
    { length: 300 },
    (_, index) => new Player(dot, { x: (index * 131) % 997, y: (index * 257) % 691 }),
  );
  const damage = stageOf(players, { width: 1000, height: 700 }).update(0);
  const overlap = (a, b) =>
    a !== b && a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  expect(damage.rects.length).toBeGreaterThan(50);
  expect(damage.rects.filter((rect) => damage.rects.some((other) => overlap(rect, other)))).toEqual([]);
  expect(players.every(({ x, y }) => damage.contains(x, y) && damage.contains(x + 1, y + 1))).toBe(true);
});

test("damage that is first read after a later update reports the whole stage", () => {
  const player = new Player(layerData({}, image(4, 4)));
  const stage = stageOf([player]);
  const read = stage.update(0);
  const { rects } = read;
  player.x = 1;
  const unread = stage.update(1);
  stage.update(2);
  expect([rects, read.rects]).toEqual(Array(2).fill([{ x: 0, y: 0, width: 4, height: 4 }]));
  expect(unread.rects).toEqual([{ x: 0, y: 0, width: 53, height: 41 }]);
});

test("one renderer can serve stages of different sizes in turn", () => {
  const stages = [53, 300, 53, 20].map((width, index) =>
    stageOf([new Player(DATA[0], { x: index * 3 })], { width }),
  );
  const renderer = new SoftwareRenderer();
  for (const stage of [...stages, stages[0], stages[2]]) {
    stage.draw(renderer);
    expect(renderer.toImage()).toEqual(pictureOf(stage));
  }
});

test("a turned picture with clear surroundings damages all that it draws, and little more", () => {
  const blot = (radius) =>
    image(40, 30, (x, y) => [9, 9, 9, Math.hypot(x - 19.5, y - 14.5) < radius ? 255 : 0]);
  const property = fc.property(
    between(0.8, 26),
    placements,
    between(-180, 180),
    (radius, placement, turn) => {
      const player = new Player(
        layerData({ rotate: { values: [turn], center: [20, 15] }, origin: [-20, -15] }, blot(radius)),
        placement,
      );
      const stage = stageOf([player], { width: 200, height: 200 });
      const damage = stage.update(0);
      const drawn = differences(pictureOf(stage), pictureOf(stageOf([], { width: 200, height: 200 })));
      expect(drawn.filter(([x, y]) => !damage.contains(x, y))).toEqual([]);
    },
  );
  fc.assert(property);
  const [{ width }] = new Player(layerData({}, blot(10)), { rotation: 45 }).update(0).rects;
  expect(width).toBeLessThan(27);
});
