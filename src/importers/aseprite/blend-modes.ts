import type { BlendMode } from "./document.js";

// The formulas are those of W3C's Compositing and Blending, rounded where Aseprite rounds.

/** Fills `mixed` with the colours, without alpha, that a mode makes of `row` over `target` from index `start`. */
export type Mixer = (target: Int32Array, start: number, row: Int32Array, mixed: Int32Array) => void;
type ChannelMixer = (below: number, above: number) => number;

/** Which parts of a colour a mode takes from the layer above. The others are those of what lies below. */
interface ColorMode {
  readonly hue: boolean;
  readonly saturation: boolean;
  readonly luminosity: boolean;
}

/** `value` times `factor` / 255, rounded. */
export function scaled(value: number, factor: number): number {
  const product = Math.imul(value, factor) + 128;
  return (product + (product >> 8)) >> 8;
}

/** 255 times `part` / `whole`, rounded, and 255 at most. */
function ratio(part: number, whole: number): number {
  return part === 0 ? 0 : Math.min(255, Math.round((part * 255) / whole));
}

function screen(below: number, above: number): number {
  return below + above - scaled(below, above);
}

function hardLight(below: number, above: number): number {
  return above < 128 ? scaled(below, 2 * above) : screen(below, 2 * above - 255);
}

function softLight(below: number, above: number): number {
  const [base, strength] = [below / 255, (2 * above) / 255 - 1];
  const lightest = base <= 0.25 ? ((16 * base - 12) * base + 4) * base : Math.sqrt(base);
  const reach = strength <= 0 ? base * (1 - base) : lightest - base;
  return Math.round(255 * (base + strength * reach));
}

function byChannel(mix: ChannelMixer): Mixer {
  const table = new Uint8Array(2 ** 16).map((_, pair) => mix(pair >> 8, pair & 255));
  return (target, start, row, mixed) => {
    for (let index = 0; index < row.length; index++) {
      const below = target[start + index];
      const above = row[index];
      mixed[index] =
        table[((below & 255) << 8) | (above & 255)] |
        (table[(below & 0xff00) | ((above >> 8) & 255)] << 8) |
        (table[((below >> 8) & 0xff00) | ((above >> 16) & 255)] << 16);
    }
  };
}

/** The lesser of two bytes, without a branch that noise would make slow. */
function lesser(first: number, second: number): number {
  return second + ((first - second) & ((first - second) >> 31));
}

function leastOf(color: number): number {
  return lesser(lesser(color & 255, (color >> 8) & 255), (color >> 16) & 255);
}

function luminosityOf(red: number, green: number, blue: number): number {
  return 0.3 * red + 0.59 * green + 0.11 * blue;
}

function byteOf(value: number): number {
  const byte = (255 * value) | 0;
  return byte < 0 ? 0 : byte > 255 ? 255 : byte;
}

function byColor({ hue, saturation, luminosity }: ColorMode): Mixer {
  const units = Float64Array.from({ length: 256 }, (_, byte) => byte / 255);
  return (target, start, row, mixed) => {
    for (let index = 0; index < row.length; index++) {
      const below = target[start + index];
      const above = row[index];
      if (below === 0 || above >>> 24 === 0) {
        continue;
      }
      const color = hue ? above : below;
      let red = units[color & 255];
      let green = units[(color >> 8) & 255];
      let blue = units[(color >> 16) & 255];
      if (hue !== saturation) {
        const model = saturation ? above : below;
        const wanted = units[255 - leastOf(~model)] - units[leastOf(model)];
        const least = units[leastOf(color)];
        const range = units[255 - leastOf(~color)] - least || 1;
        // Aseprite departs from the standard where green ties for the least: one of the tied channels keeps its value.
        const keepsRed = red === green && green === least;
        const keepsGreen = green === blue && green === least && !keepsRed;
        red = keepsRed ? red : ((red - least) / range) * wanted;
        green = keepsGreen ? green : ((green - least) / range) * wanted;
        blue = ((blue - least) / range) * wanted;
      }
      // Shifts the colour to the luminosity that is wanted, and greys it as far as it takes to stay in range.
      const lit = luminosity ? above : below;
      const grey = luminosityOf(units[lit & 255], units[(lit >> 8) & 255], units[(lit >> 16) & 255]);
      const shift = grey - luminosityOf(red, green, blue);
      red += shift;
      green += shift;
      blue += shift;
      const isLow = red < 0 || green < 0 || blue < 0;
      if (isLow || red > 1 || green > 1 || blue > 1) {
        const kept = isLow
          ? grey / (grey - Math.min(red, green, blue))
          : (1 - grey) / (Math.max(red, green, blue) - grey);
        red = grey + (red - grey) * kept;
        green = grey + (green - grey) * kept;
        blue = grey + (blue - grey) * kept;
      }
      mixed[index] = byteOf(red) | (byteOf(green) << 8) | (byteOf(blue) << 16);
    }
  };
}

const CHANNEL_MIXERS: Readonly<Partial<Record<BlendMode, ChannelMixer>>> = {
  multiply: scaled,
  screen,
  overlay: (below, above) => hardLight(above, below),
  darken: Math.min,
  lighten: Math.max,
  "color dodge": (below, above) => ratio(below, 255 - above),
  "color burn": (below, above) => 255 - ratio(255 - below, above),
  "hard light": hardLight,
  "soft light": softLight,
  difference: (below, above) => Math.abs(below - above),
  exclusion: (below, above) => below + above - 2 * scaled(below, above),
  addition: (below, above) => Math.min(below + above, 255),
  subtract: (below, above) => Math.max(below - above, 0),
  divide: ratio,
};

const COLOR_MODES: Readonly<Partial<Record<BlendMode, ColorMode>>> = {
  hue: { hue: true, saturation: false, luminosity: false },
  saturation: { hue: false, saturation: true, luminosity: false },
  color: { hue: true, saturation: true, luminosity: false },
  luminosity: { hue: false, saturation: false, luminosity: true },
};

/** Whether a mode works on whole colours, which is slower than a channel at a time. */
export function isColorMode(mode: BlendMode): boolean {
  return mode in COLOR_MODES;
}

/** Undefined for "normal", which mixes nothing. It takes a millisecond to make, so keep it. */
export function mixerOf(mode: BlendMode): Mixer | undefined {
  const [channels, colors] = [CHANNEL_MIXERS[mode], COLOR_MODES[mode]];
  return channels ? byChannel(channels) : colors && byColor(colors);
}
