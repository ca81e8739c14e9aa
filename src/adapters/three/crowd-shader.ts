import { type IUniform, type Material, type Matrix4, ShaderChunk, type Texture, type Vector4 } from "three";
import { LEAD_MS, LEAD_PROGRESS } from "./character-table.js";
import { SAFE_SIZE } from "./float-texture.js";

/** The classes that fill the textures describe their layouts. */
interface CrowdUniforms {
  readonly crowdList: IUniform<Texture | null>;
  readonly crowdCharacters: IUniform<Texture>;
  readonly crowdSamples: IUniform<Texture>;
  readonly crowdExactPoses: IUniform<Texture>;
  readonly crowdTime: IUniform<number>;
  /** The matrices of a pose and the mesh's first; then the texels of a sampled pose, and the mesh's first morph weight. */
  readonly crowdLayout: IUniform<Vector4>;
  /** From the mesh's vertices to the space that the skin matrices start in. */
  readonly crowdLocal: IUniform<Matrix4>;
  /** The side to keep where the shader culls: 1 for the front, -1 for the back, 0 for both. */
  readonly crowdSide: IUniform<number>;
}

/** What decides the shader's text. */
export interface Variant {
  /** Pairs of attributes with four influences each. 0 for a rigid mesh. */
  readonly sets: number;
  /** Whether each character has morph weights of its own, and if the targets are offsets or positions. */
  readonly morphs: "none" | "relative" | "absolute";
  /** A mirrored character's triangles wind the other way, and the GPU cannot cull by instance. */
  hasMirrors: boolean;
}

/**
 * `crowdFindPose` sets the globals: the first texel of the character's pose, how far a sampled one is on its way to
 * the next, and the matrix from the pose's space to the crowd's.
 */
const VERTEX_HEAD = /* glsl */ `
uniform highp sampler2D crowdList;
uniform highp sampler2D crowdCharacters;
uniform highp sampler2D crowdSamples;
uniform highp sampler2D crowdExactPoses;
uniform highp float crowdTime;
uniform highp ivec4 crowdLayout;
uniform mat4 crowdLocal;

bool crowdIsSampled;
highp int crowdPose;
highp float crowdFraction;
highp mat4 crowdPlacement;

highp vec4 crowdTexel(highp sampler2D numbers, highp int texel) {
  return texelFetch(numbers, ivec2(texel & ${SAFE_SIZE - 1}, texel >> ${Math.log2(SAFE_SIZE)}), 0);
}

highp int crowdIndex() {
  return int(crowdTexel(crowdList, gl_InstanceID >> 2)[gl_InstanceID & 3]);
}

highp mat4 crowdFromRows(highp vec4 x, highp vec4 y, highp vec4 z) {
  return transpose(mat4(x, y, z, vec4(0.0, 0.0, 0.0, 1.0)));
}

void crowdFindPose() {
  highp int record = crowdIndex() * 4;
  highp vec4 course = crowdTexel(crowdCharacters, record + 3);
  highp int count = int(abs(course.w));
  crowdIsSampled = count > 0;
  crowdPose = max(int(course.x), 0);
  crowdFraction = 0.0;
  crowdPlacement = mat4(course.x < 0.0 ? 0.0 : 1.0);
  if (crowdIsSampled) {
    highp float progress = course.y + course.z * crowdTime;
    progress = course.w < 0.0 ? fract(progress) : clamp(progress, 0.0, 1.0);
    highp int key = int(crowdTexel(crowdSamples, crowdPose + min(int(progress * float(count)), count - 1)).w);
    highp vec4 span = crowdTexel(crowdSamples, crowdPose + key);
    while (progress >= span.y && key < count - 1) {
      key++;
      span = crowdTexel(crowdSamples, crowdPose + key);
    }
    crowdPose += count + key * crowdLayout.z;
    highp float lead = abs(course.z) * ${LEAD_MS} + ${LEAD_PROGRESS};
    crowdFraction = max((progress - span.x - lead) * span.z, 0.0);
    crowdPlacement = crowdFromRows(
      crowdTexel(crowdCharacters, record),
      crowdTexel(crowdCharacters, record + 1),
      crowdTexel(crowdCharacters, record + 2));
  }
}

highp vec4 crowdSample(highp int offset) {
  highp int texel = crowdPose + offset;
  return mix(crowdTexel(crowdSamples, texel), crowdTexel(crowdSamples, texel + crowdLayout.z), crowdFraction);
}

highp ivec2 crowdExactPlace(highp int offset) {
  highp int width = textureSize(crowdExactPoses, 0).x;
  return ivec2((crowdPose + offset) & (width - 1), (crowdPose + offset) / width);
}

mat4 crowdMatrixAt(float joint) {
  highp int matrix = crowdLayout.y + int(joint);
  if (crowdIsSampled) {
    return crowdFromRows(crowdSample(matrix * 3), crowdSample(matrix * 3 + 1), crowdSample(matrix * 3 + 2));
  }
  highp ivec2 at = crowdExactPlace(matrix * 4);
  return mat4(
    texelFetch(crowdExactPoses, at, 0),
    texelFetch(crowdExactPoses, at + ivec2(1, 0), 0),
    texelFetch(crowdExactPoses, at + ivec2(2, 0), 0),
    texelFetch(crowdExactPoses, at + ivec2(3, 0), 0));
}

mat4 crowdBlend(vec4 joints, vec4 weights) {
  mat4 sum = mat4(0.0);
  for (int i = 0; i < 4; i++) {
    if (weights[i] > 0.0) sum += weights[i] * crowdMatrixAt(joints[i]);
  }
  return sum;
}

float crowdWeightAt(int target) {
  highp int index = crowdLayout.w + target;
  if (crowdIsSampled) return crowdSample(crowdLayout.x * 3 + (index >> 2))[index & 3];
  return texelFetch(crowdExactPoses, crowdExactPlace(crowdLayout.x * 4 + (index >> 2)), 0)[index & 3];
}
`;

