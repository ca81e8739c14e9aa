import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Addins } from "celwork/addin";
import { afterAll, vi } from "vitest";

/** A set of add-ins, and the messages of the failures that it reports. */
export function makeAddins(options = {}) {
  const reported = [];
  return { addins: new Addins({ onError: (error) => reported.push(error.message), ...options }), reported };
}

/** The same, with one add-in, "mine", and its host. */
export async function withHost(options = {}) {
  const made = makeAddins(options);
  const connect = vi.fn();
  await made.addins.connect("mine", { connect });
  return { ...made, host: connect.mock.calls[0][0] };
}

export const manifestOf = (contributes = {}, others = {}) => ({
  name: "Mine",
  apiVersion: 1,
  contributes,
  ...others,
});

export const commandOf = (name, others = {}) => ({ name, description: "", run() {}, ...others });

export const exporterOf = (name, others = {}) => ({
  name,
  description: "",
  extensions: [`.${name}`],
  write: (_data, context) => [{ name: context.name, content: name }],
  ...others,
});

export const specOf = (clip, layer = undefined) => ({
  celwork: 1,
  images: layer && { dot: "dot.png" },
  clips: [{ name: clip, layers: layer ? [{ frames: [{ image: "dot" }], ...layer }] : [] }],
});

export const importerOf = (name, others = {}) => ({
  name,
  extensions: [`.${name}`],
  read: () => ({ spec: specOf(name) }),
  ...others,
});

export function fail() {
  throw new Error("out of paint");
}

/** A folder for one test file. `put` writes text, bytes or JSON there, and gives the path. */
export function useFolder() {
  const folder = mkdtempSync(join(tmpdir(), "celwork-addins-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  const at = (name) => join(folder, name);
  const put = (name, content) => {
    const isRaw = typeof content === "string" || content instanceof Uint8Array;
    writeFileSync(at(name), isRaw ? content : JSON.stringify(content));
    return at(name);
  };
  return { folder, at, put };
}
