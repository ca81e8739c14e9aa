import * as PIXI from "pixi.js";

export const DARK_BATCHER = "celworkDark";

/** Adds `(1 - texel) * dark` to what the default shader draws. All is premultiplied. */
const DARK_GLSL = {
  name: "celwork-dark",
  vertex: {
    header: "in vec4 aDark;\nout vec3 vDark;",
    end: "vDark = aDark.rgb * aColor.a * uWorldColorAlpha.rgb;",
  },
  fragment: { header: "in vec3 vDark;", end: "finalColor.rgb += (outColor.a - outColor.rgb) * vDark;" },
};
const DARK_WGSL = {
  name: "celwork-dark",
  vertex: {
    header: "@in aDark: vec4<f32>;\n@out vDark: vec3<f32>;",
    end: "vDark = aDark.rgb * aColor.a * globalUniforms.uWorldColorAlpha.rgb;",
  },
  fragment: {
    header: "@in vDark: vec3<f32>;",
    end: "finalColor += vec4<f32>((outColor.a - outColor.rgb) * vDark, 0.0);",
  },
};

/** Those of the default batcher, and one for the dark colour. */
const VERTEX_WORDS = 7;

/** A batcher for two-colour tints. PixiJS makes one only for a render group that shows such a tint. */
export class DarkBatcher extends PIXI.Batcher {
  static readonly extension = { type: [PIXI.ExtensionType.Batcher], name: DARK_BATCHER };
  readonly name = DARK_BATCHER;
  readonly geometry = makeGeometry();
  readonly shader = makeShader(this.maxTextures);
  protected vertexSize = VERTEX_WORDS;

  packAttributes(
    element: PIXI.DefaultBatchableMeshElement & { readonly dark: number },
    floats: Float32Array,
    words: Uint32Array,
    start: number,
    textureId: number,
  ): void {
    const { positions, uvs, color, dark, attributeOffset, attributeSize, roundPixels } = element;
    const { a, b, c, d, tx, ty } = element.transform;
    const end = start + attributeSize * VERTEX_WORDS;
    for (let from = 2 * attributeOffset, to = start; to < end; from += 2, to += VERTEX_WORDS) {
      floats[to] = a * positions[from] + c * positions[from + 1] + tx;
      floats[to + 1] = b * positions[from] + d * positions[from + 1] + ty;
      floats[to + 2] = uvs[from];
      floats[to + 3] = uvs[from + 1];
      words[to + 4] = color;
      words[to + 5] = (textureId << 16) | roundPixels;
      words[to + 6] = dark;
    }
  }

  /** It is given no quads. */
  packQuadAttributes(): void {}

  override destroy(): void {
    super.destroy({ shader: true });
  }
}

function makeGeometry(): PIXI.Geometry {
  const geometry = new PIXI.BatchGeometry();
  geometry.addAttribute("aDark", { ...geometry.attributes.aColor, offset: 4 * (VERTEX_WORDS - 1) });
  for (const attribute of Object.values(geometry.attributes)) {
    attribute.stride = 4 * VERTEX_WORDS;
  }
  return geometry;
}

function makeShader(textures: number): PIXI.Shader {
  return new PIXI.Shader({
    glProgram: PIXI.compileHighShaderGlProgram({
      name: DARK_BATCHER,
      bits: [PIXI.colorBitGl, PIXI.generateTextureBatchBitGl(textures), PIXI.roundPixelsBitGl, DARK_GLSL],
    }),
    gpuProgram: PIXI.compileHighShaderGpuProgram({
      name: DARK_BATCHER,
      bits: [PIXI.colorBit, PIXI.generateTextureBatchBit(textures), PIXI.roundPixelsBit, DARK_WGSL],
    }),
    resources: { batchSamplers: PIXI.getBatchSamplersUniformGroup(textures) },
  });
}
