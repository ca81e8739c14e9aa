import { rounded, type Weights } from "../shape.js";

const MOST_INFLUENCES = 4;

/** The four heaviest, rounded and scaled to add up to 1. The weight of `held` stays as it is, however light. */
export function tidyWeights(weights: Weights, held?: string): Weights {
  const fixed = held === undefined ? 0 : rounded(weights.get(held) ?? 0);
  const free = [...weights]
    .filter(([bone, weight]) => bone !== held && weight > 0)
    .sort((one, other) => other[1] - one[1])
    .slice(0, MOST_INFLUENCES - Number(fixed > 0));
  const total = free.reduce((sum, [, weight]) => sum + weight, 0);
  const tidy = new Map(free.map(([bone, weight]) => [bone, rounded((weight / total) * (1 - fixed))]));
  if (held !== undefined) {
    tidy.set(held, fixed);
  }
  // The heaviest takes up what the rounding left over.
  const [[heaviest], ...rest] = [...tidy].sort((one, other) => other[1] - one[1]);
  tidy.set(heaviest, rounded(rest.reduce((left, [, each]) => left - each, 1)));
  return new Map([...tidy].filter(([, each]) => each > 0));
}
