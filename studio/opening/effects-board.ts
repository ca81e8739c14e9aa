import { AnimationData, type LayerSpec, type RgbaImage } from "celwork";

/** Pixels: the side of the picture, and of a tile with its caption. */
const SIDE = 96;
const [TILE_WIDTH, TILE_HEIGHT] = [150, 170];
const [LEFT, TOP, ROW_GAP] = [30, 50, 50];
const MIDDLE: [number, number] = [SIDE / 2, SIDE / 2];
const PLAIN = { frames: [{ image: "picture" }] };

type Tile = readonly [caption: string, layer: LayerSpec];

const MODES: readonly Tile[] = [
  ["0 copy", { ...PLAIN, blend: "copy", keyed: false }],
  ["1 keyed copy", { ...PLAIN, blend: "copy" }],
  ["2 normal", { ...PLAIN, keyed: false, fade: { values: [0.7] } }],
  ["3 keyed normal", { ...PLAIN, fade: { values: [0.7] } }],
  ["4 add", { ...PLAIN, blend: "add" }],
];

const CHANNELS: readonly Tile[] = [
  ["playlist", { frames: ["picture", "mirrored", "upside-down"].map((image) => ({ image, duration: 400 })) }],
  ["fade", { ...PLAIN, fade: { values: [1, 0, 1], duration: 2400, ease: "ease-in-out" } }],
  [
    "cells",
    {
      frames: [{ image: "picture", offset: [SIDE / 4, SIDE / 4] }],
      cells: { width: SIDE / 2, height: SIDE / 2, duration: 2400 },
    },
  ],
  [
    "path",
    {
      ...PLAIN,
      path: {
        points: [
          [0, -16],
          [16, 12],
          [-16, 12],
        ],
        closed: true,
        duration: 2400,
      },
    },
  ],
  ["rotate", { ...PLAIN, rotate: { values: [0, 360], duration: 2400, center: MIDDLE } }],
  [
    "scale",
    {
      ...PLAIN,
      scale: {
        values: [0.5, 1.2],
        duration: 1200,
        direction: "alternate",
        ease: "ease-in-out",
        center: MIDDLE,
      },
    },
  ],
];

const ROWS = [
  { title: "The five draw modes", tiles: MODES },
  { title: "The six channels", tiles: CHANNELS },
];
const SIZE: [number, number] = [
  2 * LEFT + CHANNELS.length * TILE_WIDTH,
  TOP + 2 * TILE_HEIGHT + ROW_GAP + 20,
];

/** The draw modes and the channels side by side, on any image. The colour of its corner is the key. */
export function effectsBoard(image: RgbaImage, colorKey = "corner"): AnimationData {
  const tiles = ROWS.flatMap(({ tiles }, row) =>
    tiles.map(([name, layer], column): LayerSpec => {
      const [x, y] = cornerOf(row, column);
      return { ...layer, name, origin: [x + (TILE_WIDTH - SIDE) / 2, y + 22] };
    }),
  );
  const pictures = {
    picture: fitted(image, 1, 1),
    mirrored: fitted(image, -1, 1),
    "upside-down": fitted(image, 1, -1),
  };
  const keyed = Object.keys(pictures).map((name) => [name, { src: `${name}.png`, colorKey }]);
  const pixels = Object.entries({ ...pictures, board: drawBoard() }).map(([name, picture]) => [
    `${name}.png`,
    picture,
  ]);
  const layers = [{ name: "board", frames: [{ image: "board" }] }, ...tiles];
  return new AnimationData(
    {
      celwork: 1,
      size: SIZE,
      images: { board: "board.png", ...Object.fromEntries(keyed) },
      clips: [{ name: "effects", layers }],
    },
    Object.fromEntries(pixels),
  );
}

function cornerOf(row: number, column: number): [number, number] {
  return [LEFT + column * TILE_WIDTH, TOP + row * (TILE_HEIGHT + ROW_GAP)];
}

function contextOf(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext("2d");
  if (context === null) {
    throw new Error("This browser cannot draw on a canvas.");
  }
  return context;
}

/** Sampled without smoothing, so that the key's colour stays exact. Beyond the image's edges its corner is repeated. */
function fitted(image: RgbaImage, flipX: number, flipY: number): RgbaImage {
  const step = Math.max(image.width, image.height) / SIDE;
  const source = new Uint32Array(image.data.buffer, image.data.byteOffset, image.width * image.height);
  const pixels = new Uint32Array(SIDE * SIDE).map((_, at) => {
    const x = Math.floor(image.width / 2 + flipX * ((at % SIDE) + 0.5 - SIDE / 2) * step);
    const y = Math.floor(image.height / 2 + flipY * (Math.floor(at / SIDE) + 0.5 - SIDE / 2) * step);
    return source[x >= 0 && y >= 0 && x < image.width && y < image.height ? y * image.width + x : 0];
  });
  return { width: SIDE, height: SIDE, data: new Uint8ClampedArray(pixels.buffer) };
}

function drawBoard(): RgbaImage {
  const context = contextOf(...SIZE);
  const write = (text: string, x: number, y: number, align: CanvasTextAlign): void => {
    Object.assign(context, {
      fillStyle: "#e6e8ee",
      font: "600 15px system-ui, sans-serif",
      textAlign: align,
    });
    context.fillText(text, x, y);
  };
  context.fillStyle = "#1f2433";
  context.fillRect(0, 0, ...SIZE);
  for (const [row, { title, tiles }] of ROWS.entries()) {
    write(title, LEFT + 6, cornerOf(row, 0)[1] - 14, "left");
    for (const [column, [caption]] of tiles.entries()) {
      const [x, y] = cornerOf(row, column);
      // Stripes show what each mode lets through.
      for (let stripe = 0; stripe < 7; stripe++) {
        context.fillStyle = stripe % 2 === 0 ? "#33507a" : "#2a3f63";
        context.fillRect(x + 6, y + 20 * stripe, TILE_WIDTH - 12, 20);
      }
      write(caption, x + TILE_WIDTH / 2, y + 162, "center");
    }
  }
  return context.getImageData(0, 0, ...SIZE);
}
