import { BLUE_WEIGHT, blueOf, GREEN_WEIGHT, greenOf, opaqueColor, RED_WEIGHT, redOf } from "./color-space.js";

/** Colours that all differ, and how much each matters. */
export interface ColorHistogram {
  readonly colors: Int32Array;
  readonly weights: Float32Array;
}

/** A range of the histogram's entries, which one colour of the palette stands for. */
interface Cluster {
  readonly start: number;
  readonly end: number;
  readonly mean: number;
  /** The weighted sum of squared distances from the mean. */
  readonly error: number;
  /** The channel that varies most, as a shift in bits, and its mean: where to cut. */
  readonly cutShift: number;
  readonly cutLevel: number;
}

/** Up to `count` colours, found by cutting the cluster with the most error in two. Reorders the histogram. */
export function chooseColors(histogram: ColorHistogram, count: number): number[] {
  const clusters = [measure(histogram, 0, histogram.colors.length)];
  while (clusters.length < count) {
    const worst = clusters.reduce((most, cluster) => (cluster.error > most.error ? cluster : most));
    if (worst.error === 0) break;
    const middle = partition(histogram, worst);
    clusters[clusters.indexOf(worst)] = measure(histogram, worst.start, middle);
    clusters.push(measure(histogram, middle, worst.end));
  }
  return clusters.map((cluster) => cluster.mean);
}

function measure({ colors, weights }: ColorHistogram, start: number, end: number): Cluster {
  let total = 0;
  const sums = new Float64Array(3);
  const squares = new Float64Array(3);
  for (let at = start; at < end; at++) {
    const weight = weights[at];
    const red = redOf(colors[at]);
    const green = greenOf(colors[at]);
    const blue = blueOf(colors[at]);
    total += weight;
    sums[0] += weight * red;
    sums[1] += weight * green;
    sums[2] += weight * blue;
    squares[0] += weight * red * red;
    squares[1] += weight * green * green;
    squares[2] += weight * blue * blue;
  }
  const means = sums.map((sum) => sum / total);
  const errors = [RED_WEIGHT, GREEN_WEIGHT, BLUE_WEIGHT].map(
    (weight, channel) => weight * (squares[channel] - sums[channel] * means[channel]),
  );
  const widest = errors.indexOf(Math.max(...errors));
  return {
    start,
    end,
    mean: opaqueColor(means[0], means[1], means[2]),
    // Rounding leaves a trace of error even in a single colour, which cannot be cut.
    error: end - start > 1 ? errors[0] + errors[1] + errors[2] : 0,
    cutShift: 8 * widest,
    cutLevel: means[widest],
  };
}

/** Moves the entries below the cut to the front of the cluster, and says where the others start. */
function partition({ colors, weights }: ColorHistogram, { start, end, cutShift, cutLevel }: Cluster): number {
  let middle = start;
  for (let at = start; at < end; at++) {
    const color = colors[at];
    if (((color >>> cutShift) & 255) >= cutLevel) continue;
    const weight = weights[at];
    colors[at] = colors[middle];
    weights[at] = weights[middle];
    colors[middle] = color;
    weights[middle] = weight;
    middle++;
  }
  return middle;
}
