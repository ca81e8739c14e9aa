import { homedir, userInfo } from "node:os";
import { isAbsolute, join } from "node:path";

/** Where this user's registrations are kept. The file may not exist. */
export function registryPath(): string {
  return join(absolute(process.env.XDG_CONFIG_HOME) ?? platformConfigFolder(), "celwork", "addins.json");
}

function platformConfigFolder(): string {
  const home = absolute(homedir()) ?? userInfo().homedir;
  if (process.platform === "win32") {
    return absolute(process.env.APPDATA) ?? join(home, "AppData", "Roaming");
  }
  return process.platform === "darwin" ? join(home, "Library", "Application Support") : join(home, ".config");
}

/** A relative path would let the current folder, which may be anyone's, say what code runs. */
function absolute(path: string | undefined): string | undefined {
  return path !== undefined && isAbsolute(path) ? path : undefined;
}
