// Before Phaser 4.2 there is no two-colour tint. These shaders take a negative tint effect as a dark colour: -0xRRGGBB.

const UNPACK = "outDark = mod(floor(max(-inTintEffect, 0.) / vec3(65536., 256., 1.)), 256.) / 255.;";

/** For Phaser 4.0 and 4.1. It follows their own tint, which only fades with an effect that it does not know. */
export const DARK_ADDITION = {
  name: "CelworkDark",
  additions: {
    outVariables: "varying vec3 outDark;",
    vertexProcess: UNPACK,
    fragmentProcess:
      "if (outTintEffect < 0.) fragColor.rgb = fragColor.rgb * outTint.bgr + (fragColor.a - fragColor.rgb) * outDark;",
  },
};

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
