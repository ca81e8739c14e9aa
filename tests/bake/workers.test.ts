import { readFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import threads from "node:worker_threads";
import { loadRig } from "celwork/node";
import { expect, test, vi } from "vitest";
import { baked, example } from "./support.js";

const Worker = vi.spyOn(threads, "Worker");
syncBuiltinESMExports();

class ForbiddenWorker {
  constructor() {
    throw new Error("threads are not allowed");
  }
}

/** It dies with its first tasks in hand. */
class DyingWorker {
  on(event, listener) {
    if (event === "error") setImmediate(listener);
    return this;
  }
  postMessage() {}
  terminate() {}
}

test.each([
  ["are forbidden", ForbiddenWorker],
  ["die", DyingWorker],
])("when threads %s, the caller's own does their work", async (_, kind) => {
  Worker.mockReset().mockImplementation(kind);
  const knight = await loadRig(example("knight.glb"));
  const bytesWith = async (workers) => {
    const { files } = await baked(knight, { clips: ["walk"], directions: 2, size: [24, 24], workers });
    return files.map((file) => readFileSync(file, "base64"));
  };
  expect(await bytesWith(3)).toEqual(await bytesWith(1));
  expect(Worker).toHaveBeenCalledTimes(2);
});
