// The joints of each humanoid's limbs, from the trunk outward, and the way that it faces in degrees from +z to +x.

function humanoid(file, sides, arm, leg, yaw = 0) {
  const pair = (names) => sides.map((side) => names.split(",").map((name) => name.replace("#", side)));
  return { file, arms: pair(arm), legs: pair(leg), yaw };
}

const [CAPITALS, LETTERS, WORDS] = [
  ["L", "R"],
  ["l", "r"],
  ["Left", "Right"],
];

function mixamo(file, prefix, yaw = 0) {
  const [arm, leg] = ["#Arm,#ForeArm,#Hand", "#UpLeg,#Leg,#Foot"].map((names) =>
    names.replaceAll("#", `${prefix}#`),
  );
  return humanoid(file, WORDS, arm, leg, yaw);
}

const library = humanoid(
  "gltf/Quaternius-UniversalAnimationLibrary/AnimationLibrary_Godot_Standard.gltf",
  CAPITALS,
  "DEF-upper_arm.#,DEF-forearm.#,DEF-hand.#",
  "DEF-thigh.#,DEF-shin.#,DEF-foot.#",
);
const quaternius = (file, hand) =>
  humanoid(file, CAPITALS, `UpperArm.#,LowerArm.#,${hand}`, "UpperLeg.#,LowerLeg.#,Foot.#");
const arnaud = mixamo("fbx/maya-arnaud.fbx", "");

export const HUMANOIDS = [
  library,
  humanoid(
    "gltf/KayKit-Adventurers/Knight.glb",
    LETTERS,
    "upperarm.#,lowerarm.#,hand.#",
    "upperleg.#,lowerleg.#,foot.#",
  ),
  humanoid(
    "humanoid/mesh2motion-female.glb",
    LETTERS,
    "upperarm_#,lowerarm_#,hand_#",
    "thigh_#,calf_#,foot_#",
  ),
  mixamo("humanoid/mixamo-soldier.glb", "mixamorig:", 180),
  humanoid("humanoid/cryptovoxels.vrm", WORDS, "# arm,# elbow,# wrist", "# leg,# knee,# ankle"),
  mixamo("gltf/Draco-skater-male/model.gltf", ""),
  quaternius("gltf/Quaternius-meshopt/orc.glb", "Index1.#"),
  quaternius("gltf/RobotExpressive/RobotExpressive.source.glb", "Palm1.#"),
  quaternius("gltf/RobotExpressive-quantized/RobotExpressive.glb", "Palm1.#"),
  quaternius("fbx/blender-quaternius-male.fbx", "Palm.#"),
  { ...arnaud, arms: [["LeftArm", "LeftForeArm", "Lefthand"], arnaud.arms[1]] },
  mixamo("fbx/mixamo-skin-uppercut.fbx", "mixamorig:"),
  // Its bones have no names.
  {
    file: "gltf/CesiumMan/CesiumMan.glb",
    arms: [
      [16, 17, 18],
      [13, 14, 15],
    ],
    legs: [
      [7, 8, 9],
      [3, 4, 5],
    ],
    yaw: 90,
  },
  // Each limb of these is one bone.
  humanoid("gltf/Quaternius-meshopt/goblin.glb", CAPITALS, "Arm.#,Arm.#_end", "Leg.#,Leg.#_end"),
  humanoid("gltf/Kenney-MiniArena/character-soldier.glb", ["left", "right"], "arm-#", "leg-#"),
];

export const SOURCES = [
  { ...library, clip: "Walk_Loop" },
  mixamo("fbx/mixamo-noskin-run.fbx", "mixamorig:"),
  mixamo("bvh/pymo-walk.bvh", ""),
  mixamo("bvh/cmu-01_01.bvh", ""),
];
