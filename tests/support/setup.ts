import { randomUUID } from "node:crypto";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";

// A folder that does not exist, so that no command sees the add-ins that the developer has registered.
process.env.XDG_CONFIG_HOME = join(tmpdir(), `celwork-config-${randomUUID()}`);

// The same cases on every run. SEED and RUNS explore others.
fc.configureGlobal({
  seed: Number(process.env.SEED ?? 1),
  numRuns: Number(process.env.RUNS ?? 100),
});
