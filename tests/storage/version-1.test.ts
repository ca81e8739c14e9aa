// Every release must pass this as it stands. A new format version gets fixtures and a test of its own.
import { load } from "celwork/node";
import { describe, expect, test } from "vitest";
import { pictureOf, playerAt } from "../loading/support.js";
import { brief, expectClose, listen, playing } from "../playback/support.js";
import { pixelAt } from "../support/data.js";
import { fixture } from "./support.js";

const COLORS = {
  ".": [0, 0, 0, 0],
  R: [255, 0, 0, 255],
  G: [0, 255, 0, 255],
  B: [0, 0, 255, 255],
  Y: [255, 255, 0, 255],
  W: [255, 255, 255, 255],
  P: [255, 0, 255, 255],
  O: [255, 128, 0, 255],
  T: [0, 128, 128, 255],
  // Faded.
  r: [255, 0, 0, 128],
  g: [0, 255, 0, 153],
  // Half grey on orange: added, multiplied and screened.
  a: [255, 255, 128, 255],
  m: [128, 64, 0, 255],
  s: [255, 192, 128, 255],
};

/** Each layer is its index, frame, cell, alpha and matrix. */
const MOMENTS = [
  {
    play: "parade",
    time: 0,
    clip: "parade",
    layers: [
      [0, 0, 0, 1, 1, 0, 0, 1, -1, -1],
      [1, 0, 3, 1, 1, 0, 0, 1, 6, 0],
      [2, 0, 3, 1, 1, 0, 0, 1, 0, 3],
      [3, 0, 0, 1, 1, 0, 0, 1, 10, 1],
      [5, 0, 0, 1, 4, 0, 0, 1, 8, 6],
      [6, 0, 0, 1, 1, 0, 0, 1, 8, 6],
      [7, 0, 0, 1, 1, 0, 0, 1, 11, 6],
      [8, 0, 0, 1, 1, 0, 0, 1, 14, 6],
    ],
    picture: `
      .OOTT..YY...........
      .OOTT..YY..TTOO.....
      ...........TTOO.....
      .YY.................
      .YY.................
      ....................
      .........OaOOmOOs...
      .........aaOmmOss...`,
  },
  {
    play: "parade",
    time: 159,
    clip: "parade",
    layers: [
      [0, 2, 0, 1, 1, 0, 0, 1, 1, 0],
      [1, 0, 2, 1, 1, 0, 0, 1, 6, 0],
      [2, 0, 3, 1, 1, 0, 0, 1, 2, 3],
      [3, 0, 0, 1, 0, 1, -1, 0, 13, 0],
      [4, 0, 0, 1, 1, 0, 0, 1.5, 16, 0],
      [5, 0, 0, 1, 4, 0, 0, 1, 8, 6],
      [6, 0, 0, 1, 1, 0, 0, 1, 8, 6],
      [7, 0, 0, 1, 1, 0, 0, 1, 11, 6],
      [8, 0, 0, 1, 1, 0, 0, 1, 14, 6],
    ],
    picture: `
      ...WW..GG...TT...RR.
      ...WW..GG...TT...RR.
      ............OO...RR.
      ...YY.......OO......
      ...YY...............
      ....................
      .........OaOOmOOs...
      .........aaOmmOss...`,
  },
  {
    play: "parade",
    time: 250,
    clip: "parade",
    layers: [
      [0, 1, 0, 1, 1, 0, 0, 1, 0, 0],
      [1, 0, 1, 1, 1, 0, 0, 1, 6, 0],
      [2, 0, 0, 1, 1, 0, 0, 1, 4, 4],
      [3, 0, 0, 1, -1, 0, 0, -1, 14, 3],
      [4, 0, 0, 0.5, 1, 0, 0, 2.5, 16, 0],
      [5, 0, 0, 1, 4, 0, 0, 1, 8, 6],
      [6, 0, 0, 1, 1, 0, 0, 1, 8, 6],
      [7, 0, 0, 1, 1, 0, 0, 1, 11, 6],
      [8, 0, 0, 1, 1, 0, 0, 1, 14, 6],
    ],
    picture: `
      .PWWW..BB........rr.
      .PWWW..BB..OOTT..rr.
      ...........OOTT..rr.
      .................rr.
      .....RR..........rr.
      .....RR.............
      .........OaOOmOOs...
      .........aaOmmOss...`,
  },
  {
    play: "parade",
    time: 700,
    clip: "compact",
    layers: [[0, 0, 1, 0.6, 2, 0, 0, 1, 8, 1]],
    picture: `
      ....................
      ...........gg.......
      ...........gg.......
      ....................
      ....................
      ....................
      ....................
      ....................`,
  },
  {
    play: "south",
    time: 250,
    clip: "south",
    layers: [
      [0, 0, 0, 1, 0, 1, -1, 0, 8, 5],
      [1, 0, 0, 1, 1, 0, 0, 1, 10, 0],
    ],
    picture: `
      ............WWW.....
      ............WWW.....
      ....................
      ....................
      ....................
      ....................
      .......WW...........
      .......WW...........`,
  },
];

/** A letter for each pixel. Rounding may differ by 1. */
function lettersOf(picture) {
  const letterAt = (x, y) => {
    const pixel = pixelAt(picture, x, y);
    const isNear = (color) => color.every((value, part) => Math.abs(value - pixel[part]) <= 1);
    return Object.keys(COLORS).find((letter) => isNear(COLORS[letter])) ?? "?";
  };
  return Array.from({ length: picture.height }, (_, y) =>
    Array.from({ length: picture.width }, (_, x) => letterAt(x, y)).join(""),
  );
}

describe.each(["parade.cel.json", "parade.celz"])("%s", (name) => {
  const open = () => load(fixture(`v1/${name}`));

  test.each(MOMENTS)("$play at $time ms", async ({ play, time, clip, layers, picture }) => {
    const data = await open();
    const { showing } = playerAt(data, time, play);
    expect(showing.clip).toBe(clip);
    expectClose(
      showing.layers.map(({ index, frame, cell, alpha, matrix }) => [index, frame, cell, alpha, ...matrix]),
      layers,
    );
    expect(lettersOf(pictureOf(data, time, play))).toEqual(picture.trim().split(/\s+/));
  });

  test("events, sockets, boxes and headings", async () => {
    const player = playing(await open(), "march");
    const events = listen(player, ["event", "end"]);
    player.update(0);
    expect(player.socket("tip")).toMatchObject({ x: 4, y: 0, angle: 90 });
    expect(player.box("hit")).toMatchObject({ x: 0, y: -1, width: 4, height: 2 });
    player.update(400);
    expect(brief(events)).toEqual(["drum@50", "salute@250", "end parade@400"]);
    expect(events[0].userData).toEqual({ loud: true });
    const turned = playing(await open(), "march", { heading: 80 });
    turned.update(0);
    expect(turned.showing.clip).toBe("south");
  });

  test("the user's own values, and no warnings", async () => {
    const data = await open();
    const [clip] = data.toJSON().clips;
    const [layer] = clip.layers;
    expect([layer.userData, layer.frames[1].userData]).toEqual([7, [1, "two", null]]);
    expect([data, clip, layer, layer.frames[1]].map(({ extensions }) => extensions.notes)).toEqual([
      { purpose: "Uses every field of version 1. Never edit it." },
      ["first"],
      { colour: "teal" },
      1,
    ]);
    expect(data.warnings).toEqual([]);
  });
});
