// Small DragonBones files, written out and at random.
import { random } from "../support/pictures.js";

/** For a 64×32 image. */
export const ATLAS = {
  name: "hero",
  imagePath: "sheet.png",
  SubTexture: [
    { name: "plain", x: 0, y: 0, width: 10, height: 6 },
    {
      name: "trimmed",
      x: 12,
      y: 0,
      width: 8,
      height: 6,
      frameX: -3,
      frameY: -1,
      frameWidth: 14,
      frameHeight: 10,
    },
    { name: "turned", x: 22, y: 0, width: 6, height: 12, rotated: true },
    {
      name: "both",
      x: 30,
      y: 0,
      width: 6,
      height: 8,
      rotated: true,
      frameX: -1,
      frameY: -2,
      frameWidth: 12,
      frameHeight: 9,
    },
  ],
};

export const fileOf = (...armature) => ({ version: "5.5", name: "hero", frameRate: 10, armature });

/** An armature with the bone "root" and the slot "body", which has these displays. */
export function armatureOf(display, fields = {}) {
  const skin = [{ name: "", slot: [{ name: "body", display }] }];
  return {
    name: "hero",
    bone: [{ name: "root" }],
    slot: [{ name: "body", parent: "root" }],
    skin,
    ...fields,
  };
}

export const SQUARE = {
  type: "mesh",
  name: "plain",
  vertices: [0, 0, 10, 0, 10, 6, 0, 6],
  uvs: [0, 0, 1, 0, 1, 1, 0, 1],
  triangles: [0, 1, 2, 0, 2, 3],
};

const times = (length, make) => Array.from({ length }, (_, index) => make(index));

