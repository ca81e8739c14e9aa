import { signal } from "@preact/signals";
import type { Rect } from "celwork";
import { clamp } from "../state/clamp.js";

export type Point = readonly [x: number, y: number];

/** Clip space's (0, 0) lies at `x, y` of the viewport, in CSS pixels. */
export interface View {
  readonly x: number;
  readonly y: number;
  readonly zoom: number;
}

const ZOOMS = [1 / 16, 1 / 8, 1 / 4, 1 / 3, 1 / 2, 2 / 3, 1, 1.5, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64];
/** A mouse wheel's notch is at least this long; a trackpad sends many shorter ones. */
const NOTCH = 50;
/** The share of the viewport that a fitted clip fills. */
const FIT_SHARE = 0.9;

const boxes = new WeakMap<MouseEvent, DOMRect | undefined>();

/** Zoom and pan. */
export class Camera {
  readonly view = signal<View>({ x: 0, y: 0, zoom: 1 });
  /** The viewport's size in CSS pixels; 0 until it is laid out. */
  readonly size = signal<Point>([0, 0]);
  /** The canvas, while it is on the page. */
  element: HTMLElement | undefined;

  /** Where in the viewport a pointer is. */
  placeOf(event: MouseEvent): Point {
    // Measuring again after a handler has changed the page would force a layout.
    const box = boxes.get(event) ?? this.element?.getBoundingClientRect();
    boxes.set(event, box);
    return [event.clientX - (box?.left ?? 0), event.clientY - (box?.top ?? 0)];
  }

  /** Gives the canvas the keyboard, as a click on it would. */
  focus(): void {
    focusQuietly(this.element);
  }

  toScreen([x, y]: Point): Point {
    const view = this.view.value;
    return [view.x + x * view.zoom, view.y + y * view.zoom];
  }

  toClip([x, y]: Point): Point {
    const view = this.view.peek();
    return [(x - view.x) / view.zoom, (y - view.y) / view.zoom];
  }

  /** Keeps the middle where it is. */
  resize(width: number, height: number): void {
    const [earlierWidth, earlierHeight] = this.size.peek();
    this.size.value = [width, height];
    this.panBy((width >> 1) - (earlierWidth >> 1), (height >> 1) - (earlierHeight >> 1));
  }

  panBy(across: number, down: number, from = this.view.peek()): void {
    this.view.value = { ...from, x: from.x + across, y: from.y + down };
  }

  /** Keeps one point of the viewport where it is. Default: the middle. */
  zoomTo(wanted: number, fixed: Point = [this.size.peek()[0] / 2, this.size.peek()[1] / 2]): void {
    const zoom = clamp(wanted, ZOOMS[0], ZOOMS[ZOOMS.length - 1]);
    const [x, y] = this.toClip(fixed);
    this.view.value = { x: Math.round(fixed[0] - x * zoom), y: Math.round(fixed[1] - y * zoom), zoom };
  }

  /** Goes to the next of the usual zooms, at which pixel art stays even. */
  zoomStep(direction: number, fixed?: Point): void {
    const { zoom } = this.view.peek();
    const next =
      direction > 0
        ? ZOOMS.find((step) => step > zoom * 1.001)
        : ZOOMS.findLast((step) => step < zoom / 1.001);
    this.zoomTo(next ?? zoom, fixed);
  }

  /** A mouse wheel and a pinch zoom about the pointer, and two fingers pan. */
  followWheel(event: WheelEvent): void {
    event.preventDefault();
    if (Math.abs(event.deltaY) >= NOTCH || event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL) {
      this.zoomStep(-event.deltaY, this.placeOf(event));
    } else if (event.ctrlKey) {
      this.zoomTo(this.view.peek().zoom * Math.exp(-event.deltaY / 100), this.placeOf(event));
    } else {
      this.panBy(-Math.round(event.deltaX), -Math.round(event.deltaY));
    }
  }

  fit(area: Rect, mostZoom: number): void {
    const [width, height] = this.size.peek();
    const most = Math.min((FIT_SHARE * width) / area.width, (FIT_SHARE * height) / area.height, mostZoom);
    const zoom = most >= 2 ? Math.floor(most) : Math.max(most, ZOOMS[0]);
    const x = Math.round(width / 2 - (area.x + area.width / 2) * zoom);
    this.view.value = { x, y: Math.round(height / 2 - (area.y + area.height / 2) * zoom), zoom };
  }
}

/** Without the ring that the keyboard's focus has, so that Space still plays. */
export function focusQuietly(element: HTMLElement | null | undefined): void {
  element?.focus({ preventScroll: true, focusVisible: false } as FocusOptions);
}
