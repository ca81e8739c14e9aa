import { AnimationData, type Group, type LayerSpec, Player, Stage } from "celwork";
import { WebGLRenderer } from "celwork/web";
import { BACKGROUND, HEIGHT, WIDTH } from "../../scenes.js";
import {
  alphaAt,
  CELL,
  CELL_MS,
  CELLS,
  context2d,
  type Enter,
  FADE_MS,
  FAINTEST,
  GLIDE,
  glideAt,
  type Seed,
  TURN_MS,
  turnAt,
} from "./scene.js";

type Channels = Omit<LayerSpec, "frames">;

/** Data that flips through the cells, and does whatever else `channels` say. */
export function flipbook(sheet: HTMLCanvasElement, channels: Channels = {}): AnimationData {
  const layer: LayerSpec = {
    frames: [{ image: "sheet", offset: [-CELL / 2, -CELL / 2] }],
    cells: { width: CELL, height: CELL, duration: CELLS * CELL_MS },
    ...channels,
  };
  return new AnimationData(
    { celwork: 1, images: { sheet: "sheet.png" }, clips: [{ name: "default", layers: [layer] }] },
    { "sheet.png": context2d(sheet).getImageData(0, 0, sheet.width, sheet.height) },
  );
}

function addPlayers(holder: Stage | Group, seeds: readonly Seed[], data: AnimationData): Player[] {
  return seeds.map(({ x, y, phase }) => {
    const player = holder.add(new Player(data, { x, y }));
    player.play("default", { startTime: -phase });
    return player;
  });
}

/** All of their motion is in the data. */
export function addScenery(holder: Stage | Group, seeds: readonly Seed[], sheet: HTMLCanvasElement): void {
  const data = flipbook(sheet, {
    path: {
      points: [
        [0, 0],
        [GLIDE.x, GLIDE.y],
      ],
      duration: GLIDE.duration,
      direction: "alternate",
    },
    rotate: { values: [0, 360], duration: TURN_MS },
    fade: { values: [1, FAINTEST], duration: FADE_MS, direction: "alternate" },
  });
  addPlayers(holder, seeds, data);
}

function setUp() {
  const stage = new Stage({ width: WIDTH, height: HEIGHT, background: BACKGROUND });
  const canvas = document.createElement("canvas");
  return { stage, canvas, renderer: new WebGLRenderer(canvas) };
}

export const celworkChannels: Enter = async (seeds, sheet) => {
  const { stage, canvas, renderer } = setUp();
  addScenery(stage, seeds, sheet);
  return {
    canvas,
    frame(time) {
      stage.update(time);
      stage.draw(renderer);
    },
  };
};

/** The data only flips the frames, and the game does the rest. */
export const celworkScripted: Enter = async (seeds, sheet) => {
  const { stage, canvas, renderer } = setUp();
  const players = addPlayers(stage, seeds, flipbook(sheet));
  return {
    canvas,
    frame(time) {
      for (let index = 0; index < players.length; index++) {
        const player = players[index];
        const { x, y, phase } = seeds[index];
        const glide = glideAt(time + phase);
        player.x = x + GLIDE.x * glide;
        player.y = y + GLIDE.y * glide;
        player.rotation = 360 * turnAt(time + phase);
        player.alpha = alphaAt(time + phase);
      }
      stage.update(time);
      stage.draw(renderer);
    },
  };
};
