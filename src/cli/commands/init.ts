import { relative } from "node:path";
import { type Command, Option } from "commander";
import { HOSTS, type Host } from "../init/hosts.js";
import { runLongJob } from "../long-job.js";
import { printResults } from "../terminal.js";

export function addInitCommand(program: Command): void {
  program
    .command("init")
    .description("write a small Vite game to start from")
    .argument("<folder>", "where it goes; no file there is replaced")
    .addOption(
      new Option("--host <engine>", "what draws the game").choices(Object.keys(HOSTS)).default("plain"),
    )
    .action(init);
}

async function init(folder: string, { host }: { readonly host: Host }): Promise<void> {
  const { writeGame } = await import("../init/write-game.js");
  await runLongJob("files", ({ signal }) => writeGame(folder, host, signal));
  const change = relative(".", folder) === "" ? [] : [`cd ${shellWord(folder)}`];
  printResults([
    `${folder}: a game for ${HOSTS[host].title}. Start it with:`,
    "",
    ...[...change, "npm install", "npm run dev"].map((line) => `  ${line}`),
    "",
    "Its code is src/main.ts. Save art/hero.aseprite while it runs, and the new frames appear.",
  ]);
}

/** A path as it must be typed. Windows allows no double quote in one. */
function shellWord(path: string): string {
  const word = path.replace(/^[-+]/, "./$&");
  if (/^[\w./-]+$/.test(word)) {
    return word;
  }
  return process.platform === "win32" ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}
