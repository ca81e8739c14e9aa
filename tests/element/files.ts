import sharp from "sharp";

const [RED, BLUE] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
];

/** Pixel art of 4×2: red on the left and blue on the right. */
export async function dotFiles() {
  const row = [RED, RED, BLUE, BLUE].flat();
  const image = sharp(Buffer.from([...row, ...row]), { raw: { width: 4, height: 2, channels: 4 } });
  const frame = { image: "dots", offset: [-7, -9] };
  const still = [{ frames: [frame] }];
  const data = {
    celwork: 1,
    images: { dots: { src: "dots.png", filter: "nearest" } },
    clips: [
      { name: "once", duration: 200, events: [{ at: 0, name: "begin" }], layers: still },
      { name: "blink", layers: [{ frames: [frame], fade: { values: [1, 0.5, 1], duration: 400 } }] },
      { name: "intro", duration: 100, next: "blink", layers: still },
      {
        name: "slide",
        layers: [
          {
            frames: [frame],
            path: {
              points: [
                [0, 0],
                [16, 0],
              ],
              duration: 60_000,
              repeat: 1,
            },
          },
        ],
      },
    ],
  };
  return {
    "/dots.png": await image.clone().png().toBuffer(),
    "/dots.gif": await image.clone().gif().toBuffer(),
    "/dots.json": JSON.stringify(data),
    "/sized.json": JSON.stringify({ ...data, size: [80, 40] }),
    "/marked-up.json": JSON.stringify({
      ...data,
      clips: [{ name: "a", next: "<img src=x>", layers: still }],
    }),
  };
}
