import { packedOver } from "../../base/color.js";
import type { Look, Palette, Ramp } from "../raster/scene.js";
import { addWeight, cluster, evened, totalOf, type Weights } from "./cluster.js";
import { labOf, nearestColor, withAlpha } from "./oklab.js";
import { bandLights, lineOf, litColor, shadeOf } from "./shades.js";
import type { SurfaceColor } from "./survey.js";

const USUAL_COUNT = 32;
/** Shades that are wanted for each colour of the palette. Ramps share some, above all the dark ones. */
const SHADES_PER_COLOR = 1.2;
/** With 32 colours, base colours nearer than this in Oklab are one, so that a gradient becomes a few flat areas. */
const BASE_GAP = 0.11;
/** The levels of light that stand for smooth shading. */
const SMOOTH_LEVELS = 7;
/** How much a base colour matters, and its line, next to each of its shades. */
const [BASE_WEIGHT, LINE_WEIGHT] = [2, 0.25];
/** A line differs from every shade of its ramp by this much in lightness, if the palette has such a colour. */
const LINE_CONTRAST = 0.08;
/** In the pixel look, an alpha outside these counts as clear or as opaque. */
const [LEAST_ALPHA, MOST_ALPHA] = [0.1, 0.9];

/** Chooses at most `count` colours for a model, from `allowed` if that is given. Only then may `count` be infinite. */
export function choosePalette(
  found: readonly SurfaceColor[],
  look: Look,
  count: number,
  allowed: readonly number[] | undefined,
): Palette {
  const lights = bandLights(look, look.bands || SMOOTH_LEVELS);
  const solid = found.filter(({ alpha }) => !look.isCrisp || alpha >= MOST_ALPHA);
  const glass = found.filter(({ alpha }) => look.isCrisp && alpha < MOST_ALPHA && alpha > LEAST_ALPHA);
  const hasRamp = ({ isUnlit, emission }: SurfaceColor): boolean =>
    look.isCrisp && look.bands > 0 && !isUnlit && emission === 0;
  const detail = Math.max(Math.min(count, allowed?.length ?? count), USUAL_COUNT);
  const bases = cluster(
    evened(solid.filter(hasRamp).map(({ base, weight }) => [base, weight])),
    Math.round((detail * SHADES_PER_COLOR) / Math.min(new Set(lights).size, 4)),
    (BASE_GAP * USUAL_COUNT) / detail,
  );

  const others = solid.filter((color) => !hasRamp(color));
  const wanted = wantedColors(bases, litColors(others, lights), lights, look);
  const allow = (color: number): number =>
    allowed ? withAlpha(nearestColor(color, allowed), color >>> 24) : color;
  const most = Math.min(count, detail) - 2;
  const translucent = addTranslucent(glass, wanted, lights, look, most).map(allow);
  const candidates: Weights = new Map();
  for (const [color, weight] of wanted) {
    addWeight(candidates, allow(color), weight);
  }
  if (look.outline > 0 && (look.outlineColor >>> 24 === 255 || !look.isCrisp)) {
    // So heavy that it stays as it is, and serves for the darkest shades too.
    addWeight(candidates, withAlpha(look.outlineColor, 255), 1000 * (totalOf(wanted) || 1));
  }
  const chosen =
    allowed && count === Infinity ? allowed : [...cluster(candidates, count - translucent.length).keys()];
  const opaque = chosen.length > 0 ? chosen : [withAlpha(look.outlineColor, 255)];
  const ramps = [...bases.keys()].map((base) => rampOf(base, lights, opaque));
  return { colors: [...new Set([...opaque, ...translucent])], ramps };
}

function litColors(colors: readonly SurfaceColor[], lights: readonly number[]): Weights {
  return evened(
    colors.flatMap(({ base, emission, isUnlit, weight }): [number, number][] =>
      isUnlit
        ? [[base, weight]]
        : lights.map((light) => [litColor(base, light, emission), weight / lights.length]),
    ),
  );
}

/** All the opaque colours that would be drawn if there were no limit. */
function wantedColors(bases: Weights, others: Weights, lights: readonly number[], look: Look): Weights {
  const wanted = new Map(others);
  const middle = lights[lights.length >> 1];
  for (const [base, weight] of bases) {
    for (const light of lights) {
      addWeight(
        wanted,
        shadeOf(base, light),
        (weight * (light === middle ? BASE_WEIGHT : 1)) / lights.length,
      );
    }
  }
  for (const [color, weight] of look.isCrisp && look.outline > 0 ? [...bases, ...cluster(others, 4)] : []) {
    addWeight(wanted, lineOf(color), (weight * LINE_WEIGHT) / lights.length);
  }
  return wanted;
}

/**
 * Gives at most `most` translucent colours, for a crisp picture. The model's own all have one alpha, their mean. What
 * they make of the surfaces behind them is added to `wanted`.
 */
function addTranslucent(
  glass: readonly SurfaceColor[],
  wanted: Weights,
  lights: readonly number[],
  { isCrisp, outline, outlineColor }: Look,
  most: number,
): number[] {
  const lineAlpha = isCrisp && outline > 0 ? outlineColor >>> 24 : 0;
  const colors = lineAlpha % 255 > 0 ? [outlineColor] : [];
  const share = glass.reduce((sum, { weight }) => sum + weight, 0);
  if (share > 0) {
    const opacity = glass.reduce((sum, { alpha, weight }) => sum + alpha * weight, 0) / share;
    const tints = cluster(
      litColors(glass, lights),
      Math.max(Math.floor(most * Math.min(0.1 + share / 2, 0.6)), 1),
    );
    const behind = [...cluster(wanted, 6).keys()];
    for (const [tint, weight] of tints) {
      const color = withAlpha(tint, Math.round(255 * opacity));
      colors.push(color);
      for (const other of behind) {
        addWeight(wanted, packedOver(color, other), weight / behind.length / 2);
      }
    }
    colors.push(...(lineAlpha > 0 ? [withAlpha(outlineColor, Math.round(lineAlpha * opacity))] : []));
  }
  return colors.slice(0, Math.max(most, 0));
}

function rampOf(base: number, lights: readonly number[], colors: readonly number[]): Ramp {
  const shades = lights.map((light) => nearestColor(shadeOf(base, light), colors));
  const stands = (color: number): boolean =>
    shades.every((shade) => Math.abs(labOf(color)[0] - labOf(shade)[0]) >= LINE_CONTRAST);
  const isDark = labOf(lineOf(base))[0] < labOf(base)[0];
  const fit = colors.filter((color) => stands(color) && labOf(color)[0] < labOf(shades[0])[0] === isDark);
  return { base, shades, line: nearestColor(lineOf(base), fit.length > 0 ? fit : colors) };
}
