import type { Command } from "commander";

/** The names that no add-in may take. Ask before any add-in's command is added. */
export function ownCommandNames(program: Command): string[] {
  return ["help", ...program.commands.map((command) => command.name())];
}