/** "hero", and "wing" that is nested in it, with all that the runtime plays correctly. Odd seeds have the frames of 5.0. */
export function randomFile(seed) {
  const next = random(seed);
  const below = (count) => Math.floor(next() * count);
  const around = (size) => Math.round((2 * next() - 1) * size * 100) / 100;
  const pick = (...options) => options[below(options.length)];
  const some = (list) => list.filter(() => next() < 0.6);
  const isOld = seed % 2 === 1;
  // Below a flipped x axis, the runtime turns a bone that does not inherit rotation over whenever that axis passes upright.
  const flipsX = seed % 3 === 0;
  // The runtime rounds curves, and IK near its full reach would magnify that. So a file has one or the other.
  const hasIk = seed % 4 < 2;

  const transform = (turn = 180, flips = true) => {
    const skY = around(turn);
    const [scX, scY] = [flipsX, true].map(
      (may) => (1 + around(0.2)) * (may && flips && next() < 0.2 ? -1 : 1),
    );
    return { x: around(30), y: around(30), skY, skX: skY + pick(0, around(20)), scX, scY };
  };
  const easing = () =>
    hasIk
      ? pick({}, { tweenEasing: pick(0, 0, -1, 0.5) })
      : pick(
          {},
          { tweenEasing: null },
          { tweenEasing: 0 },
          { tweenEasing: 0 },
          { tweenEasing: pick(-1, -0.4, 0.5, 1, 1.6, 2) },
          { curve: [0.3 + around(0.2), around(0.5), 0.7 + around(0.2), 1 + around(0.5)] },
          {
            curve: [
              0.1,
              0.2,
              0.2,
              0.3,
              0.3,
              0.5 + around(0.2),
              0.4,
              0.6,
              0.5,
              0.4,
              0.7,
              0.6,
              0.8,
              0.7,
              0.9,
              0.9,
            ],
          },
        );

  function animation(name, bones, slots, innerClips) {
    const [duration, playTimes] = [4 + below(6), pick(0, 0, 1, 3)];
    /** Some end with a frame of no length, and the others tween back to their first. */
    const frames = (fields) => {
      // The runtime does not tween back in the last of several passes, which a nested armature may reach.
      const isClosed = next() < 0.5 || (playTimes > 1 && innerClips === undefined);
      const list = [];
      for (let left = duration; left > 0; left -= list.at(-1).duration) {
        list.push({ duration: 1 + below(left), ...easing(), ...fields(isClosed) });
      }
      return isClosed ? [...list, { duration: 0, ...fields(true) }] : list;
    };
    const turns = (isClosed) => (isClosed ? pick(0, 0, 0, 1, -1, 2) : 0);
    const boneFrames = () =>
      isOld
        ? {
            frame: frames((isClosed) => ({
              transform: transform(isClosed ? 150 : 70, false),
              tweenRotate: turns(isClosed),
            })),
          }
        : {
            translateFrame: frames(() => ({ x: around(20), y: around(20) })),
            rotateFrame: frames(() => ({
              rotate: around(300),
              skew: pick(0, around(15)),
              clockwise: turns(true),
            })),
            scaleFrame: frames(() => ({ x: 1 + around(0.2), y: 1 + around(0.2) })),
          };
    const displayFrames = (slot) =>
      frames(() => ({
        [isOld ? "displayIndex" : "value"]: pick(-1, 0, 0, 1, 2),
        ...(slot === "holder" && next() < 0.2 && { actions: [{ gotoAndPlay: pick(...innerClips) }] }),
      }));
    const deform = () => ({ offset: below(4), vertices: times(below(5), () => around(8)) });
    const weight = pick(1, 0.5);
    const bends = times(2, () => ({ duration: 2, tweenEasing: 0, weight, bendPositive: next() < 0.5 }));
    return {
      name,
      duration,
      playTimes,
      scale: pick(1, 1, 1.5),
      bone: some(bones).map(({ name }) => ({ name, ...boneFrames() })),
      slot: some(slots).map(({ name }) => ({
        name,
        [isOld ? "frame" : "displayFrame"]: displayFrames(name),
      })),
      ffd: some(["free", "bound"]).map((slot) => ({ slot, name: `${slot} mesh`, frame: frames(deform) })),
      ik: some(!hasIk ? [] : [{ name: "reach", frame: [...bends, { ...bends[1], duration: 0 }] }]),
      zOrder: { frame: frames(() => ({ zOrder: pick([], [0, 2], [1, -1, 2, 1]) })) },
    };
  }

  function armature(name, clips, inner, innerClips) {
    const bone = times(7, (index) => ({
      name: `b${index}`,
      parent: index === 0 ? undefined : `b${index === 6 ? 0 : index === 5 ? 4 : below(index)}`,
      length: 20 + below(20),
      transform: transform(),
      inheritRotation: flipsX || next() < 0.8,
      inheritScale: next() < 0.7,
      inheritReflection: next() < 0.7,
      inheritTranslation: index > 3 || next() < 0.9,
    }));
    // Children may come before their parents.
    if (next() < 0.5) bone.reverse();
    const region = () => pick(...ATLAS.SubTexture).name;
    const image = () => ({
      name: region(),
      transform: transform(),
      ...pick({}, { pivot: { x: next(), y: next() } }),
    });
    const pose = () => [1 + around(0.3), around(0.5), around(0.5), 1 + around(0.3), around(20), around(20)];
    const mesh = (slot) => ({ ...SQUARE, name: `${slot} mesh`, path: region(), transform: transform() });
    const bind = { weights: [1, 2, 1, 2, 2, 0.3, 4, 0.7, 2, 5, 0.5, 2, 0.5, 1, 5, 1], slotPose: pose() };
    const holder = () => ({
      type: "armature",
      name: inner,
      transform: transform(),
      ...pick({}, { actions: [{ gotoAndPlay: pick(...innerClips) }] }),
    });
    const displays = {
      pictures: [image(), image()],
      free: [mesh("free"), image()],
      bound: [{ ...mesh("bound"), ...bind, bonePose: [2, 4, 5].flatMap((index) => [index, ...pose()]) }],
      last: [image()],
      ...(inner && { holder: [holder(), holder()] }),
    };
    const slot = Object.keys(displays).map((name) => ({
      name,
      parent: pick(...bone).name,
      displayIndex: pick(0, 0, 0, -1),
    }));
    return {
      name,
      frameRate: pick(24, 30),
      bone,
      slot,
      ik: !hasIk
        ? []
        : [
            {
              name: "reach",
              bone: "b5",
              target: "b6",
              chain: below(2),
              bendPositive: next() < 0.5,
              weight: pick(1, 0.6),
            },
          ],
      skin: [
        { name: "", slot: Object.entries(displays).map(([name, display]) => ({ name, display })) },
        { name: "other", slot: [{ name: "pictures", display: [image(), image()] }] },
      ],
      animation: clips.map((clip) => animation(clip, bone, slot, innerClips)),
      defaultActions: [{ gotoAndPlay: pick(...clips) }],
    };
  }

  const armatures = [
    armature("wing", ["flap", "walk"]),
    armature("hero", ["walk", "jump"], "wing", ["flap", "walk"]),
  ];
  return { ...fileOf(...armatures), version: isOld ? "5.0" : "5.5" };
}
