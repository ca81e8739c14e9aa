// A slow compositor in plain floating point, written from the format's rules. It shares no code with the engine.

/** Where a pixel's centre is this close to an edge, single floats may fairly decide either way. */
const DOUBT = 2e-3;

/**
 * `items`: { image, rect, matrix, alpha, tint, blend, key, smooth }, bottom first. `background`: straight RGBA.
 * An item may have a `dark` colour, a `mesh` of { vertices, uvs, indices }, and `masks`, which are polygons on the canvas.
 * With `subpixels`, its vertices are rounded to that many steps for each pixel, as a GPU rounds them.
 * Returns premultiplied channels on the scale 0..255, and which pixels are in doubt.
 */
export function composite(width, height, background, items) {
  const pixels = [];
  const doubtful = new Set();
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      let color = premultiply(background);
      for (const item of items) {
        const at = [x + 0.5, y + 0.5, () => doubtful.add(y * width + x)];
        if ((item.masks ?? []).every((mask) => contains(mask, ...at))) {
          for (const source of item.mesh ? meshAt(item, ...at) : [sourceAt(item, ...at)]) {
            const tinted = source.map((channel, index) => {
              const [light, dark] = [item.tint[index] ?? 255, item.dark?.[index] ?? 0];
              return ((channel * light + (source[3] - channel) * dark) * item.alpha) / 255;
            });
            color = blend(item.blend, tinted, color);
          }
        }
      }
      pixels.push(color.map((channel) => channel * 255));
    }
  }
  return { pixels, doubtful };
}

export function premultiply([red, green, blue, alpha]) {
  return [red, green, blue, 255].map((channel) => (channel / 255) * (alpha / 255));
}

function blend(mode, source, target) {
  return source.map((own, channel) => {
    const below = target[channel];
    if (mode === "add") {
      return Math.min(own + below, 1);
    }
    if (mode === "screen") {
      return own + below - own * below;
    }
    if (mode === "multiply") {
      return own * below + own * (1 - target[3]) + below * (1 - source[3]);
    }
    return own + below * (1 - source[3]);
  });
}

/** By the even-odd rule: the angles that the edges subtend add up to an odd number of turns. */
function contains(polygon, x, y, doubt) {
  let angle = 0;
  for (let at = 0; at < polygon.length; at += 2) {
    const next = (at + 2) % polygon.length;
    const [ax, ay, bx, by] = [polygon[at] - x, polygon[at + 1] - y, polygon[next] - x, polygon[next + 1] - y];
    const [cross, dot] = [ax * by - ay * bx, ax * bx + ay * by];
    if (Math.abs(cross) <= DOUBT * Math.hypot(bx - ax, by - ay) && dot <= DOUBT) doubt();
    angle += Math.atan2(cross, dot);
  }
  return Math.round(angle / (2 * Math.PI)) % 2 !== 0;
}

/** The colour of each triangle that holds the point. */
function meshAt(original, x, y, doubt) {
  const [a, b, c, d, e, f] = original.matrix;
  const { vertices, uvs, indices } = original.mesh;
  const { subpixels } = original;
  const snap = (place) => (subpixels ? Math.round(place * subpixels) / subpixels : place);
  const pair = (pairs, index) => [pairs[2 * index], pairs[2 * index + 1]];
  const triangles = Array.from({ length: indices.length / 3 }, (_, index) => {
    const corners = indices.slice(3 * index, 3 * index + 3);
    return {
      places: corners
        .map((at) => pair(vertices, at))
        .map(([x, y]) => [a * x + c * y + e, b * x + d * y + f].map(snap)),
      texels: corners.map((at) => pair(uvs, at).map((share, axis) => share * original.rect[2 + axis])),
    };
  });
  const area = ([p, q, r]) => Math.abs((q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0]));
  // Eight triangles, evenly spread, choose the mipmap.
  const chosen = new Set([0, 1, 2, 3, 4, 5, 6, 7].map((at) => triangles[(at * triangles.length) >> 3]));
  const total = (name) => [...chosen].reduce((sum, triangle) => sum + area(triangle[name]), 0);
  const shrink = Math.sqrt(total("texels") / total("places"));
  const item = shrunk(original, shrink, shrink);
  return triangles
    .filter(({ places }) => contains(places.flat(), x, y, doubt))
    .map(({ places, texels }) => {
      const shares = [0, 1, 2].map((corner) => area(places.with(corner, [x, y])) / area(places));
      const [u, v] = [0, 1].map((axis) =>
        shares.reduce((sum, share, at) => sum + share * texels[at][axis], 0),
      );
      const outside = Math.max(-u, -v, u - original.rect[2], v - original.rect[3]);
      if (uvs.some((share) => share < 0 || share > 1)) {
        // The edge of the picture may be drawn a hundredth of a mipmap's texel further out.
        if (Math.abs(outside) < 0.02 * (item.block?.[0] ?? 1)) doubt();
        if (outside > 0) return [0, 0, 0, 0];
      }
      if (!item.smooth && [u, v].some((at) => Math.abs(at - Math.round(at)) < DOUBT)) doubt();
      return sample(item, u, v);
    });
}

