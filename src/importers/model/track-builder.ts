import type { Numbers, TrackSpec } from "../../rig/data/spec.js";

/** Values nearer than this are the same: a tenth of a micrometre, or less than a float can tell near 1. */
const TOLERANCE = 1e-7;

/** Gathers the keys of a track, and leaves out those in the middle of a stretch that holds one value. */
export class TrackBuilder {
  private readonly times: number[] = [];
  private readonly values: number[] = [];
  private width = 0;
  /** The time up to which the last key's value has lasted, if that is after the key. */
  private heldUntil = -1;

  constructor(
    private readonly bone: number,
    private readonly property: TrackSpec["property"],
  ) {}

  /** `time` is in milliseconds, and rises from 0. */
  add(time: number, value: Numbers): void {
    if (this.endsAt(value, TOLERANCE)) {
      this.heldUntil = time;
      return;
    }
    const { times, values } = this;
    this.width = value.length;
    if (this.heldUntil >= 0) {
      times.push(this.heldUntil);
      for (let part = 0; part < value.length; part++) {
        values.push(values[values.length - value.length]);
      }
      this.heldUntil = -1;
    }
    times.push(time);
    for (let part = 0; part < value.length; part++) {
      values.push(value[part]);
    }
  }

  /** Whether it has this value all the time. */
  holds(value: Numbers): boolean {
    return this.times.length === 1 && this.endsAt(value, TOLERANCE * 10);
  }

  finish(): TrackSpec {
    const { bone, property, times, values } = this;
    return { bone, property, times: new Float64Array(times), values: new Float32Array(values) };
  }

  private endsAt(value: Numbers, tolerance: number): boolean {
    const { values, width } = this;
    for (let part = 0; part < width; part++) {
      if (!(Math.abs(values[values.length - width + part] - value[part]) <= tolerance)) {
        return false;
      }
    }
    return width > 0;
  }
}
