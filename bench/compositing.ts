import { createCanvas, type Image, loadImage, type SKRSContext2D } from "@napi-rs/canvas";
import { Player, type RgbaImage, Stage } from "celwork";
import { SoftwareRenderer } from "celwork/software";
import sharp from "sharp";
import { printHeading, printRace, race } from "./report.js";
import {
  BACKGROUND,
  FRAME_MS,
  HEIGHT,
  oneLayer,
  SPINNING,
  SPRITE,
  seededRandom,
  softSprite,
  TURN_MS,
  WIDTH,
} from "./scenes.js";

interface Scene {
  readonly name: string;
  readonly target?: number;
  readonly count: number;
  readonly shape: "disc" | "square";
  /** Pixels by which every sprite moves in a frame. */
  readonly pace: number;
  /** How many of the sprites rotate. */
  readonly spinning: number;
  readonly alpha: number;
  readonly additive: boolean;
}

const PLAIN = { count: 2000, shape: "disc", pace: 1, spinning: 0, alpha: 1, additive: false } as const;
const MAIN_SCENES: readonly Scene[] = [
  { ...PLAIN, name: "2,000 source-over", target: 1.3 },
  { ...PLAIN, name: "2,000 faded", target: 1.2, alpha: 0.6 },
  { ...PLAIN, name: "2,000 additive", target: 3, additive: true },
  { ...PLAIN, name: "2,000 rotating, linear filter", target: 2, pace: 0, spinning: 2000 },
  { ...PLAIN, name: "500 still and 5 rotating", target: 10, count: 505, pace: 0, spinning: 5 },
];
const SCENES: readonly Scene[] = [
  ...MAIN_SCENES,
  { ...PLAIN, name: "2,000 between pixels, linear filter", pace: 0.37 },
  ...MAIN_SCENES.map(
    (scene): Scene => ({ ...scene, name: `${scene.name}, no clear pixels`, shape: "square" }),
  ),
];

/** The most by which the two pictures may differ on average, out of 255. */
const MOST_MEAN_ERROR = 2;

interface Sprite {
  readonly x: number;
  readonly y: number;
  /** Milliseconds into its turn; undefined if it does not rotate. */
  readonly phase: number | undefined;
}

function scatter({ count, spinning }: Scene): Sprite[] {
  const random = seededRandom();
  return Array.from({ length: count }, (_, index) => ({
    x: Math.floor(random() * (WIDTH - SPRITE)),
    y: Math.floor(random() * (HEIGHT - SPRITE)),
    phase: index >= count - spinning ? random() * TURN_MS : undefined,
  }));
}

function xAt({ x }: Sprite, { pace }: Scene, frame: number): number {
  const moved = x + frame * pace;
  return moved - Math.floor(moved / (WIDTH - SPRITE)) * (WIDTH - SPRITE);
}

function celworkPainter(
  scene: Scene,
  sprites: readonly Sprite[],
  pixels: RgbaImage,
  renderer: SoftwareRenderer,
): (frame: number) => void {
  const look = {
    blend: scene.additive ? "add" : "normal",
    fade: { values: [scene.alpha] },
  } satisfies Parameters<typeof oneLayer>[1];
  const [still, spinning] = [oneLayer(pixels, look), oneLayer(pixels, { ...look, ...SPINNING })];
  const stage = new Stage({ width: WIDTH, height: HEIGHT, background: BACKGROUND });
  const players = sprites.map(({ x, y, phase }) => {
    const player = stage.add(new Player(phase === undefined ? still : spinning, { x, y }));
    player.play("default", { startTime: -(phase ?? 0) });
    return player;
  });
  return (frame) => {
    for (let index = 0; scene.pace > 0 && index < players.length; index++) {
      players[index].x = xAt(sprites[index], scene, frame);
    }
    stage.update(frame * FRAME_MS);
    stage.draw(renderer);
  };
}

function skiaPainter(
  scene: Scene,
  sprites: readonly Sprite[],
  image: Image,
  context: SKRSContext2D,
): (frame: number) => void {
  const upright = sprites.filter(({ phase }) => phase === undefined);
  context.fillStyle = BACKGROUND;
  // "low" is plain bilinear filtering. Where no filter is needed, Skia is allowed to do without.
  context.imageSmoothingQuality = "low";
  return (frame) => {
    context.resetTransform();
    context.globalAlpha = 1;
    context.globalCompositeOperation = "source-over";
    // Clearing the whole canvas lets it forget the calls that it has recorded.
    context.clearRect(0, 0, WIDTH, HEIGHT);
    context.fillRect(0, 0, WIDTH, HEIGHT);
    context.globalAlpha = scene.alpha;
    context.globalCompositeOperation = scene.additive ? "lighter" : "source-over";
    context.imageSmoothingEnabled = !Number.isInteger(scene.pace);
    for (const sprite of upright) {
      context.drawImage(image, xAt(sprite, scene, frame), sprite.y);
    }
    context.imageSmoothingEnabled = true;
    for (const { x, y, phase } of sprites) {
      if (phase !== undefined) {
        const angle = ((frame * FRAME_MS + phase) / TURN_MS) * 2 * Math.PI;
        const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
        context.setTransform(cos, sin, -sin, cos, x + SPRITE / 2, y + SPRITE / 2);
        context.drawImage(image, -SPRITE / 2, -SPRITE / 2);
      }
    }
    // Skia only records the calls until a pixel is asked for.
    context.getImageData(0, 0, 1, 1);
  };
}

function meanError(ours: Uint8ClampedArray, theirs: Uint8ClampedArray): number {
  return ours.reduce((sum, channel, index) => sum + Math.abs(channel - theirs[index]), 0) / ours.length;
}

export async function benchCompositing(): Promise<void> {
  printHeading("Update and draw, 1280×720, 64×64 sprites", "Skia");
  for (const scene of SCENES) {
    const sprites = scatter(scene);
    const pixels = softSprite(scene.shape);
    const png = await sharp(pixels.data, { raw: { width: SPRITE, height: SPRITE, channels: 4 } })
      .png()
      .toBuffer();
    const renderer = new SoftwareRenderer();
    const context = createCanvas(WIDTH, HEIGHT).getContext("2d");
    const painters = [
      celworkPainter(scene, sprites, pixels, renderer),
      skiaPainter(scene, sprites, await loadImage(png), context),
    ];
    const [ours, theirs] = race(painters);

    const error = meanError(renderer.toImage().data, context.getImageData(0, 0, WIDTH, HEIGHT).data);
    if (error > MOST_MEAN_ERROR) {
      throw new Error(`${scene.name}: the two pictures differ by ${error.toFixed(2)} of 255 on average`);
    }
    printRace(scene.name, ours, theirs, scene.target);
  }
}
