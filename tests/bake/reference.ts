// The slowest rasteriser there is: every sample asks every triangle, in doubles.
import { pixelAt } from "../support/data.js";
import { project, radians, range, toByte, toLinear, toView } from "./support.js";

/** Pixels. A sample this near to an edge may fall on either side, once corners are rounded to a grid. */
const EDGE = 0.02;

const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);
const unit = (vector) => vector.map((value) => value / Math.hypot(...vector));
const mix = (rows, weights) =>
  rows[0].map((_, at) =>
    dot(
      weights,
      rows.map((row) => row[at]),
    ),
  );
const modulo = (value, size) => ((value % size) + size) % size;

const WRAPS = {
  clamp: (index, size) => Math.min(Math.max(index, 0), size - 1),
  repeat: modulo,
  mirror: (index, size) => Math.min(modulo(index, 2 * size), modulo(-1 - index, 2 * size)),
};

/** Linear colour. Texels are decoded before they are mixed, as glTF asks. */
export function sampleTexture({ image, wrap, filter }, [u, v]) {
  const texel = (x, y) =>
    pixelAt(image, WRAPS[wrap[0]](x, image.width), WRAPS[wrap[1]](y, image.height)).map((byte, at) =>
      at < 3 ? toLinear(byte) : byte / 255,
    );
  if (filter === "nearest") return texel(Math.floor(u * image.width), Math.floor(v * image.height));
  const [x, y] = [u * image.width - 0.5, v * image.height - 0.5];
  const [left, top] = [Math.floor(x), Math.floor(y)];
  const row = (at) => mix([texel(left, at), texel(left + 1, at)], [1 - (x - left), x - left]);
  return mix([row(top), row(top + 1)], [1 - (y - top), y - top]);
}

/** What multiplies the base colour of a surface with this normal, in view space. */
export function brightness(normal, { light, intensity, ambient }) {
  const [azimuth, elevation] = light.map(radians);
  const toLight = [
    Math.sin(azimuth) * Math.cos(elevation),
    Math.sin(elevation),
    Math.cos(azimuth) * Math.cos(elevation),
  ];
  return ambient + intensity * Math.max(0, dot(unit(normal), toLight));
}

function flatNormal([a, b, c]) {
  const [u, v] = [mix([a, b], [-1, 1]), mix([a, c], [-1, 1])];
  return range(3).map(
    (axis) => u[(axis + 1) % 3] * v[(axis + 2) % 3] - u[(axis + 2) % 3] * v[(axis + 1) % 3],
  );
}

function trianglesOf(mesh, camera, { heading, pitch }) {
  const indices = mesh.indices ?? range(mesh.positions.length / 3);
  return range(indices.length / 3).flatMap((triangle) => {
    const rowsOf = (numbers, width) =>
      numbers &&
      indices.slice(triangle * 3, triangle * 3 + 3).map((at) => numbers.slice(at * width, (at + 1) * width));
    const points = rowsOf(mesh.positions, 3);
    const flat = flatNormal(points);
    const side = Math.sign(toView(flat, heading, pitch)[2]);
    if (side < 0 && !mesh.material.doubleSided) return [];
    return {
      material: mesh.material,
      corners: points.map((point) => project(camera, point, heading, pitch)),
      normals: (rowsOf(mesh.normals, 3) ?? [flat, flat, flat]).map((normal) =>
        toView(unit(normal), heading, pitch).map((value) => value * side),
      ),
      colors: rowsOf(mesh.colors, 4),
      uvs: rowsOf(mesh.uvs, 2),
    };
  });
}

/** The weight of each corner at a point, and the point's distance inside the nearest edge. */
function locate(corners, x, y) {
  const edges = range(3).map((corner) => {
    const [from, to] = [corners[(corner + 1) % 3], corners[(corner + 2) % 3]];
    const [across, down] = [to[0] - from[0], to[1] - from[1]];
    return { area: across * (y - from[1]) - down * (x - from[0]), length: Math.hypot(across, down) };
  });
  const whole = edges[0].area + edges[1].area + edges[2].area;
  const inside = Math.min(...edges.map(({ area, length }) => (area * Math.sign(whole)) / length));
  return { weights: edges.map(({ area }) => area / whole), inside };
}

function shade({ material, corners, normals, colors, uvs }, weights, lighting) {
  const { color, texture, alphaMode, alphaCutoff = 0.5, unlit } = material;
  const factors = [
    color,
    colors && mix(colors, weights),
    texture && sampleTexture(texture, mix(uvs, weights)),
  ];
  const base = factors
    .filter(Boolean)
    .reduce((product, factor) => product.map((value, at) => value * factor[at]), [1, 1, 1, 1]);
  const gain = unlit ? 1 : brightness(mix(normals, weights), lighting);
  return {
    near: mix(corners, weights)[2],
    color: base.slice(0, 3).map((value) => value * gain),
    alpha: { blend: base[3], mask: Number(base[3] >= alphaCutoff) }[alphaMode] ?? 1,
    isDoubtful: alphaMode === "mask" && Math.abs(base[3] - alphaCutoff) < 0.01,
  };
}

/** Premultiplied linear colour, or undefined where rounding decides what is seen. */
function sampleAt(triangles, x, y, lighting) {
  const fragments = [];
  for (const triangle of triangles) {
    const { weights, inside } = locate(triangle.corners, x, y);
    if (Math.abs(inside) < EDGE / lighting.supersample) return undefined;
    if (inside > 0) fragments.push(shade(triangle, weights, lighting));
  }
  fragments.sort((first, second) => first.near - second.near);
  const isTied = ({ near }, at) => at > 0 && near - fragments[at - 1].near < 0.005;
  if (fragments.some(isTied) || fragments.some(({ isDoubtful }) => isDoubtful)) return undefined;
  return fragments.reduce(
    (below, { color, alpha }) => mix([below, [...color, 1]], [1 - alpha, alpha]),
    [0, 0, 0, 0],
  );
}

/** Straight sRGB bytes, not rounded, for each pixel of the camera's canvas; undefined for one that is in doubt. */
export function referencePicture(meshes, camera, options) {
  const triangles = meshes.flatMap((mesh) => trianglesOf(mesh, camera, options));
  const [width, height] = camera.size;
  const offsets = range(options.supersample).map((index) => (index + 0.5) / options.supersample);
  return range(width * height).map((index) => {
    const [x, y] = [index % width, Math.floor(index / width)];
    const samples = offsets.flatMap((down) =>
      offsets.map((across) => sampleAt(triangles, x + across, y + down, options)),
    );
    if (samples.includes(undefined)) return undefined;
    const [red, green, blue, alpha] = mix(
      samples,
      samples.map(() => 1 / samples.length),
    );
    return [...[red, green, blue].map((value) => (alpha > 0 ? toByte(value / alpha) : 0)), alpha * 255];
  });
}
