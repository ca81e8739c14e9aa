import * as Phaser from "phaser";
import { HostClock } from "../hosting/host-clock.js";
import { TextureStore } from "../hosting/texture-store.js";
import type { PipelineRenderer } from "./blend-pipeline.js";
import { CanvasPainter } from "./canvas-painter.js";
import { NodePainter } from "./node-painter.js";
import type { Painter } from "./painter.js";
import { PipelinePainter } from "./pipeline-painter.js";
import { type PageFrame, PageTexture } from "./textures.js";

/** What all of a game's sprites share. */
export class LayerRenderer {
  readonly textures: TextureStore<PageFrame>;
  readonly painter: Painter;
  private readonly clocks = new WeakMap<Phaser.Scene, HostClock<PageFrame>>();

  private constructor(game: Phaser.Game) {
    this.textures = new TextureStore((canvas, smooth) => new PageTexture(game.textures, canvas, smooth));
    this.painter = painterFor(game);
  }

  /** The game's one layer renderer, which lives in a cache of that game. */
  static of(game: Phaser.Game): LayerRenderer {
    const cache = game.cache.addCustom("celwork");
    if (!cache.has("layerRenderer")) {
      cache.add("layerRenderer", new LayerRenderer(game));
    }
    return cache.get("layerRenderer");
  }

  /** The one clock of a scene's sprites. */
  clockOf(scene: Phaser.Scene): HostClock<PageFrame> {
    const clock = this.clocks.get(scene) ?? this.makeClock(scene);
    this.clocks.set(scene, clock);
    return clock;
  }

  private makeClock(scene: Phaser.Scene): HostClock<PageFrame> {
    const { events } = scene.sys;
    const tick = (_: number, delta: number): void =>
      clock.tick(scene.time?.paused ? 0 : delta * (scene.time?.timeScale ?? 1));
    const clock = new HostClock(this.textures, (isRunning) =>
      events[isRunning ? "on" : "off"](Phaser.Scenes.Events.PRE_UPDATE, tick),
    );
    return clock;
  }
}

function painterFor({ renderer, scene }: Phaser.Game): Painter {
  if (renderer !== null && "renderNodes" in renderer) {
    return new NodePainter(scene.systemScene);
  }
  return renderer !== null && "pipelines" in renderer
    ? new PipelinePainter(renderer as unknown as PipelineRenderer)
    : new CanvasPainter(renderer as Phaser.Renderer.Canvas.CanvasRenderer, scene.systemScene);
}
