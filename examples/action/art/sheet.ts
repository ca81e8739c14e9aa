/** Packs drawn frames into one image, and writes the clips that show them. */
import type { ClipSpec, FrameSpec, LayerSpec, Rect, RgbaImage } from "celwork";
import { MACHINES } from "./machines.js";
import type { Picture } from "./picture.js";

export type DrawnFrame = FrameSpec & { picture: Picture };
export type DrawnLayer = Omit<LayerSpec, "frames"> & { frames: DrawnFrame[] };
export type DrawnClip = Omit<ClipSpec, "layers"> & { layers: DrawnLayer[] };
export type Box = [x: number, y: number, width: number, height: number];

export const looping = (name: string, pictures: Picture[], duration?: number): DrawnClip => ({
  name,
  layers: [{ frames: pictures.map((picture) => ({ picture, duration })) }],
});

export const once = (name: string, frames: DrawnFrame[], next?: string): DrawnClip => ({
  name,
  next,
  layers: [{ playlist: { repeat: 1 }, frames }],
});

function trim(picture: Picture): { area: Rect; left: number; top: number } {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of picture.pixels) {
    [left, top, right, bottom] = [
      Math.min(left, x),
      Math.min(top, y),
      Math.max(right, x),
      Math.max(bottom, y),
    ];
  }
  return { area: { x: 0, y: 0, width: right + 1 - left, height: bottom + 1 - top }, left, top };
}

/** Puts each frame on a line of its own. */
function format(spec: object): string {
  const text = JSON.stringify(
    spec,
    (key, value) => (key === "frames" ? value.map((frame: object) => JSON.stringify(frame)) : value),
    2,
  );
  return `${text.replace(/"\{.*\}"/g, (quoted) => JSON.parse(quoted).replace(/[,:]/g, "$& "))}\n`;
}

/** A picture's origin becomes its player's `x, y`, and boxes are given from there too. */
export function packSheet(name: string, drawn: DrawnClip[]): { image: RgbaImage; json: string } {
  const pictures = drawn.flatMap(({ layers }) =>
    layers.flatMap(({ frames }) => frames.map(({ picture }) => picture)),
  );
  const places = new Map(pictures.map((picture) => [picture, trim(picture)]));
  const width = Math.max(256, ...[...places.values()].map(({ area }) => area.width));
  // In rows, in the order of the clips.
  let [rowEnd, rowTop, height] = [0, 0, 0];
  for (const { area } of places.values()) {
    if (rowEnd + area.width > width) [rowEnd, rowTop] = [0, height];
    Object.assign(area, { x: rowEnd, y: rowTop });
    rowEnd += area.width;
    height = Math.max(height, rowTop + area.height);
  }

  const data = new Uint8ClampedArray(4 * width * height);
  for (const [picture, { area, left, top }] of places) {
    for (const [x, y, colour] of picture.pixels) {
      data.set(
        Buffer.from(colour.slice(1).padEnd(8, "f"), "hex"),
        4 * ((area.y + y - top) * width + area.x + x - left),
      );
    }
  }

  const toFrame = ({ picture, boxes, ...frame }: DrawnFrame): FrameSpec => {
    const { area, left, top } = places.get(picture) ?? trim(picture);
    const moved = Object.entries(boxes ?? {}).map(([box, [x, y, ...size]]) => [
      box,
      [x - left, y - top, ...size],
    ]);
    const rect: Box = [area.x, area.y, area.width, area.height];
    return { image: name, rect, offset: [left, top], ...frame, boxes: boxes && Object.fromEntries(moved) };
  };
  const clips = drawn.map((clip) => ({
    ...clip,
    layers: clip.layers.map((layer) => ({ ...layer, frames: layer.frames.map(toFrame) })),
  }));
  const images = { [name]: { src: `images/${name}.png`, filter: "nearest" } };
  const machines = MACHINES[name] && { [name]: MACHINES[name] };
  return {
    image: { width, height, data },
    json: format({ celwork: machines ? 2 : 1, images, clips, machines }),
  };
}
