/** By the names that `--contestants` takes. */
export const TITLES = {
  celwork: "Celwork",
  "celwork-scripted": "Celwork, moved by the game",
  "celwork-pixi": "CelSprites in PixiJS",
  "celwork-phaser": "CelSprites in Phaser",
  "celwork-stage-pixi": "CelStage in PixiJS",
  "celwork-stage-phaser": "CelStage in Phaser",
  pixi: "PixiJS AnimatedSprite",
  phaser: "Phaser Sprite",
  "pixi-particles": "PixiJS ParticleContainer",
  "phaser-layer": "Phaser SpriteGPULayer",
  dragonbones: "DragonBones in PixiJS",
};

export type Name = keyof typeof TITLES;

/** For each of our contestants, the least ratio of a peer's time to its own. */
export type Targets = Partial<Record<Name, Partial<Record<Name, number>>>>;

interface Load {
  readonly title: string;
  readonly counts: readonly number[];
  readonly names: readonly Name[];
  readonly targets: Targets;
}

const PLAIN: readonly Name[] = ["celwork", "pixi", "phaser"];
const SPRITES: readonly Name[] = [...PLAIN, "celwork-pixi", "celwork-phaser"];
const GAME: readonly Name[] = [...SPRITES, "celwork-stage-pixi", "celwork-stage-phaser"];
const HOSTED: Targets = {
  "celwork-pixi": { pixi: 0.95 },
  "celwork-phaser": { phaser: 0.95 },
  "celwork-stage-pixi": { pixi: 8 },
  "celwork-stage-phaser": { phaser: 4 },
};

/** The sprites that the game moves over or among scenery. */
export const MOVERS = 1000;

/** By the names that `--loads` takes. */
export const LOADS = {
  sorted: {
    title: "Game load, sorted by y",
    counts: [10_000],
    names: GAME,
    targets: { celwork: { pixi: 12 }, ...HOSTED },
  },
  unsorted: {
    title: "Game load, unsorted",
    counts: [10_000],
    names: GAME,
    targets: { celwork: { pixi: 4 }, ...HOSTED },
  },
  flipping: {
    title: "Only flipping frames",
    counts: [50_000],
    names: PLAIN,
    targets: { celwork: { pixi: 10 } },
  },
  effects: {
    title: "Path, turn and fade",
    counts: [10_000, 50_000],
    names: [...SPRITES, "celwork-scripted", "pixi-particles", "phaser-layer"],
    targets: { celwork: { pixi: 5, phaser: 5 } },
  },
  scenery: {
    title: "Scenery",
    counts: [100_000],
    names: ["celwork", "phaser-layer"],
    targets: { celwork: { "phaser-layer": 1 } },
  },
  "scenery-below": {
    title: "Scenery below 1,000 that the game moves, under a camera",
    counts: [100_000],
    names: ["celwork", "phaser-layer"],
    targets: { celwork: { "phaser-layer": 1 } },
  },
  // Phaser's layer has one depth, so nothing can be drawn among its members.
  "scenery-among": {
    title: "Scenery sorted by y with 1,000 that the game moves, under a camera",
    counts: [100_000],
    names: ["celwork"],
    targets: {},
  },
  skeletons: {
    title: "Skeletons",
    counts: [500],
    names: ["celwork", "dragonbones"],
    targets: { celwork: { dragonbones: 8 } },
  },
  "hosted-skeletons": {
    title: "Skeletons",
    counts: [500],
    names: ["celwork-pixi", "celwork-phaser", "dragonbones"],
    targets: {},
  },
} satisfies Record<string, Load>;

export type LoadName = keyof typeof LOADS;

/** How many of the players of a large world the camera shows. */
export const IN_VIEW = 2000;

export interface CameraRules {
  /** Whether each sprite has a listener, which those out of view call too. */
  readonly listens: boolean;
  /** Whether the game also moves the sprites that are out of view, and changes their clips. */
  readonly drivesAll: boolean;
}

/** What the page offers, as `window.race`. */
export interface Race {
  /** With real draw calls: for each contestant, the share of the sprites' pixels that differ from the first one's. */
  compare(load: LoadName, names: readonly Name[]): Promise<number[]>;
  /** With draw calls stubbed: each contestant's median time for a frame, in milliseconds. */
  time(load: LoadName, names: readonly Name[], count: number): Promise<number[]>;
  /** The mean time for a frame of a world of `count` sprites under a moving camera, and of just those in view. */
  camera(count: number, rules: CameraRules): Promise<number[]>;
  /** The median time for a frame of the game load: without state machines, with them, and with a `set` for each on every frame. */
  machines(count: number, sorts: boolean): Promise<number[]>;
  /** The median time of `stage.pick` among sprites that flip frames, in milliseconds, for points that hit and that miss. */
  pick(count: number): number[];
}

declare global {
  interface Window {
    race: Race;
  }
}
