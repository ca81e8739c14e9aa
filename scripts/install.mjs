// Installs the dependencies unless they match the lock file. Plain JavaScript: it runs before any tool exists.
import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";

const root = new URL("..", import.meta.url);
const stamp = new URL("node_modules/.celwork-lock", root);
const lock = readFileSync(new URL("package-lock.json", root));
const digest = createHash("sha256").update(lock).digest("hex");

if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== digest) {
  execSync("npm ci --include=dev --ignore-scripts", { cwd: root, stdio: "inherit" });
  writeFileSync(stamp, digest);
}
