/** By the names that `--contestants` takes. */
export const TITLES = {
  celwork: "motion in the data",
  "celwork-scripted": "moved by the game",
  "celwork-pixi": "as CelSprites in PixiJS",
  "celwork-phaser": "as CelSprites in Phaser",
  pixi: "PixiJS AnimatedSprite",
  phaser: "Phaser Sprite",
  "pixi-particles": "PixiJS ParticleContainer",
  "phaser-layer": "Phaser SpriteGPULayer",
};

export type Name = keyof typeof TITLES;

/** What the page offers, as `window.race`. */
export interface Race {
  /** With real draw calls: for each contestant, the share of the sprites' pixels that differ from the first one's. */
  compare(names: readonly Name[]): Promise<number[]>;
  /** With draw calls stubbed: each contestant's median time for a frame, in milliseconds. */
  time(names: readonly Name[], count: number): Promise<number[]>;
}

declare global {
  interface Window {
    race: Race;
  }
}
