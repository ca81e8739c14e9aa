import { execFile } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { test as base } from "vitest";
import { bytesOf, SHEET, specWith } from "../loading/support.js";

const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

export const REGISTRY = "config/celwork/addins.json";

/** A folder with an animation, and a config folder of its own. */
function deskIn(root) {
  const at = (...names) => join(root, ...names);
  const write = (name, content) => {
    mkdirSync(dirname(at(name)), { recursive: true });
    writeFileSync(at(name), bytesOf(content));
  };
  const node = (args, { cwd = ".", env = {} } = {}) => {
    const options = { cwd: at(cwd), env: { ...process.env, XDG_CONFIG_HOME: at("config"), ...env } };
    const run = promisify(execFile)(process.execPath, args, { ...options, maxBuffer: 2 ** 24 });
    const ended = run
      .catch((failure) => failure)
      .then(({ code = 0, stdout, stderr }) => ({ code, stdout, stderr }));
    return Object.assign(ended, { child: run.child });
  };
  const entries = [];
  write("sheet.png", SHEET);
  write("a.cel.json", specWith());
  const desk = {
    at,
    write,
    node,
    read: (name) => readFileSync(at(name), "utf8"),
    has: (name) => existsSync(at(name)),
    celwork: (line, options) => node([MAIN, ...line.split(" ")], options),
    /** Its code leaves a mark when it is imported. `connect` is the body of that method. */
    addin(id, manifest = {}, connect = "", { folder = id, members = "" } = {}) {
      const celwork = { name: `The ${id}`, apiVersion: 1, commandLineSafe: true, ...manifest };
      write(`${folder}/package.json`, { name: id, type: "module", celwork });
      write(
        `${folder}/index.js`,
        `import { writeFileSync } from "node:fs";
         writeFileSync(${JSON.stringify(at(`${id}.loaded`))}, "");
         export default { async connect(host) { ${connect} }, ${members} };`,
      );
    },
    /** The same, and registered, without the time that a process takes. */
    registered(id, ...rest) {
      desk.addin(id, ...rest);
      entries.push({ id, folder: at(id) });
      write(REGISTRY, { version: 1, addins: entries });
    },
    loaded: (...ids) => ids.filter((id) => desk.has(`${id}.loaded`)),
  };
  return desk;
}

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's needs from this pattern.
  desk: async ({}, use) => {
    const root = realpathSync(mkdtempSync(join(tmpdir(), "celwork addins ")));
    await use(deskIn(root));
    rmSync(root, { recursive: true, force: true });
  },
});

/** The manifest and the code of an add-in with one command. */
export function commanding(name, run = `print("ran ${name}")`, fields = "") {
  return [
    { contributes: { commands: [{ name, description: `does ${name}` }] } },
    `host.addCommand({ name: "${name}", description: "does ${name}", ${fields}
       async run({ args, options, print, warn, signal, readFile, writeFile }) { ${run} } });`,
  ];
}
