import { finite, oneOf, refuse, whole, within } from "../../base/arguments.js";
import { colorArgument } from "../../base/color.js";
import { turnOf } from "../../base/turn.js";
import { BAKE_LIMITS } from "../limits.js";
import type { LookOptions } from "../options.js";
import type { Look, Vector } from "../raster/scene.js";

const PRESETS = {
  smooth: { supersample: 4, bands: 0, outline: 0, colors: 0, intensity: 0.85 },
  // An odd number, so that one sample lies at the pixel's centre. The middle band is the base colour itself.
  pixel: { supersample: 3, bands: 3, outline: 1, colors: 32, intensity: 1.1 },
};

export function readLook(options: LookOptions): Look {
  const look = oneOf(options.look ?? "smooth", ["smooth", "pixel"], "the look");
  const preset = PRESETS[look];
  const bands = options.bands ?? preset.bands;
  const colors = options.colors ?? (options.palette === undefined ? preset.colors : 0);
  return {
    isCrisp: look === "pixel",
    supersample: whole(options.supersample ?? preset.supersample, "supersample", 1, BAKE_LIMITS.supersample),
    bands: bands === 0 ? 0 : whole(bands, "bands, unless it is 0,", 2, 16),
    outline: within(options.outline ?? preset.outline, "outline", 0, BAKE_LIMITS.outline),
    outlineColor: colorArgument(options.outlineColor ?? "#1a1a24", "the outline's colour"),
    colors: colors === 0 ? 0 : whole(colors, "colors, unless it is 0,", 2, BAKE_LIMITS.colors),
    light: lightOf(options.light ?? [-35, 40]),
    intensity: within(options.intensity ?? preset.intensity, "intensity", 0, 10),
    ambient: within(options.ambient ?? 0.45, "ambient", 0, 10),
  };
}

function lightOf(angles: readonly [number, number]): Vector {
  if (!Array.isArray(angles) || angles.length !== 2) {
    refuse("light", "[azimuth, elevation] in degrees", angles);
  }
  const [azimuth, elevation] = angles.map((angle) => turnOf(finite(angle, "an angle of the light")));
  return [azimuth.sin * elevation.cos, elevation.sin, azimuth.cos * elevation.cos];
}
