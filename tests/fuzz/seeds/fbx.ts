import { addTriangle, avatar, bvhText, fbxWith, hero, oldHero, ramp } from "../../models/support.js";
import { asciiFbx, binaryFbx, KEY_FLAGS, layer, properties } from "../../support/fbx-writer.js";
import { type Seed, seedOf } from "./seed.js";

/** What the hero lacks: z up, pivots, other ways to inherit scale, polygons, materials, layers and kinds of curve. */
function machine(fbx) {
  Object.assign(fbx.settings, { UpAxis: 2, FrontAxis: 1, FrontAxisSign: -1, TimeMode: 3 });
  const base = fbx.node("base", { "Lcl Scaling": [2, 2, 2], RotationPivot: [1, 0, 0] }, 0n, "LodGroup");
  const arm = fbx.node("arm", { PreRotation: [0, 30, 0], RotationOrder: 3, InheritType: 0 }, base);
  const hand = fbx.node("hand", { InheritType: 2, GeometricScaling: [-1, 1, 1] }, arm, "Mesh");
  const outline = [2, 0, 0, 2, 1, 0, 1, 1, 0, 1, 2, 0, 0, 2, 0, 0, 0, 0];
  const geometry = fbx.geometry(
    hand,
    outline,
    [
      [0, 1, 2, 3, 4, 5],
      [0, 1, 2],
    ],
    [
      layer("Material", "ByPolygon", { Materials: Int32Array.of(0, 1) }),
      layer("Color", "ByPolygon", { Colors: Float64Array.of(1, 0, 0, 1), ColorIndex: Int32Array.of(0, 0) }),
    ],
  );
  fbx.texture(fbx.material(hand, { Opacity: 0.5 }), "G:\\art\\metal.tga", undefined, { Scaling: [2, 2, 1] });
  fbx.texture(fbx.material(hand, { EmissiveFactor: 2 }), "glow.png", undefined, {}, "EmissiveColor");
  addTriangle(fbx, {}, base);
  const channel = fbx.morph(geometry, 10, [
    [20, [0], [1, 0, 0]],
    [100, [1], [0, 0, 1]],
  ]);
  const take = fbx.take("work", [0, 2]);
  const more = [
    [
      "Post-Extrapolation",
      [],
      [
        ["Type", ["M"]],
        ["Repetition", [2]],
      ],
    ],
  ];
  fbx.animate(take, base, "Lcl Scaling", {
    X: { keys: ramp(2, 3), flags: KEY_FLAGS.cubic, data: [1, 1, 0, 0], more },
  });
  fbx.animate(take, channel, "DeformPercent", {
    DeformPercent: { keys: ramp(0, 50), flags: KEY_FLAGS.constant },
  });
  const upper = fbx.add("AnimationLayer", "", "", [properties({ Weight: 50 })], take - 1n);
  fbx.animate(upper, arm, "Lcl Rotation", { Y: ramp(0, 200) });
  fbx.animate(upper, upper, "Weight", { Weight: ramp(0, 100) });
}

export const FBX_FILES = [
  [fbxWith(hero).records(), 7400],
  [fbxWith(machine).records(7500), 7500],
  [oldHero(), 6100],
];

export const binaryFbxSeeds = (): Seed[] => FBX_FILES.map((file) => seedOf("model.fbx", binaryFbx(...file)));
export const asciiFbxSeeds = (): Seed[] => FBX_FILES.map((file) => seedOf("model.fbx", asciiFbx(...file)));
export const bvhSeeds = (): Seed[] =>
  [{}, { size: 1, zUp: true }].map((form) => seedOf("walk.bvh", bvhText(form)));
export const avatarSeeds = (): Seed[] =>
  ["1.0", "0.x"].map((version) => seedOf("model.vrm", avatar(version).glb()));
