import { loadRig } from "celwork/node";
import fc from "fast-check";
import { Euler, MathUtils, Matrix4, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { placeOf, rounded } from "../gltf/support.js";
import { asciiFbx, binaryFbx, IDENTITY, layer } from "../support/fbx-writer.js";
import {
  addTriangle,
  fbxRig,
  fbxWith,
  hero,
  moved,
  oldHero,
  PATH,
  PNG,
  posed,
  ramp,
  verticesOf,
} from "./support.js";

test.each([
  ["binary 7.4", fbxWith(hero).binary()],
  ["binary 7.7", fbxWith(hero).binary(7700)],
  ["ASCII 7.4", fbxWith(hero).ascii()],
  [
    "ASCII with Windows line ends and a byte order mark",
    Buffer.from(`\ufeff${fbxWith(hero).ascii()}`.replaceAll("\n", "\r\n")),
  ],
  ["binary 6.1", binaryFbx(oldHero(), 6100)],
  ["ASCII 6.1", asciiFbx(oldHero(), 6100)],
])("%s gives a skin, a morph, a texture and a clip", async (_, bytes) => {
  const rig = await loadRig(bytes, { path: PATH, files: { "skin.png": PNG } });
  expect([rig.format, rig.warnings, rig.bones.map(({ name }) => name)]).toEqual([
    "fbx",
    [],
    ["hip", "tip", "body"],
  ]);
  expect(rig.clips.map(({ name, duration }) => [name, duration])).toEqual([["hero", 1000]]);
  expect(rig.meshes[0].material.texture.image).toEqual(PNG);
  expect(rounded(rig.meshes[0].uvs)).toEqual([0, 1, 1, 1, 0, 0]);
  expect(verticesOf(posed(rig))).toEqual([0, 0, 0, 1, 0, 0, 0, 1, 0]);
  expect(verticesOf(posed(rig, 500))).toEqual([0, 0, 1, 1, 0, 0, -0.3536, 0.8536, 0]);
});

test.each(["binary", "ascii"])("ids that a double cannot tell apart stay apart in %s", async (encoding) => {
  const fbx = fbxWith((fbx) => hero(Object.assign(fbx, { nextId: 2n ** 62n })));
  expect(verticesOf(posed(await loadRig(fbx[encoding]()), 1000))).toEqual([0, 0, 2, 1, 0, 0, -0.5, 0.5, 0]);
});

test("a 6.1 file with decimal commas is read, with a warning", async () => {
  const text = asciiFbx(oldHero(), 6100)
    .toString()
    .replace('"A+", 0, 0.5, 0', '"A+",-1,25000000001e-009,0,499999999999989,7');
  const rig = await loadRig(
    Buffer.from(text.replaceAll("0.5", "0,500000000000001").replace(/(?<=\d), /g, ",")),
    { files: { "skin.png": PNG } },
  );
  expect(rounded(rig.bones[1].translation)).toEqual([0, 0.5, 7]);
  expect(rig.warnings).toEqual([expect.stringContaining("decimal commas")]);
});

describe("transforms", () => {
  const triple = (min, max) =>
    fc.array(
      fc.integer({ min, max }).map((value) => value / 10),
      { minLength: 3, maxLength: 3 },
    );
  const [place, angles] = [triple(-20, 20), triple(-1800, 1800)];
  const nodes = fc.record({
    "Lcl Translation": place,
    "Lcl Rotation": angles,
    "Lcl Scaling": fc.oneof(triple(5, 20), fc.constant([2, 2, 2])),
    PreRotation: fc.oneof(angles, fc.constant([0, 0, 0])),
    PostRotation: fc.oneof(angles, fc.constant([0, 0, 0])),
    RotationPivot: place,
    RotationOffset: place,
    ScalingPivot: place,
    ScalingOffset: place,
    RotationOrder: fc.nat(5),
    GeometricTranslation: place,
    GeometricRotation: angles,
    GeometricScaling: triple(5, 20),
  });
  const shift = (by) => new Matrix4().makeTranslation(...by);
  const stretch = (by) => new Matrix4().makeScale(...by);
  // three.js names an order from the outside in, and FBX from the inside out.
  const turn = (by, order = 0) =>
    new Matrix4().makeRotationFromEuler(
      new Euler(...by.map(MathUtils.degToRad), ["ZYX", "YZX", "XZY", "ZXY", "YXZ", "XYZ"][order]),
    );
  const chain = (...matrices) => matrices.reduce((all, next) => all.multiply(next), new Matrix4());
  /** The product that Autodesk's manual gives. */
  const localOf = (node) =>
    chain(
      ...[node["Lcl Translation"], node.RotationOffset, node.RotationPivot].map(shift),
      turn(node.PreRotation),
      turn(node["Lcl Rotation"], node.RotationOrder),
      turn(node.PostRotation).invert(),
      shift(node.RotationPivot).invert(),
      shift(node.ScalingOffset),
      shift(node.ScalingPivot),
      stretch(node["Lcl Scaling"]),
      shift(node.ScalingPivot).invert(),
    );

  test("pivots, orders, geometric transforms, axes and units give the vertices that the format defines", async () => {
    const axes = fc.shuffledSubarray([0, 1, 2], { minLength: 3 });
    const signs = fc.array(fc.constantFrom(1, -1), { minLength: 3, maxLength: 3 });
    const tilted = nodes.map((node) => ({
      ...node,
      PreRotation: [0, 0, 0],
      PostRotation: [0, 0, 0],
      "Lcl Rotation": [-90, 0, 0],
    }));
    const units = fc.constantFrom(1, 2.54, 100);
    const property = fc.asyncProperty(
      fc.oneof(nodes, tilted),
      nodes,
      nodes,
      axes,
      signs,
      units,
      async (outer, inner, keyed, axis, sign, unit) => {
        const animated = ["Lcl Translation", "Lcl Rotation", "Lcl Scaling"];
        const rig = await fbxRig((fbx) => {
          fbx.settings.UnitScaleFactor = unit;
          for (const [row, name] of ["CoordAxis", "UpAxis", "FrontAxis"].entries()) {
            Object.assign(fbx.settings, { [name]: axis[row], [`${name}Sign`]: sign[row] });
          }
          const [parent, take] = [fbx.node("group", outer, 0n, "Null"), fbx.take("move")];
          addTriangle(fbx, inner, parent);
          for (const name of animated) {
            const [X, Y, Z] = keyed[name].map((value, part) => ramp(outer[name][part], value));
            fbx.animate(take, parent, name, { X, Y, Z });
          }
        });
        const geometric = chain(
          shift(inner.GeometricTranslation),
          turn(inner.GeometricRotation),
          stretch(inner.GeometricScaling),
        );
        const last = { ...outer, ...Object.fromEntries(animated.map((name) => [name, keyed[name]])) };
        for (const [time, parent] of [
          [undefined, outer],
          [1000, last],
        ]) {
          const world = chain(localOf(parent), localOf(inner), geometric);
          const { positions } = posed(rig, time).skin(0);
          const ours = [0, 3, 6].map((at) => new Vector3().fromArray(positions, at).divideScalar(unit / 100));
          for (const point of [new Vector3(), new Vector3(1, 0, 0), new Vector3(0, 1, 0)]) {
            point.applyMatrix4(world);
            const wanted = new Vector3(...axis.map((part, row) => point.getComponent(part) * sign[row]));
            expect(Math.min(...ours.map((vertex) => vertex.distanceTo(wanted)))).toBeLessThan(1e-3);
          }
        }
      },
    );
    await fc.assert(property);
  });

  test.each([
    [
      "Blender's root",
      { UnitScaleFactor: 1 },
      { "Lcl Rotation": [-90, 0, 0], "Lcl Scaling": [100, 100, 100] },
    ],
    ["a world with z up", { UpAxis: 2, FrontAxis: 1, FrontAxisSign: -1 }, {}],
  ])("%s leaves no scale and no tilt", async (_, settings, root) => {
    const { bones } = await fbxRig((fbx) => {
      Object.assign(fbx.settings, settings);
      fbx.node("hips", { "Lcl Translation": [0, 0, 1] }, fbx.node("Armature", root, 0n, "Null"));
    });
    expect([bones[0].rotation, bones[0].scale, bones[1].translation, bones[1].scale].map(rounded)).toEqual([
      [0, 0, 0, 1],
      [1, 1, 1],
      [0, 1, 0],
      [1, 1, 1],
    ]);
  });

  test.each([
    ["through its parent's axes", 1, [2, 3, 1]],
    ["along its own axes", 0, [3, 2, 1]],
    ["not at all", 2, [2, 1.5, 1]],
  ])("a node may inherit scale %s", async (_, InheritType, lengths) => {
    const rig = await fbxRig((fbx) => {
      const [arm, take] = [fbx.node("arm", {}, fbx.node("hips")), fbx.take("stretch")];
      const hand = fbx.node(
        "hand",
        { InheritType, "Lcl Translation": [1, 0, 0], "Lcl Rotation": [0, 0, 90] },
        arm,
      );
      fbx.animate(take, arm, "Lcl Scaling", { X: ramp(1, 2), Y: ramp(1, 1) });
      fbx.animate(take, hand, "Lcl Scaling", {
        X: ramp(1, InheritType === 0 ? 1.5 : 2),
        Y: ramp(1, InheritType === 0 ? 2 : 1.5),
      });
      fbx.animate(take, hand, "Lcl Translation", { X: ramp(1, 2) });
    });
    const matrix = posed(rig, 1000).boneMatrix("hand");
    expect(rounded([0, 4, 8].map((at) => Math.hypot(...matrix.subarray(at, at + 3))))).toEqual(lengths);
    expect([placeOf(posed(rig), "hand"), placeOf(posed(rig, 1000), "hand")]).toEqual([
      [1, 0, 0],
      [4, 0, 0],
    ]);
  });

  test("no bone is added for a node that ignores a scale which is always 1", async () => {
    expect((await fbxRig((fbx) => fbx.node("hand", { InheritType: 2 }, fbx.node("arm")))).bones).toHaveLength(
      2,
    );
  });
});

describe("meshes", () => {
  /** The signed area of each triangle, seen from +z. */
  function areasOf({ positions, indices }) {
    return Array.from({ length: indices.length / 3 }, (_, triangle) => {
      const [a, b, c] = [0, 1, 2].map((corner) =>
        new Vector3().fromArray(positions, indices[triangle * 3 + corner] * 3),
      );
      return b.sub(a).cross(c.sub(a)).z / 2;
    });
  }

  test.each([1, -1])("a concave polygon keeps its outline and its side, %i", async (side) => {
    const outline = [2, 0, 0, 2, 1, 0, 1, 1, 0, 1, 2, 0, 0, 2, 0, 0, 0, 0];
    const order = side > 0 ? [0, 1, 2, 3, 4, 5] : [0, 5, 4, 3, 2, 1];
    const areas = areasOf(
      (await fbxRig((fbx) => fbx.geometry(fbx.node("L", {}, 0n, "Mesh"), outline, [order]))).meshes[0],
    );
    expect(areas.every((area) => area * side >= 0)).toBe(true);
    expect(areas.reduce((sum, area) => sum + area)).toBe(3 * side);
  });

  test("a quad with a dent is split there", async () => {
    const dart = [0, 0, 0, 2, 1, 0, 4, 0, 0, 2, 3, 0];
    const { meshes } = await fbxRig((fbx) =>
      fbx.geometry(fbx.node("dart", {}, 0n, "Mesh"), dart, [[0, 1, 2, 3]]),
    );
    expect(areasOf(meshes[0])).toEqual([2, 2]);
  });

  test.each([
    ["a mirrored geometry", {}, { GeometricScaling: [-1, 1, 1] }],
    ["a left-handed world", { CoordAxisSign: -1 }, {}],
  ])("in %s, triangles face as their normals do", async (_, settings, given) => {
    const { meshes } = await fbxRig(
      (fbx) => Object.assign(fbx.settings, settings) && addTriangle(fbx, given),
    );
    expect(areasOf(meshes[0])[0] * meshes[0].normals[2]).toBeCloseTo(0.5);
  });

  test("corners share a vertex only if all their values agree, and each material gets a mesh", async () => {
    const square = [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0];
    const halves = [
      [0, 1, 2],
      [0, 2, 3],
    ];
    const countsWith = async (element) => {
      const { meshes } = await fbxRig((fbx) => {
        const node = fbx.node("square", {}, 0n, "Mesh");
        fbx.geometry(node, square, halves, [element]);
        for (const red of [0.25, 0.5]) fbx.material(node, { DiffuseColor: [red, 0, 0] });
      });
      return meshes.map(({ positions, material, colors }) => [
        positions.length / 3,
        colors?.at(-4) ?? material.color[0],
      ]);
    };
    const Colors = Float64Array.of(0, 0, 0, 1, 1, 1, 1, 1);
    expect(
      await countsWith(layer("Color", "ByVertice", { Colors, ColorIndex: Int32Array.of(0, 0, 0, 1) })),
    ).toEqual([[4, 1]]);
    expect(await countsWith(layer("Color", "ByPolygon", { Colors }))).toEqual([[6, 1]]);
    expect(await countsWith(layer("Material", "ByPolygon", { Materials: Int32Array.of(1, 0) }))).toEqual([
      [3, 0.5],
      [3, 0.25],
    ]);
  });

  test("meshes that are bound in one pose share a skin, wherever their nodes are", async () => {
    const rigWithBind = (y) =>
      fbxRig((fbx) => {
        const joint = fbx.node("hip");
        const whole = { joint, points: [0, 1, 2], weights: [1, 1, 1] };
        fbx.skin(addTriangle(fbx).geometry, [{ ...whole, bound: IDENTITY }]);
        const { geometry } = addTriangle(fbx, { "Lcl Translation": [5, 0, 0] });
        fbx.skin(geometry, [{ ...whole, bound: moved(0, y, 0), toJoint: moved(5, -y, 0) }]);
      });
    const [same, other] = [await rigWithBind(0), await rigWithBind(2)];
    expect([same.skins.length, verticesOf(posed(same), 1).slice(0, 3)]).toEqual([1, [5, 0, 0]]);
    expect([other.skins.length, verticesOf(posed(other), 1).slice(0, 3)]).toEqual([2, [5, -2, 0]]);
  });

  test("a point keeps its heaviest 32 joints, and one with none stays with its mesh", async () => {
    const rig = await fbxRig((fbx) => {
      const clusters = Array.from({ length: 40 }, (_, at) => ({
        joint: fbx.node(`joint ${at}`, { "Lcl Translation": [0, 0, at % 5 === 0 ? 9 : 1] }),
        points: [0],
        weights: [at % 5 === 0 ? 0.01 : 0.02],
      }));
      fbx.skin(addTriangle(fbx, { "Lcl Translation": [0, 3, 0] }).geometry, clusters);
    });
    expect(verticesOf(posed(rig))).toEqual([0, 0, 1, 1, 3, 0, 0, 4, 0]);
  });

  test("a morph passes through its in-between shapes", async () => {
    const rig = await fbxRig((fbx) => {
      const channel = fbx.morph(addTriangle(fbx).geometry, 10, [
        [20, [0], [1, 0, 0]],
        [100, [0], [0, 0, 1]],
      ]);
      fbx.animate(fbx.take("talk"), channel, "DeformPercent", { DeformPercent: ramp(0, 100) });
    });
    expect([undefined, 200, 600, 1000].map((time) => verticesOf(posed(rig, time)).slice(0, 3))).toEqual([
      [0.5, 0, 0],
      [1, 0, 0],
      [0.5, 0, 0.5],
      [0, 0, 1],
    ]);
  });

  test("hidden meshes, lower levels of detail and NURBS are left out, and named", async () => {
    const rig = await fbxRig((fbx) => {
      addTriangle(fbx, {}, addTriangle(fbx, { Visibility: 0 }, 0n, "spare").node, "part of spare");
      const group = fbx.node("levels", {}, 0n, "LodGroup");
      for (const name of ["near", "far"]) addTriangle(fbx, {}, group, name);
      addTriangle(fbx, {}, fbx.node("hand", { Visibility: 0 }), "sword");
      fbx.add("Geometry", "", "NurbsSurface", [], fbx.node("ball", {}, 0n, "NurbsSurface"));
    });
    expect(rig.meshes.map(({ name }) => name)).toEqual(["near", "sword"]);
    expect(rig.warnings.join("\n")).toMatch(/hidden.*"spare".*\n.*detail.*"far"\n.*polygons.*"ball"/);
  });
});
