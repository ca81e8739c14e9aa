// From a pose to the triangles that may be seen.

import {
  FACE_BYTES,
  Face,
  LEVEL_BYTES,
  Level,
  PART_BYTES,
  Part,
  ROLE_ABSENT,
  ROLE_SHADOW,
  Sampler,
  Scene,
  VERTEX_BYTES,
  Vertex,
} from "./records";
import { sampleFrom, Vector } from "./vector";

function turn(scene: Scene, address: usize): v128 {
  const alongX = f32x4.mul(scene.axisX, v128.load32_splat(address));
  const alongY = f32x4.mul(scene.axisY, v128.load32_splat(address, 4));
  return f32x4.add(f32x4.add(alongX, alongY), f32x4.mul(scene.axisZ, v128.load32_splat(address, 8)));
}

/** Takes the vertices to the screen, and narrows the scene's area to the pixels that they reach. */
export function project(scene: Scene): void {
  let low = f32x4.splat(Infinity);
  let high = f32x4.splat(-Infinity);
  for (let number = 0; number < scene.partCount; number++) {
    const part = changetype<Part>(scene.parts + number * PART_BYTES);
    const end = part.role === ROLE_ABSENT ? 0 : part.firstVertex + part.vertexCount;
    for (let index = part.firstVertex; index < end; index++) {
      const vertex = changetype<Vertex>(scene.vertices + index * VERTEX_BYTES);
      const turned = turn(scene, scene.positions + index * 12);
      const position = f32x4.add(scene.origin, f32x4.mul(scene.zoom, turned));
      vertex.position = position;
      vertex.normal = turn(scene, scene.normals + index * 12);
      low = f32x4.pmin(low, position);
      high = f32x4.pmax(high, position);
    }
  }
  low = f32x4.floor(f32x4.div(low, f32x4.splat(<f32>scene.samples)));
  high = f32x4.ceil(f32x4.div(high, f32x4.splat(<f32>scene.samples)));
  scene.left = min(max(<i32>Vector.x(low), scene.left), scene.right);
  scene.top = min(max(<i32>Vector.y(low), scene.top), scene.bottom);
  scene.right = min(max(<i32>Vector.x(high), scene.left), scene.right);
  scene.bottom = min(max(<i32>Vector.y(high), scene.top), scene.bottom);
}

/** Gives the address after the last face. */
export function listFaces(scene: Scene): usize {
  let end = scene.faces;
  for (let index = 0; index < scene.partCount; index++) {
    const part = changetype<Part>(scene.parts + index * PART_BYTES);
    const count = part.role === ROLE_ABSENT ? 0 : part.triangleCount;
    for (let corners = part.indices, left = count; left > 0; left--, corners += 12) {
      const first = changetype<Vertex>(scene.vertices + load<u32>(corners) * VERTEX_BYTES);
      const second = changetype<Vertex>(scene.vertices + load<u32>(corners, 4) * VERTEX_BYTES);
      const third = changetype<Vertex>(scene.vertices + load<u32>(corners, 8) * VERTEX_BYTES);
      if (setUp(scene, changetype<Face>(end), part, first, second, third)) {
        end += FACE_BYTES;
      }
    }
  }
  return end;
}

function setUp(scene: Scene, face: Face, part: Part, first: Vertex, second: Vertex, third: Vertex): bool {
  const normal = Vector.cross(
    f32x4.sub(second.position, first.position),
    f32x4.sub(third.position, first.position),
  );
  // On the screen y points down, so a front has a negative area.
  const area = Vector.z(normal);
  const isFront = area < 0 !== (part.isMirrored !== 0);
  if (!(abs<f32>(area) > 1e-6) || !(isFront || part.isDoubleSided || part.role === ROLE_SHADOW)) {
    return false;
  }
  sortCorners(face, first, second, third);
  face.top = sampleFrom(Vector.y(face.first.position));
  face.bottom = sampleFrom(Vector.y(face.last.position));
  if (max(face.top, scene.top * scene.samples) >= min(face.bottom, scene.bottom * scene.samples)) {
    return false;
  }
  const toMiddle = f32x4.sub(face.middle.position, face.first.position);
  const toLast = f32x4.sub(face.last.position, face.first.position);
  const plane = Vector.cross(toMiddle, toLast);
  const perArea: f32 = 1 / Vector.z(plane);
  face.perX = Vector.times(f32x4(Vector.y(toLast), -Vector.y(toMiddle), -Vector.x(plane), 0), perArea);
  face.perY = Vector.times(f32x4(-Vector.x(toLast), Vector.x(toMiddle), -Vector.y(plane), 0), perArea);
  const upright = f32x4.mul(normal, area < 0 ? f32x4(-1, 1, -1, 0) : f32x4(1, -1, 1, 0));
  face.normal = f32x4.replace_lane(Vector.unit(upright, f32x4(0, 0, 1, 0)), 3, isFront ? 1 : -1);
  face.part = part;
  face.level = part.baseSampler.levels && levelFor(scene, face, part.baseSampler, false, perArea);
  face.emissiveLevel =
    part.emissiveSampler.levels && levelFor(scene, face, part.emissiveSampler, true, perArea);
  return true;
}

function sortCorners(face: Face, first: Vertex, second: Vertex, third: Vertex): void {
  const isInOrder = Vector.y(first.position) <= Vector.y(second.position);
  const upper = isInOrder ? first : second;
  const lower = isInOrder ? second : first;
  const isAbove = Vector.y(third.position) < Vector.y(upper.position);
  const isBelow = Vector.y(third.position) >= Vector.y(lower.position);
  face.first = isAbove ? third : upper;
  face.middle = isAbove ? upper : isBelow ? lower : third;
  face.last = isBelow ? third : lower;
}

/** The smallest level that still has a texel for each sample that counts. Without perspective one suits a whole face. */
function levelFor(scene: Scene, face: Face, sampler: Sampler, isEmissive: bool, perArea: f32): usize {
  const whole = changetype<Level>(sampler.levels);
  const toLast = f32x4.sub(face.last.uv, face.first.uv);
  const products = f32x4.mul(
    f32x4.sub(face.middle.uv, face.first.uv),
    f32x4.shuffle(toLast, toLast, 1, 0, 3, 2),
  );
  const area = isEmissive ? Vector.z(products) - Vector.w(products) : Vector.x(products) - Vector.y(products);
  const samplesEach = scene.isCrisp ? scene.samples * scene.samples : 1;
  const texels = abs<f32>(area) * <f32>(whole.width * whole.height) * abs<f32>(perArea) * <f32>samplesEach;
  return sampler.levels + min(max(Vector.doublings(texels) >> 1, 0), sampler.levelCount - 1) * LEVEL_BYTES;
}
