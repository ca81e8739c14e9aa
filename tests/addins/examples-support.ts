import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { useFolder } from "./core-support.js";

const inPackage = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** A folder, and the built command with a config of its own there. `register` adds an example. */
export function useCommandLine() {
  const files = useFolder();
  const env = { ...process.env, XDG_CONFIG_HOME: files.at("config") };
  async function celwork(...args) {
    const run = promisify(execFile)(process.execPath, [inPackage("dist/cli/main.js"), ...args], {
      cwd: files.folder,
      env,
    });
    const { code = 0, stdout, stderr } = await run.catch((failure) => failure);
    return { code, stdout, stderr };
  }
  return {
    ...files,
    celwork,
    register: (name) => celwork("addin", "add", inPackage(`examples/addins/${name}`)),
  };
}
