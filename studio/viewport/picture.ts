import { computed, effect, signal } from "@preact/signals";
import { type Layer, Player, type Rect, type Renderer, Stage } from "celwork";
import { CanvasRenderer, WebGLRenderer } from "celwork/web";
import type { Editor } from "../state/editor.js";
import type { Part } from "../state/selection.js";
import type { Camera, Point } from "./camera.js";
import { HitProbe } from "./hit-probe.js";
import { ghostedLayers, neighbourTime } from "./onion-skin.js";
import { BACKGROUNDS, type ViewSettings } from "./view-settings.js";

/** The picture before the playhead's is red, and the one after it blue. */
const GHOSTS = [
  { direction: -1, tint: "#ff9c9c" },
  { direction: 1, tint: "#8fc0ff" },
];
const GHOST_ALPHA = 0.55;

/** Draws the selected clip on a canvas, and answers questions about its pixels. Places are the viewport's. */
export class ViewportPicture {
  readonly damage = signal<readonly Rect[]>([]);
  /** In clip space. */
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
  private readonly overridden = new Map<Player, (boolean | undefined)[]>();
  /** Reading it brings the players up to date. A pan or a zoom leaves them alone. */
  private readonly posing = computed(() => {
    this.poseAll();
    return {};
  });
  /** The stage's time, which runs only while the clip plays. */
  private now = 0;
  /** While it plays: what it started on, and how many milliseconds of the clip it has shown. */
  private played: { readonly source: readonly unknown[]; readonly time: number } | undefined;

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
    this.ghosts = GHOSTS.map(({ tint }) =>
      this.stage.add(new Player(editor.data, { alpha: GHOST_ALPHA, tint, anchor: [0, 0] })),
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
    const { stage, settings } = this;
    const [width, height] = this.camera.size.value.map((side) => Math.max(Math.round(side), 1));
    const background = BACKGROUNDS[settings.background.value] ?? "transparent";
    if (stage.width !== width || stage.height !== height || stage.background !== background) {
      stage.resize(width, height);
      stage.background = background;
    }
    // Springs would feel a player that moved, but not the stage's camera.
    const { x, y, zoom } = this.camera.view.value;
    Object.assign(stage.camera, { zoom, x: (width / 2 - x) / zoom, y: (height / 2 - y) / zoom });
    void this.posing.value;
    const damage = stage.update(this.now);
    this.renderer.resolution = devicePixelRatio;
    stage.draw(this.renderer);
    if (settings.damage.value) {
      this.damage.value = damage.rects;
    }
    this.bounds.value = settings.bounds.value ? this.player.bounds : undefined;
  }

  private poseAll(): void {
    const { editor, settings, player, backdrop } = this;
    const isAnimating = editor.mode.value === "animate" && editor.clip.value !== undefined;
    const isPlaying = isAnimating && editor.clock.isPlaying.value;
    const ghosted = isAnimating && !isPlaying && settings.onionSkin.value ? ghostedLayers(editor) : undefined;
    const under = ghosted?.under ?? 0;
    const layers = editor.shownLayers.value;
    const stand = (each: Player, time: number | undefined, includes: (layer: number) => boolean): void => {
      editor.pose(each, time);
      this.showLayers(each, layers, includes);
    };
    if (isPlaying) {
      this.playOn();
      const isLater = editor.clock.overrun.value > 0;
      if (isLater) {
        // It must have reached the next clip to tell which that is.
        this.stage.update(this.now);
      }
      this.showLayers(
        player,
        isLater ? [...(editor.data.clips.find({ name: player.clip })?.layers ?? [])] : layers,
      );
    } else {
      this.played = undefined;
      stand(player, undefined, (index) => index >= under);
    }
    backdrop.visible = under > 0;
    if (backdrop.visible) {
      stand(backdrop, undefined, (index) => index < under);
    }
    for (const [place, ghost] of this.ghosts.entries()) {
      ghost.visible = ghosted !== undefined;
      if (ghosted !== undefined) {
        stand(ghost, neighbourTime(editor, GHOSTS[place].direction), ghosted.includes);
      }
    }
  }

  /** Plays as a game would. Seeking in each frame would cost the springs a run-up, and start them anew in each loop. */
  private playOn(): void {
    const { editor, player, played } = this;
    const { clock } = editor;
    const time = clock.time.value + clock.overrun.value;
    const source = [editor.version.value, editor.clip.value, editor.skins.value];
    if (played === undefined || source.some((part, index) => part !== played.source[index])) {
      editor.pose(player, 0);
      player.seek(time);
      player.resume();
      this.stage.update(this.now);
    } else if (time < played.time) {
      this.now += Math.max(clock.span.peek() + clock.runsOn.peek() - played.time, 0);
      this.stage.update(this.now);
      player.play(editor.clip.peek()?.name);
      this.now += time;
    } else {
      this.now += time - played.time;
    }
    this.played = { source, time };
  }

  private showLayers(player: Player, layers: readonly Layer[], includes = (_layer: number) => true): void {
    const known = this.overridden.get(player) ?? [];
    this.overridden.set(player, known);
    for (const [index, layer] of layers.entries()) {
      const isShown = includes(index) && !this.editor.isHidden(layer);
      const visible = isShown && !layer.hidden ? undefined : isShown;
      if (known[index] !== visible) {
        known[index] = visible;
        player.override(index, visible === undefined ? null : { visible });
      }
    }
  }
}

function rendererFor(canvas: HTMLCanvasElement): WebGLRenderer | CanvasRenderer {
  try {
    return new WebGLRenderer(canvas);
  } catch {
    return new CanvasRenderer(canvas);
  }
}
