import { effect, signal } from "@preact/signals";
import { Player, type Rect, type Renderer, Stage } from "celwork";
import { CanvasRenderer, WebGLRenderer } from "celwork/web";
import type { Editor } from "../state/editor.js";
import type { Part } from "../state/selection.js";
import type { Camera, Point } from "./camera.js";
import { HitProbe } from "./hit-probe.js";
import { BACKGROUNDS, type ViewSettings } from "./view-settings.js";

/** The picture before the playhead's is red, and the one after it blue. */
const GHOSTS = [
  { direction: -1, tint: "#ff9c9c" },
  { direction: 1, tint: "#8fc0ff" },
];
const GHOST_ALPHA = 0.55;
/** Milliseconds: how finely and how far the next frame is looked for, and how far off a smooth motion's ghost is. */
const SEARCH_STEP = 16;
const SEARCH_REACH = 1000;
const SMOOTH_GAP = 100;

/** Draws the selected clip on a canvas, and answers questions about its pixels. Places are the viewport's. */
export class Picture {
  readonly damage = signal<readonly Rect[]>([]);
  readonly bounds = signal<Rect | undefined>(undefined);
  private readonly stage = new Stage({ width: 1, height: 1 });
  private readonly renderer: Renderer & { resolution: number };
  private readonly probe: HitProbe;
  private readonly stopDrawing: () => void;
  /** The ghosts of a selected layer lie just under it, so this shows the layers below them, and `player` the rest. */
  private readonly backdrop: Player;
  private readonly player: Player;
  private readonly ghosts: readonly Player[];
  /** The overrides that each player has, by layer index. */
  private readonly overridden = new Map<Player, string[]>();

  constructor(
    canvas: HTMLCanvasElement,
    private readonly editor: Editor,
    private readonly camera: Camera,
    private readonly settings: ViewSettings,
    onError: (error: unknown) => void,
  ) {
    this.renderer = rendererFor(canvas);
    this.probe = new HitProbe(editor);
    this.backdrop = this.stage.add(new Player(editor.data, { anchor: [0, 0] }));
    this.ghosts = GHOSTS.map(() =>
      this.stage.add(new Player(editor.data, { alpha: GHOST_ALPHA, anchor: [0, 0] })),
    );
    this.player = this.stage.add(new Player(editor.data, { anchor: [0, 0] }));
    this.stopDrawing = effect(() => {
      try {
        this.draw();
      } catch (error) {
        // It would otherwise come out of the edit that caused this drawing.
        queueMicrotask(() => onError(error));
      }
    });
  }

  /** The topmost layer or slot that draws a pixel. In set-up mode, a slot comes with its attachment. */
  partAt(place: Point): Part | undefined {
    return this.probe.partAt(this.camera.toClip(place), this.camera.view.peek().zoom);
  }

  dispose(): void {
    this.stopDrawing();
    this.renderer.dispose();
  }

  private draw(): void {
    const { stage, editor, settings, player } = this;
    const [width, height] = this.camera.size.value.map((side) => Math.max(Math.round(side), 1));
    const background = BACKGROUNDS[settings.background.value] ?? "transparent";
    if (stage.width !== width || stage.height !== height || stage.background !== background) {
      stage.resize(width, height);
      stage.background = background;
    }
    const time = editor.clock.time.value;
    const ghosted = settings.onionSkin.value ? editor.selection.value.layer : undefined;
    const split = ghosted ?? 0;
    this.show(player, time, (index) => index >= split);
    this.backdrop.visible = split > 0;
    if (this.backdrop.visible) {
      this.show(this.backdrop, time, (index) => index < split);
    }
    for (const [place, ghost] of this.ghosts.entries()) {
      const { direction, tint } = GHOSTS[place];
      ghost.visible = settings.onionSkin.value;
      if (ghost.visible) {
        this.show(ghost, this.neighbour(direction), (index) => (ghosted ?? index) === index, tint);
      }
    }
    const damage = stage.update(0);
    this.renderer.resolution = devicePixelRatio;
    stage.draw(this.renderer);
    if (settings.damage.value) {
      this.damage.value = damage.rects;
    }
    this.bounds.value = settings.bounds.value ? this.whole().bounds : undefined;
  }

  private show(player: Player, time: number, includes: (layer: number) => boolean, tint?: string): void {
    const { editor } = this;
    const known = this.overridden.get(player) ?? [];
    this.overridden.set(player, known);
    editor.pose(this.placed(player), time);
    for (const [index, layer] of editor.shownLayers.value.entries()) {
      const visible = includes(index) && !editor.isHidden(layer);
      const key = visible ? (tint ?? (layer.hidden ? "shown" : "")) : "hidden";
      if ((known[index] ?? "") !== key) {
        known[index] = key;
        player.override(index, key === "" ? null : { visible, tint });
      }
    }
  }

  /** A player of every layer, at the playhead. */
  private whole(): Player {
    const probe = this.placed(new Player(this.editor.data, { anchor: [0, 0] }));
    this.editor.pose(probe);
    return probe;
  }

  private placed(player: Player): Player {
    const { x, y, zoom } = this.camera.view.value;
    return Object.assign(player, { x, y, scaleX: zoom, scaleY: zoom });
  }

  /** The time of the frame before or after the playhead's, in the selected layer or else in any. */
  private neighbour(direction: number): number {
    const { editor } = this;
    const probe = new Player(editor.data);
    const [now, span] = [editor.clock.time.value, editor.clock.span.value];
    const { layer } = editor.selection.value;
    const timeAt = (gap: number): number => (((now + direction * gap) % span) + span) % span;
    const framesAt = (gap: number): string => {
      editor.pose(probe, timeAt(gap));
      const layers = probe.showing.layers.filter(({ index }) => (layer ?? index) === index);
      return layers.map(({ frame, cell }) => `${frame}.${cell}`).join();
    };
    const current = framesAt(0);
    for (let gap = SEARCH_STEP; gap < Math.min(SEARCH_REACH, span); gap += SEARCH_STEP) {
      if (framesAt(gap) !== current) {
        return timeAt(gap);
      }
    }
    return timeAt(SMOOTH_GAP);
  }
}

function rendererFor(canvas: HTMLCanvasElement): WebGLRenderer | CanvasRenderer {
  try {
    return new WebGLRenderer(canvas);
  } catch {
    return new CanvasRenderer(canvas);
  }
}
