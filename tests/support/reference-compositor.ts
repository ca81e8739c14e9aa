// A slow compositor in plain floating point, written from the format's rules. It shares no code with the engine.

/** Where a pixel's centre is this close to an edge, single floats may fairly decide either way. */
const DOUBT = 2e-3;

/**
 * `items`: { image, rect, matrix, alpha, tint, blend, key, smooth }, bottom first. `background`: straight RGBA.
 * Returns premultiplied channels on the scale 0..255, and which pixels are in doubt.
 */
export function composite(width, height, background, items) {
  const pixels = [];
  const doubtful = new Set();
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      let color = premultiply(background);
      for (const item of items) {
        const source = sourceAt(item, x + 0.5, y + 0.5, () => doubtful.add(y * width + x));
        color = blend(item.blend, source, color);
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

function sourceAt(item, x, y, doubt) {
  const [a, b, c, d, e, f] = item.matrix;
  const [, , width, height] = item.rect;
  const determinant = a * d - b * c;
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
  const color = item.smooth ? filtered(item, u - 0.5, v - 0.5) : texel(item, Math.floor(u), Math.floor(v));
  return color.map((channel, index) => (channel * covered * item.alpha * (item.tint[index] ?? 255)) / 255);
}

function filtered(item, u, v) {
  const [x, y] = [Math.floor(u), Math.floor(v)];
  const mix = (from, to, share) => from.map((channel, index) => channel + (to[index] - channel) * share);
  const row = (at) => mix(texel(item, x, at), texel(item, x + 1, at), u - x);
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
