import type { MemoryPlan } from "./memory-plan.js";
import {
  ALPHA_MODES,
  ENCODE_STEPS,
  LEVEL_BYTES,
  PART,
  type RasterSpace,
  SCENE,
  VERTEX,
  WRAPS,
} from "./records.js";
import type { Part, RasterScene } from "./scene.js";

/** Fills a painter's memory with all that stays the same from one picture to the next. */
export function writeScene(space: RasterSpace, plan: MemoryPlan, scene: RasterScene): void {
  const { words, floats } = space;
  const { look, parts, width, height } = scene;
  const first = plan.scene >> 2;
  floats.set([...look.light, 0, look.ambient, look.intensity], first + SCENE.light);
  words.set(
    [look.bands, Number(look.isCrisp), look.supersample, width, height, plan.bandSamples],
    first + SCENE.bands,
  );
  const model = [plan.parts, parts.length, plan.vertices, plan.vertexCount, plan.positions, plan.normals];
  const buffers = [plan.faces, plan.depths, plan.owners, plan.layerCounts, plan.layers];
  words.set(
    [...model, ...buffers, plan.decode, plan.encode, plan.colorPixels, plan.normalPixels, plan.depthPixels],
    first + SCENE.parts,
  );
  writeTables(space, plan);
  writeTextures(space, plan);
  let firstVertex = 0;
  for (const [index, part] of parts.entries()) {
    writePart(space, plan, part, index);
    writeVertices(space, plan, part, firstVertex);
    words.set(
      part.indices.map((vertex) => vertex + firstVertex),
      plan.indices[index] >> 2,
    );
    firstVertex += part.vertexCount;
  }
}

/** The sRGB curve, both ways. */
function writeTables({ floats }: RasterSpace, plan: MemoryPlan): void {
  const linearOf = (byte: number): number => {
    const value = byte / 255;
    return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
  };
  const encode = new Uint8Array(floats.buffer, plan.encode, ENCODE_STEPS + 1);
  for (let byte = 0, from = 0; byte < 256; byte++) {
    const to = Math.ceil(linearOf(byte + 0.5) * ENCODE_STEPS);
    floats[(plan.decode >> 2) + byte] = linearOf(byte);
    encode.fill(byte, from, to);
    from = to;
  }
}

function writeTextures({ words, kernel }: RasterSpace, plan: MemoryPlan): void {
  for (const [image, { address, levels }] of plan.textures) {
    words.set(levels.flat(), address >> 2);
    new Uint8Array(words.buffer).set(image.data, levels[0][0]);
    for (let level = 1; level < levels.length; level++) {
      kernel.halve(plan.scene, address + (level - 1) * LEVEL_BYTES, address + level * LEVEL_BYTES);
    }
  }
}

function writePart({ words, floats }: RasterSpace, plan: MemoryPlan, part: Part, index: number): void {
  const { texture, color = [1, 1, 1, 1], alphaMode = "opaque", alphaCutoff = 0.5 } = part;
  const first = (plan.parts >> 2) + index * PART.words;
  const { address = 0, levels = [] } = (texture && plan.textures.get(texture.image)) ?? {};
  const isNearest = texture?.filter === "nearest";
  // Smaller levels would mix the colours that a nearest filter is there to keep apart.
  const sampling = [address, isNearest ? 1 : levels.length];
  const wraps = [0, 1].map((axis) => WRAPS.indexOf(texture?.wrap?.[axis] ?? "repeat"));
  const triangles = [plan.indices[index], part.indices.length / 3];
  floats.set(color, first + PART.color);
  words.set(
    [...triangles, ...sampling, ...wraps, Number(isNearest), ALPHA_MODES.indexOf(alphaMode)],
    first + PART.indices,
  );
  floats[first + PART.alphaCutoff] = alphaCutoff;
  const flags = [part.doubleSided, part.unlit, part.isFlat, part.colors];
  words.set(
    flags.map((flag) => (flag ? 1 : 0)),
    first + PART.isDoubleSided,
  );
}

function writeVertices({ floats }: RasterSpace, plan: MemoryPlan, part: Part, firstVertex: number): void {
  const write = (values: Float32Array | undefined, size: number, field: number): void => {
    const first = (plan.vertices >> 2) + firstVertex * VERTEX.words + field;
    for (let at = 0; values !== undefined && at < values.length; at++) {
      floats[first + Math.floor(at / size) * VERTEX.words + (at % size)] = values[at];
    }
  };
  write(part.colors, 4, VERTEX.color);
  write(part.uvs, 2, VERTEX.uv);
}
