import type { AttachmentTable } from "./tables/attachment-table.js";

/** From its slot's bone to the furthest corner of a picture, or around a nested skeleton of that radius. */
export function reachInBone(
  { matrix: { a, b, c, d, e, f }, regions, mesh }: AttachmentTable,
  radius = 0,
): number {
  const { width, height } = (mesh === undefined && regions[0]) || { width: 0, height: 0 };
  const [x, y] = [e + (a * width + c * height) / 2, f + (b * width + d * height) / 2];
  const scale = Math.hypot(a, b, c, d);
  return (
    Math.hypot(x, y) +
    (Math.hypot(a, b) * width + Math.hypot(c, d) * height) / 2 +
    (scale > 0 ? scale * radius : 0)
  );
}
