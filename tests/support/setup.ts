import fc from "fast-check";

// The same cases on every run. SEED and RUNS explore others.
fc.configureGlobal({
  seed: Number(process.env.SEED ?? 1),
  numRuns: Number(process.env.RUNS ?? 100),
});
