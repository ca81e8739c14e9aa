import { AnimationData, type AnimationSpec, type RgbaImage } from "celwork";

export const WIDTH = 1280;
export const HEIGHT = 720;
export const SPRITE = 64;
export const BACKGROUND = "#102030";
export const FRAME_MS = 1000 / 60;
export const TURN_MS = 3000;

type Layer = Omit<AnimationSpec["clips"][number]["layers"][number], "frames">;

export const SPINNING: Layer = {
  rotate: { values: [0, 360], duration: TURN_MS, center: [SPRITE / 2, SPRITE / 2] },
};

/** Numbers from 0 up to 1, the same on every run. */
export function seededRandom(seed = 1): () => number {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** A "disc" fades out towards a circle. A "square" is translucent all over, so nothing in it can be skipped. */
export function softSprite(shape: "disc" | "square"): RgbaImage {
  const data = new Uint8ClampedArray(SPRITE * SPRITE * 4);
  for (let y = 0; y < SPRITE; y++) {
    for (let x = 0; x < SPRITE; x++) {
      const [dx, dy] = [x, y].map((position) => Math.abs((position + 0.5) / (SPRITE / 2) - 1));
      const distance = shape === "disc" ? Math.hypot(dx, dy) : Math.max(dx, dy);
      data.set([40 + x * 3, 40 + y * 3, 160, 250 * (1 - distance * distance)], (y * SPRITE + x) * 4);
    }
  }
  return { width: SPRITE, height: SPRITE, data };
}

export function oneLayer(sprite: RgbaImage, layer: Layer): AnimationData {
  const clips = [{ name: "default", layers: [{ frames: [{ image: "sprite" }], ...layer }] }];
  return new AnimationData({ celwork: 1, images: { sprite: "sprite.png" }, clips }, { "sprite.png": sprite });
}
