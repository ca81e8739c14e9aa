import { computed, effect, signal } from "@preact/signals";
import type { RigData } from "celwork/rig";
import { type RigPicture, type RigViewer, viewRig } from "celwork/web";
import type { Orbit } from "./orbit.js";
import { drawGround, drawSkeleton, drawSockets, jointsOf, type Projection } from "./overlays.js";
import type { RigSession } from "./rig-session.js";

/** Milliseconds without a change, after which the picture is drawn finely. */
const REST_MS = 160;
/** The most pixels in a picture while it moves, and the most samples at rest. */
const QUICK_PIXELS = 900_000;
const FINE_SAMPLES = 9_000_000;
const LONGEST_SIDE = 4096;
/** CSS pixels within which a click picks a joint. */
const REACH = 12;

/** Keeps a canvas showing the session: quickly while anything changes, and supersampled once it rests. */
export class OrbitRenderer {
  private readonly viewer = signal<RigViewer | undefined>(undefined);
  /** In CSS pixels. */
  private readonly size = signal<readonly [number, number]>([0, 0]);
  private readonly sheet = new OffscreenCanvas(1, 1);
  private readonly stops: (() => void)[];
  /** The middle and the diameter of the rest pose. */
  private extent = { middle: [0, 0, 0], diameter: 1 };
  /** The one that `viewer` shows. After an edit, the last picture stays until the new viewer is ready. */
  private rig: RigData | undefined;
  private projection: Projection | undefined;
  private request = 0;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly session: RigSession,
    private readonly orbit: Orbit,
    private readonly onFailure: (error: unknown) => void,
  ) {
    const observer = new ResizeObserver(() => {
      this.size.value = [canvas.clientWidth, canvas.clientHeight];
    });
    observer.observe(canvas);
    const isAtRest = computed(() => session.clip.value === undefined);
    this.stops = [
      () => observer.disconnect(),
      effect(() => {
        // A player that has played has no way back to the rest pose, so that takes a new one.
        void isAtRest.value;
        return this.open();
      }),
      effect(() => this.schedule()),
    ];
  }

  /** The joint that is drawn nearest to a point of the canvas, if one is near. */
  jointAt(x: number, y: number): number | undefined {
    const { projection } = this;
    const distances = [...jointsOf(this.session.rig)].map((bone) => {
      const [left, top] = projection?.project(projection.bones.subarray(bone * 16 + 12)) ?? [
        Infinity,
        Infinity,
      ];
      return { bone, distance: Math.hypot(left - x, top - y) };
    });
    return distances.filter(({ distance }) => distance < REACH).sort((a, b) => a.distance - b.distance)[0]
      ?.bone;
  }

  dispose(): void {
    for (const stop of this.stops) {
      stop();
    }
  }

  private open(): () => void {
    let isWanted = true;
    const { rig } = this.session;
    viewRig(rig, this.session.viewOptions.value).then((viewer) => {
      if (isWanted) {
        const { min, max } = viewer.player.bounds;
        const diameter = Math.hypot(...min.map((low, axis) => max[axis] - low)) || 1;
        this.extent = { middle: min.map((low, axis) => (low + max[axis]) / 2), diameter };
        this.rig = rig;
        this.viewer.value = viewer;
      }
    }, this.onFailure);
    return () => {
      isWanted = false;
    };
  }

  private schedule(): () => void {
    const { clip, clock, bone, fitted, showsBones, showsSockets, showsGrid } = this.session;
    const shown = [clip, clock.time, bone, fitted.settings, showsBones, showsSockets, showsGrid];
    for (const input of [...shown, this.viewer, this.size, this.orbit.viewpoint]) {
      void input.value;
    }
    this.request ||= requestAnimationFrame(() => {
      this.request = 0;
      this.attempt(false);
    });
    const timer = clock.isPlaying.value ? undefined : setTimeout(() => this.attempt(true), REST_MS);
    return () => clearTimeout(timer);
  }

  private attempt(isFine: boolean): void {
    const viewer = this.viewer.peek();
    if (
      viewer !== undefined &&
      this.rig === this.session.rig &&
      this.canvas.isConnected &&
      !this.size.peek().includes(0)
    ) {
      try {
        this.draw(viewer, isFine);
      } catch (error) {
        this.viewer.value = undefined;
        this.onFailure(error);
      }
    }
  }

  private draw(viewer: RigViewer, isFine: boolean): void {
    const { canvas, session, sheet } = this;
    const [width, height] = this.size.peek();
    const picture = this.renderModel(viewer, isFine);
    const project = (point: ArrayLike<number>): [number, number] => {
      const [x, y] = picture.project(point);
      return [(x * width) / picture.width, (y * height) / picture.height];
    };
    const projection = { project, player: viewer.player, bones: viewer.player.boneMatrices, ...this.extent };
    this.projection = projection;
    Object.assign(sheet, { width: picture.width, height: picture.height });
    sheet.getContext("2d")?.putImageData(new ImageData(picture.data, picture.width), 0, 0);
    Object.assign(canvas, {
      width: Math.round(width * devicePixelRatio),
      height: Math.round(height * devicePixelRatio),
    });
    const context = canvas.getContext("2d");
    if (context !== null) {
      context.scale(canvas.width / width, canvas.height / height);
      drawGround(context, projection, session);
      context.drawImage(sheet, 0, 0, width, height);
      drawSkeleton(context, projection, session);
      drawSockets(context, projection, session);
    }
  }

  private renderModel(viewer: RigViewer, isFine: boolean): RigPicture {
    const clip = this.session.clip.peek();
    if (clip !== undefined) {
      viewer.player.play(clip, { repeat: 1, startTime: 0 });
      viewer.player.update(this.session.clock.time.peek());
    }
    const [width, height] = this.size.peek();
    const wanted = isFine ? devicePixelRatio : Math.min(Math.sqrt(QUICK_PIXELS / (width * height)), 1);
    const density = Math.min(wanted, LONGEST_SIDE / Math.max(width, height));
    const size = [Math.ceil(width * density), Math.ceil(height * density)] as const;
    const { heading, pitch, zoom, shift } = this.orbit.viewpoint.peek();
    const { middle, diameter } = this.extent;
    const [x, y, z] = middle.map((part, axis) => part + shift[axis] * diameter);
    const fineSamples = size[0] * size[1] * 9 <= FINE_SAMPLES ? 3 : 2;
    return viewer.draw({
      size,
      heading,
      pitch,
      target: [x, y, z],
      pixelsPerUnit: (zoom * Math.min(...size)) / diameter,
      supersample: isFine ? fineSamples : 1,
    });
  }
}
