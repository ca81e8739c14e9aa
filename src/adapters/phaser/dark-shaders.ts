// Two-colour tints. Phaser has a mode for them from 4.2 on, but its shader tests for that with `==` on a scaled
// float, which fails on some devices.
import * as Phaser from "phaser";

/** Where a vertex has no second tint, a negative effect is a dark colour: -0xRRGGBB. */
const UNPACK = "outDark = mod(floor(max(-inTintEffect, 0.) / vec3(65536., 256., 1.)), 256.) / 255.;";
/** Where it has one, this effect makes that a dark colour. */
const DARK_EFFECT = 128;

const hasSecondTint = (): boolean => "MULTIPLY_TWO" in Phaser.TintModes;

/** Phaser 4's tint effect for a dark colour, which is also to be the second tint. */
export function effectOf(dark: number): number {
  return hasSecondTint() ? DARK_EFFECT : -dark;
}

/** For Phaser 4. It follows Phaser's own tint, which only fades with an effect that it does not know. */
export function darkAddition(): Phaser.Types.Renderer.WebGL.ShaderAdditionConfig {
  const [vertexProcess, isDark] = hasSecondTint()
    ? ["outDark = inTintEffect.bgr;", `outTintEffect.a > ${DARK_EFFECT / 2}.`]
    : [UNPACK, "outTintEffect < 0."];
  const fragmentProcess = `if (${isDark}) fragColor.rgb = fragColor.rgb * outTint.bgr + (fragColor.a - fragColor.rgb) * outDark;`;
  return {
    name: "CelworkDark",
    additions: { outVariables: "varying vec3 outDark;", vertexProcess, fragmentProcess },
  };
}

const VARYINGS = `
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif
varying vec2 outTexCoord;
varying float outTexId;
varying vec4 outTint;
varying vec3 outDark;`;

/** For Phaser 3, which fills in the choice among the textures. */
export const DARK_SHADERS = {
  vertShader: `${VARYINGS}
uniform mat4 uProjectionMatrix;
attribute vec2 inPosition;
attribute vec2 inTexCoord;
attribute float inTexId;
attribute highp float inTintEffect;
attribute vec4 inTint;
void main() {
  gl_Position = uProjectionMatrix * vec4(inPosition, 1., 1.);
  outTexCoord = inTexCoord;
  outTexId = inTexId;
  outTint = inTint;
  ${UNPACK}
}`,
  fragShader: `${VARYINGS}
uniform sampler2D uMainSampler[%count%];
void main() {
  vec4 texture;
  %forloop%
  gl_FragColor = vec4(texture.rgb * outTint.bgr + (texture.a - texture.rgb) * outDark, texture.a) * outTint.a;
}`,
};
