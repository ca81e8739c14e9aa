import { signal } from "@preact/signals";
import { clamp } from "../state/clamp.js";

export interface Viewpoint {
  /** Degrees, as in a bake. */
  readonly heading: number;
  readonly pitch: number;
  /** 1 fits the rest pose. */
  readonly zoom: number;
  /** From the middle of the rest pose to the point that is looked at, in diameters of the model. */
  readonly shift: readonly number[];
}

const HOME: Viewpoint = { heading: 60, pitch: 15, zoom: 1, shift: [0, 0, 0] };
const [LEAST_ZOOM, MOST_ZOOM] = [0.1, 20];
const RADIANS = Math.PI / 180;

/** The camera of the orbit view. */
export class Orbit {
  readonly viewpoint = signal(HOME);

  turn(across: number, down: number, from = this.viewpoint.peek()): void {
    const heading = (((from.heading - across) % 360) + 360) % 360;
    this.viewpoint.value = { ...from, heading, pitch: clamp(from.pitch + down, -90, 90) };
  }

  /** Moves the picture. The distances are shares of the view's shorter side. */
  pan(across: number, down: number, from = this.viewpoint.peek()): void {
    const [yaw, tilt] = [(90 - from.heading) * RADIANS, from.pitch * RADIANS];
    const right = [Math.cos(yaw), 0, Math.sin(yaw)];
    const up = [Math.sin(yaw) * Math.sin(tilt), Math.cos(tilt), -Math.cos(yaw) * Math.sin(tilt)];
    const shift = from.shift.map((part, axis) => part + (up[axis] * down - right[axis] * across) / from.zoom);
    this.viewpoint.value = { ...from, shift };
  }

  zoomBy(factor: number): void {
    const from = this.viewpoint.peek();
    this.viewpoint.value = { ...from, zoom: clamp(from.zoom * factor, LEAST_ZOOM, MOST_ZOOM) };
  }

  reset(): void {
    this.viewpoint.value = HOME;
  }
}