/** Gives the item the size of the blocks that it is averaged in, from its texels to a pixel along each axis. */
function shrunk(item, ...shrinks) {
  const block = shrinks.map((shrink) => {
    let side = 1;
    while (shrink / side >= 1.55) side *= 2;
    return side;
  });
  return item.smooth || Math.min(...block) > 1 ? { ...item, smooth: true, block } : item;
}

function sourceAt(original, x, y, doubt) {
  const [a, b, c, d, e, f] = original.matrix;
  const [, , width, height] = original.rect;
  const determinant = a * d - b * c;
  const item = shrunk(
    original,
    ...[Math.hypot(c, d), Math.hypot(a, b)].map((side) => side / Math.abs(determinant)),
  );
  const u = (d * (x - e) - c * (y - f)) / determinant;
  const v = (a * (y - f) - b * (x - e)) / determinant;
  const upright = Math.abs(b) + Math.abs(c) < 1e-9 || Math.abs(a) + Math.abs(d) < 1e-9;

  let covered = Number(u >= 0 && u < width && v >= 0 && v < height);
  if (item.smooth && !upright) {
    const across = (position, size, scale) =>
      Math.max(Math.min((size / 2 - Math.abs(position - size / 2)) * scale + 0.5, size * scale, 1), 0);
    const area = Math.abs(determinant);
    covered = across(u, width, area / Math.hypot(c, d)) * across(v, height, area / Math.hypot(a, b));
    // A sharp corner's fringe is cut off three quarters of a pixel from the picture.
    const reachX = (Math.abs(a * width) + Math.abs(c * height)) / 2 + 0.74;
    const reachY = (Math.abs(b * width) + Math.abs(d * height)) / 2 + 0.74;
    const [fromX, fromY] = [x - e - (a * width + c * height) / 2, y - f - (b * width + d * height) / 2];
    if (covered > 0 && (Math.abs(fromX) > reachX || Math.abs(fromY) > reachY)) {
      doubt();
    }
  } else {
    const isNear = u > -DOUBT && u < width + DOUBT && v > -DOUBT && v < height + DOUBT;
    const onEdge = (position, size) =>
      Math.abs(position - Math.round(position)) < DOUBT &&
      (!item.smooth || Math.round(position) % size === 0);
    if (isNear && (onEdge(u, width) || onEdge(v, height))) {
      doubt();
    }
  }
  if (covered === 0) {
    return [0, 0, 0, 0];
  }
  return sample(item, u, v).map((channel) => channel * covered);
}

function sample(item, u, v) {
  if (!item.smooth) return texel(item, Math.floor(u), Math.floor(v));
  return filtered(item, u / item.block[0] - 0.5, v / item.block[1] - 0.5);
}

function blockMean(item, ...place) {
  if (item.block[0] * item.block[1] === 1) return texel(item, ...place);
  const [columns, rows] = place.map((at, axis) => {
    const [side, size] = [item.block[axis], item.rect[2 + axis]];
    const first = Math.min(Math.max(at, 0), Math.ceil(size / side) - 1) * side;
    return Array.from({ length: Math.min(side, size - first) }, (_, index) => first + index);
  });
  const colors = rows.flatMap((y) => columns.map((x) => texel(item, x, y)));
  return [0, 1, 2, 3].map(
    (channel) => colors.reduce((sum, color) => sum + color[channel], 0) / colors.length,
  );
}

function filtered(item, u, v) {
  const [x, y] = [Math.floor(u), Math.floor(v)];
  const mix = (from, to, share) => from.map((channel, index) => channel + (to[index] - channel) * share);
  const row = (at) => mix(blockMean(item, x, at), blockMean(item, x + 1, at), u - x);
  return mix(row(y), row(y + 1), v - y);
}

function texel({ image, rect: [left, top, width, height], key, blend: mode }, x, y) {
  const column = left + Math.min(Math.max(x, 0), width - 1);
  const row = top + Math.min(Math.max(y, 0), height - 1);
  const [red, green, blue, alpha] = image.data.subarray((row * image.width + column) * 4);
  if (key && red === key[0] && green === key[1] && blue === key[2]) {
    return [0, 0, 0, 0];
  }
  return premultiply([red, green, blue, mode === "copy" ? 255 : alpha]);
}
