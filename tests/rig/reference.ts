// The glTF specification's formulas in doubles, written for clarity. It shares no code with the engine.

export const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);
const times = (vector, factor) => vector.map((value) => value * factor);
const plus = (...vectors) => vectors[0].map((_, at) => vectors.reduce((sum, vector) => sum + vector[at], 0));
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const columnsOf = (matrix) => [0, 4, 8, 12].map((at) => matrix.slice(at, at + 3));
export const unit = (vector) => times(vector, 1 / Math.hypot(...vector));

export function multiply(a, b) {
  return a.map((_, at) =>
    [0, 1, 2, 3].reduce((sum, k) => sum + a[k * 4 + (at % 4)] * b[at - (at % 4) + k], 0),
  );
}

export function compose({ translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1] }) {
  const [x, y, z, w] = unit(rotation);
  const turn = (vector) => {
    const twice = times(cross([x, y, z], vector), 2);
    return plus(vector, times(twice, w), cross([x, y, z], twice));
  };
  const axes = columnsOf(IDENTITY).slice(0, 3);
  return [...axes.flatMap((axis, at) => [...times(turn(axis), scale[at]), 0]), ...translation, 1];
}

export function slerp(from, to, t) {
  const angle = Math.acos(Math.min(Math.abs(dot(from, to)), 1));
  const weight = (share) => (angle < 1e-7 ? share : Math.sin(share * angle) / Math.sin(angle));
  return plus(times(from, weight(1 - t)), times(to, weight(t) * (dot(from, to) < 0 ? -1 : 1)));
}

/** `values` has a list for each key, or three if it is cubic. */
export function sample({ property, interpolation, times: keys, values }, time) {
  const keyValue = (key) => values[interpolation === "cubic" ? key * 3 + 1 : key];
  const key = keys.findLastIndex((at) => at <= time);
  if (key < 0 || key === keys.length - 1 || interpolation === "step") {
    return keyValue(Math.max(key, 0));
  }
  const t = (time - keys[key]) / (keys[key + 1] - keys[key]);
  const [from, to] = [keyValue(key), keyValue(key + 1)];
  if (interpolation === "cubic") {
    const seconds = (keys[key + 1] - keys[key]) / 1000;
    return plus(
      times(from, 2 * t ** 3 - 3 * t ** 2 + 1),
      times(values[key * 3 + 2], seconds * (t ** 3 - 2 * t ** 2 + t)),
      times(to, -2 * t ** 3 + 3 * t ** 2),
      times(values[key * 3 + 3], seconds * (t ** 3 - t ** 2)),
    );
  }
  return property === "rotation" ? slerp(unit(from), unit(to), t) : plus(times(from, 1 - t), times(to, t));
}

/** Each bone's translation, rotation, scale and morph weights. */
export function localsAt(spec, clip, time) {
  const locals = spec.bones.map((bone) => ({ ...bone }));
  for (const track of clip.tracks) {
    locals[track.bone][track.property] = sample(track, time);
  }
  return locals;
}

export function mixLocals(from, to, shareOf) {
  return from.map((bone, index) => {
    const t = shareOf(index);
    const mix = (name) => plus(times(bone[name], 1 - t), times(to[index][name], t));
    const rotation = slerp(unit(bone.rotation), unit(to[index].rotation), t);
    return {
      ...bone,
      translation: mix("translation"),
      scale: mix("scale"),
      morphWeights: mix("morphWeights"),
      rotation,
    };
  });
}

export function worldsOf(locals, transform = IDENTITY) {
  const worldOf = (bone) =>
    multiply(bone.parent === undefined ? transform : worldOf(locals[bone.parent]), compose(bone));
  return locals.map(worldOf);
}

/** For each vertex, its position, and its normal where that is well defined. */
export function skinned(spec, mesh, locals) {
  const worlds = worldsOf(locals);
  const skin = spec.skins[mesh.skin];
  const count = mesh.positions.length / 3;
  return Array.from({ length: count }, (_, vertex) => {
    const own = (list) => list.slice((vertex * list.length) / count, ((vertex + 1) * list.length) / count);
    const morphed = (name) =>
      plus(
        own(mesh[name]),
        ...mesh.targets.map((target, at) => times(own(target[name]), locals[mesh.bone].morphWeights[at])),
      );
    const matrices = skin
      ? own(mesh.joints).map((joint) =>
          multiply(worlds[skin.joints[joint]], skin.inverseBindMatrices.slice(joint * 16, joint * 16 + 16)),
        )
      : [worlds[mesh.bone]];
    const weights = skin ? own(mesh.weights) : [1];
    const total = weights.reduce((sum, weight) => sum + weight);
    const apply = (columns, vector) => plus(...vector.map((value, axis) => times(columns[axis], value)));
    const mean = (vectors) => plus(...vectors.map((vector, at) => times(vector, weights[at] / total)));
    const turned = matrices.map((matrix) => {
      const [x, y, z] = columnsOf(matrix);
      const volume = dot(x, cross(y, z));
      const isFlat = Math.abs(volume) <= 1e-3 * (Math.hypot(...x, ...y, ...z) / 2) ** 3;
      // The inverse transposed, at the matrix's own volume.
      return times(
        apply([cross(y, z), cross(z, x), cross(x, y)], morphed("normals")),
        isFlat ? NaN : 1 / Math.cbrt(volume),
      );
    });
    const longest = Math.max(...turned.map((normal) => Math.hypot(...normal)));
    return {
      position: mean(matrices.map((matrix) => apply(columnsOf(matrix), [...morphed("positions"), 1]))),
      normal: Math.hypot(...mean(turned)) > longest * 0.05 ? unit(mean(turned)) : undefined,
    };
  });
}
