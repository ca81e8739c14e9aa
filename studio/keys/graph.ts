import { computed, signal } from "@preact/signals";
import { clamp } from "../state/clamp.js";
import { curvePointOf, handleOf, SIDES } from "./handles.js";
import { numbersOf, takesEasing } from "./key.js";
import type { KeyedTrack } from "./key-selection.js";
import type { KeySheet } from "./key-sheet.js";
import { ROW_HEIGHT } from "./rows.js";
import { stepOf, unitOf } from "./track-names.js";
import { samplerOf } from "./track-values.js";

/** One number of a track. A scale whose axes are alike is one curve, which `isBoth`. */
export interface Curve extends KeyedTrack {
  readonly axis: number;
  readonly isBoth: boolean;
  readonly unit: string;
  /** What the engine plays at a time. */
  valueAt(time: number): number;
}

/** The values at the bottom and at the top of the graph, by their unit. */
type Ranges = ReadonlyMap<string, readonly [low: number, high: number]>;

/** CSS pixels that a fitted curve keeps from the top and the bottom. */
const MARGIN = 14;
const FITTING_SAMPLES = 48;

/** The curves that show, and how their values map to heights. Each unit has a scale of its own, so that no curve is flattened by another. */
export class CurveGraph {
  readonly height = computed(() => Math.max(this.keys.axis.height.value - ROW_HEIGHT, 3 * MARGIN));

  readonly curves = computed((): Curve[] => {
    const { editor, sheet, tracks } = this.keys;
    return tracks.value.flatMap((keyed) => {
      const { track, keys } = keyed;
      const sample = samplerOf(editor.watch(), sheet.clipIndex.value, track);
      const isBoth =
        track.field === "scale" && keys.every(({ value }) => new Set(numbersOf(value)).size === 1);
      return numbersOf(keys[0].value)
        .slice(0, isBoth ? 1 : 2)
        .map((_, axis) => ({
          ...keyed,
          axis,
          isBoth,
          unit: unitOf(track),
          valueAt: (time) => numbersOf(sample(time))[axis],
        }));
    });
  });

  private readonly name = computed(
    () => `${this.keys.sheet.clipIndex.value} ${this.keys.tracks.value.map(({ id }) => id)}`,
  );
  private readonly zoomed = signal<{ name: string; ranges?: Ranges }>({ name: "" });
  private fitted = { name: "", ranges: new Map() as Ranges };

  /** The ranges stay fixed during a drag, and are fitted again only once a curve has left the view or gone flat. */
  private readonly ranges = computed((): Ranges => {
    const [name, zoomed] = [this.name.value, this.zoomed.value];
    if (zoomed.name === name && zoomed.ranges) {
      return zoomed.ranges;
    }
    const earlier = this.fitted.name === name ? this.fitted.ranges : undefined;
    if (earlier === undefined || this.keys.sheet.hint.value === undefined) {
      const ranges = [...this.extents()].map(([unit, [low, high]]) => {
        const [from, to] = earlier?.get(unit) ?? [0, 0];
        const spare = ((to - from) * MARGIN) / 2 / this.height.peek();
        const suits = low >= from - spare && high <= to + spare && high - low > 0.3 * (to - from);
        return [unit, suits ? [from, to] : [low, high]] as [string, [number, number]];
      });
      this.fitted = { name, ranges: new Map(ranges) };
    }
    return this.fitted.ranges;
  });

  constructor(readonly keys: KeySheet) {}

  /** From a value to CSS pixels below the graph's top. */
  heightOf(unit: string): (value: number) => number {
    const [[, high], perPixel] = [this.rangeOf(unit), this.perPixel(unit)];
    return (value) => MARGIN + (high - value) / perPixel;
  }

  valueAt(unit: string, y: number): number {
    return this.rangeOf(unit)[1] - (y - MARGIN) * this.perPixel(unit);
  }

  perPixel(unit: string): number {
    const [low, high] = this.rangeOf(unit);
    return (high - low) / (this.height.value - 2 * MARGIN);
  }

  fit(): void {
    this.fitted = { name: "", ranges: new Map() };
    this.zoomed.value = { name: "" };
  }

  /** Zooms so that the values at a height stay there, and then moves them `down` by some pixels. */
  zoom(factor: number, y: number, down = 0): void {
    const ranges = [...this.ranges.peek()].map(([unit, [low, high]]): [string, [number, number]] => {
      const [pivot, shift] = [this.valueAt(unit, y), down * this.perPixel(unit)];
      const shrink = clamp((high - low) / factor, 1e-3, 1e7) / (high - low);
      return [unit, [pivot + (low - pivot) * shrink + shift, pivot + (high - pivot) * shrink + shift]];
    });
    this.zoomed.value = { name: this.name.peek(), ranges: new Map(ranges) };
  }

  private rangeOf(unit: string): readonly [number, number] {
    return this.ranges.value.get(unit) ?? [0, 1];
  }

  private extents(): Ranges {
    const span = this.keys.editor.clock.span.value;
    const extents = new Map<string, readonly [number, number]>();
    for (const { track, keys, axis, unit, valueAt } of this.curves.value) {
      const handles = keys.flatMap((_, key) =>
        takesEasing(track) ? SIDES.flatMap((side) => handleOf(keys, key, side, axis) ?? []) : [],
      );
      const values = [
        ...[...handles, ...keys.map((key) => curvePointOf(key, axis))].map(({ value }) => value),
        ...Array.from({ length: FITTING_SAMPLES }, (_, sample) => valueAt((span * sample) / FITTING_SAMPLES)),
        ...(extents.get(unit) ?? []),
      ];
      const [low, high] = [Math.min, Math.max].map((pick) =>
        values.reduce((best, value) => pick(best, value)),
      );
      extents.set(unit, [low, high]);
    }
    for (const { track, unit } of this.curves.value) {
      const [low, high] = extents.get(unit) ?? [0, 0];
      const room = high - low < 1e-3 ? 5 * stepOf(track) : 0;
      extents.set(unit, [low - room, high + room]);
    }
    return extents;
  }
}
