import { expect, test } from "vitest";
import { baked, rigOf } from "./support.js";

const SIDE = 256;

/** A gentle gradient, crossed by lines that are thinner than a pixel of the bake. */
function ruled() {
  const data = new Uint8ClampedArray(SIDE * SIDE * 4);
  for (let at = 0; at < SIDE * SIDE; at++) {
    const [x, y] = [at % SIDE, Math.floor(at / SIDE)];
    data.set(x % 61 < 2 || y % 47 < 1 ? [0, 0, 0, 255] : [100 + x / 4, 200 - y / 4, 90, 255], at * 4);
  }
  return { width: SIDE, height: SIDE, data };
}

test.each([
  [4, 10],
  [4, 80],
  [3, 35],
  [6, 35],
])("at %d samples a side and a pitch of %d, thin lines keep their weight", async (supersample, pitch) => {
  const pictureWith = async (more) => {
    const material = { texture: { image: ruled(), filter: "linear" }, doubleSided: true, ...more };
    const positions = [-1, 0, 0, 1, 0, 0, -1, 2, 0, 1, 2, 0];
    const mesh = { bone: 0, positions, indices: [0, 1, 2, 2, 1, 3], uvs: [0, 0, 1, 0, 0, 1, 1, 1], material };
    const options = { directions: 1, heading: 70, pitch, size: [64, 64], supersample };
    return (await baked(rigOf([mesh]), options)).picture().data;
  };
  // A face with an emissive texture reads its textures for every sample, and a black one adds no light.
  const image = { width: 1, height: 1, data: Uint8ClampedArray.of(0, 0, 0, 255) };
  const exact = await pictureWith({ emissive: [1, 1, 1], emissiveTexture: { image } });
  const usual = await pictureWith({});
  expect(new Set(exact).size).toBeGreaterThan(50);
  expect(Math.max(...Array.from(usual, (byte, at) => Math.abs(byte - exact[at])))).toBeLessThanOrEqual(4);
});
