/** Where things lie on the table. The felt is printed to match. */

export interface Spot {
  readonly x: number;
  readonly y: number;
  readonly rotation: number;
}

export const WIDTH = 800;
export const HEIGHT = 440;
export const CARD_SCALE = 0.7;
export const DECK: Spot = { x: 92, y: 392, rotation: 24 };

const ARC_RADIUS = 1150;

/** Five places on an arc, from left to right. */
export const SEATS: readonly Spot[] = [-13, -6.5, 0, 6.5, 13].map((rotation) => {
  const radians = (rotation * Math.PI) / 180;
  return {
    x: WIDTH / 2 + ARC_RADIUS * Math.sin(radians),
    y: 150 + ARC_RADIUS * (1 - Math.cos(radians)),
    rotation,
  };
});
