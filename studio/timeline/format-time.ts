/** "250 ms", or "1.25 s". */
export function formatTime(time: number): string {
  return time < 1000 ? `${Number(time.toFixed(1))} ms` : `${Number((time / 1000).toFixed(3))} s`;
}

/** The least of 1, 2, 5, 10, 20… that reaches a value. */
export function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(least, 1)));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}
