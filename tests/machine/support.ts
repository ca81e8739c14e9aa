import { Player, StateMachine } from "celwork";
import { RigData, RigPlayer } from "celwork/rig";
import { enableSkeletons } from "celwork/skeleton";
import { dataOf } from "../support/data.js";

enableSkeletons();

/** Every kind of data has these clips: their milliseconds, their way along x in a pass, and when "hit" comes. */
export const CLIPS = {
  idle: { duration: 400, way: 0, hit: 100 },
  walk: { duration: 320, way: 16, hit: 160 },
  run: { duration: 160, way: 32, hit: 40 },
  attack: { duration: 240, way: 8, hit: 120 },
  fall: { duration: 80, way: -4, hit: 0 },
};
const each = (make) => Object.entries(CLIPS).map(([name, clip]) => ({ name, ...make(clip, name) }));

/** Its layers "body" and "arm" slide along x. */
export function slidingData(more = {}) {
  const layer = (name, { duration, way, hit }) => ({
    name,
    frames: [hit, duration - hit]
      .map((time, index) => ({ image: "sheet", duration: time, event: index ? "hit" : undefined }))
      .filter((frame) => frame.duration > 0)
      .map((frame) => (name === "body" ? frame : { ...frame, event: undefined })),
    playlist: {},
    path: {
      points: [
        [0, 0],
        [way, 1],
      ],
      duration,
    },
  });
  return dataOf({ clips: each((clip) => ({ layers: [layer("body", clip), layer("arm", clip)] })), ...more });
}

/** Each clip flips through four frames. "attack" ends, and the others loop. */
export function flippingData(more = {}) {
  const clips = each(({ duration }, name) => ({
    layers: [
      {
        name: "arm",
        frames: [0, 1, 2, 3].map((step) => ({
          image: "sheet",
          duration: duration / 4,
          event: step === 2 ? "hit" : undefined,
        })),
        playlist: name === "attack" ? { repeat: 1 } : {},
      },
    ],
  }));
  return dataOf({ clips, ...more });
}

export function skeletonData() {
  const clips = each(({ duration, way, hit }) => {
    const moves = {
      x: [
        { at: 0, value: 0 },
        { at: duration, value: way },
      ],
    };
    return {
      layers: [],
      timeline: { duration, events: [{ at: hit, name: "hit" }], bones: { body: moves, arm: moves } },
    };
  });
  return dataOf({ celwork: 2, skeleton: { bones: [{ name: "body" }, { name: "arm" }] }, clips });
}

export function rigData() {
  const clips = each(({ duration, way, hit }) => ({
    events: [{ at: hit, name: "hit" }],
    tracks: ["body", "arm"].map((bone) => ({
      bone,
      property: "translation",
      times: [0, duration],
      values: [0, 0, 0, way, 0, 0],
    })),
  }));
  return new RigData({ bones: [{ name: "body" }, { name: "arm" }], clips });
}

const once = (make) => {
  let made: unknown;
  return () => {
    made ??= make();
    return made;
  };
};
const [sliding, flipping, skeleton, rig] = [slidingData, flippingData, skeletonData, rigData].map(once);
const layersOf = ({ showing }) =>
  showing.layers.flatMap(({ frame, alpha, matrix }) => [matrix[4], frame, alpha]);

/** `xs` gives the x of the body and of the arm, and `pose` all that shows. */
export const KINDS = {
  sprite: {
    make: () => new Player(sliding()),
    xs: ({ showing }) => showing.layers.map(({ matrix }) => matrix[4]),
    pose: layersOf,
  },
  flipbook: { make: () => new Player(flipping()), pose: (player) => [player.clip, ...layersOf(player)] },
  skeleton: {
    make: () => new Player(skeleton()),
    xs: (player) => ["body", "arm"].map((bone) => player.socket(bone).x),
    pose: (player) => ["body", "arm"].map((bone) => player.socket(bone).x),
  },
  rig: {
    make: () => new RigPlayer(rig()),
    xs: (player) => ["body", "arm"].map((bone) => player.boneMatrix(bone)[12]),
    pose: (player) => [...player.boneMatrices],
  },
};

/** A state for each clip. */
export const STATES = Object.fromEntries(Object.keys(CLIPS).map((clip) => [clip, { clip }]));

/** A machine whose clock is at 0. `log` fills with lines such as "attack@250". */
export function running(graph, player = KINDS.sprite.make()) {
  const machine = new StateMachine(
    player,
    typeof graph === "string" ? graph : { start: "idle", states: STATES, ...graph },
  );
  player.update(0);
  const log = [];
  machine.on("enter", ({ state, time }) => log.push(`${state}@${Math.round(time * 1000) / 1000}`));
  return { player, machine, log };
}
