/** What may draw a new game. Each has a folder in templates/, which is laid over templates/common. */
export const HOSTS = {
  plain: { title: "plain Celwork", packages: [] },
  pixi: { title: "PixiJS", packages: ["pixi.js"] },
  phaser: { title: "Phaser", packages: ["phaser"] },
} as const;

export type Host = keyof typeof HOSTS;