/** These locals hide the uniforms of the same names, so that three's own morphing reads each character's weights. */
const ownMorphs = (isAbsolute: boolean): string => /* glsl */ `
#ifdef USE_MORPHTARGETS
  float morphTargetInfluences[MORPHTARGETS_COUNT];
  float morphTargetBaseInfluence = 1.0;
  for (int i = 0; i < MORPHTARGETS_COUNT; i++) {
    morphTargetInfluences[i] = crowdWeightAt(i);
    if (${isAbsolute}) morphTargetBaseInfluence -= morphTargetInfluences[i];
  }
#endif
`;

/** Cofactors keep normals upright under uneven scale, and need no division. */
const NORMALS = /* glsl */ `
mat3 crowdAxes = mat3(crowdMatrix);
mat3 crowdCofactors = mat3(
  cross(crowdAxes[1], crowdAxes[2]), cross(crowdAxes[2], crowdAxes[0]), cross(crowdAxes[0], crowdAxes[1]));
objectNormal = crowdCofactors * objectNormal * (dot(crowdAxes[0], crowdCofactors[0]) < 0.0 ? -1.0 : 1.0);
#ifdef USE_TANGENT
  objectTangent = crowdAxes * objectTangent;
#endif
`;

const MAIN = /void\s+main\s*\(\s*\)\s*\{/;

/** Makes a material skin each instance from the crowd's textures, after whatever changes `source` makes to its shader. */
export function patchMaterial(
  material: Material,
  source: Material,
  uniforms: CrowdUniforms,
  variant: Variant,
): void {
  const { onBeforeCompile, customProgramCacheKey } = source;
  const ownKey = customProgramCacheKey.call(source);
  material.customProgramCacheKey = () => `${ownKey} crowd ${JSON.stringify(variant)}`;
  material.onBeforeCompile = (shader, renderer) => {
    onBeforeCompile.call(material, shader, renderer);
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = patchVertex(shader.vertexShader, variant);
    shader.fragmentShader = variant.hasMirrors ? patchFragment(shader.fragmentShader) : shader.fragmentShader;
  };
}

function patchVertex(text: string, { sets, morphs, hasMirrors }: Variant): string {
  const all = Array.from({ length: sets }, (_, set) => set);
  const later = all.slice(1);
  const head = [
    VERTEX_HEAD,
    ...all.map((set) => `attribute vec4 crowdJoints${set};\nattribute vec4 crowdShares${set};`),
    // The same at every vertex of a character. It is not `flat`, which some drivers emulate slowly.
    hasMirrors ? "varying float vCrowdWinding;" : "",
  ];
  // See `influenceAttributes` for why the first four are scaled.
  const firstShare = ["1.0", ...later.map((set) => `dot(crowdShares${set}, vec4(1.0))`)].join(" - ");
  const blend = [
    `crowdBlend(crowdJoints0, crowdShares0 * (${firstShare}))`,
    ...later.map((set) => `crowdBlend(crowdJoints${set}, crowdShares${set})`),
  ];
  const start = [
    "crowdFindPose();",
    `mat4 crowdMatrix = crowdPlacement * (${sets > 0 ? blend.join(" + ") : "crowdMatrixAt(0.0)"}) * crowdLocal;`,
    hasMirrors
      ? "vCrowdWinding = determinant(mat3(crowdPlacement * crowdMatrixAt(0.0) * crowdLocal)) < 0.0 ? -1.0 : 1.0;"
      : "",
    morphs === "none" ? "" : ownMorphs(morphs === "absolute"),
  ];
  // To the material's own code, an instance's number is its character's `index`, whichever others are in view.
  return `highp int crowdIndex();\n${text.replaceAll("gl_InstanceID", "crowdIndex()")}`
    .replace(MAIN, [...head, "void main() {", ...start].join("\n"))
    .replace("#include <skinnormal_vertex>", NORMALS)
    .replace("#include <skinning_vertex>", "transformed = (crowdMatrix * vec4(transformed, 1.0)).xyz;");
}

function patchFragment(text: string): string {
  const main = /* glsl */ `
uniform float crowdSide;
varying float vCrowdWinding;
void main() {
  bool crowdIsFront = gl_FrontFacing == (vCrowdWinding > 0.0);
  if (crowdSide * (crowdIsFront ? 1.0 : -1.0) < 0.0) discard;
`;
  const normals = ShaderChunk.normal_fragment_begin.replace("gl_FrontFacing", "crowdIsFront");
  return text.replace(MAIN, main).replace("#include <normal_fragment_begin>", normals);
}
