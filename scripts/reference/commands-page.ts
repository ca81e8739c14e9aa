import type { Command, Help, Option } from "commander";
import { createProgram } from "../../src/cli/program.js";
import { code, NOTICE, paragraphs, table } from "./markdown.js";

/** Every command and flag, in the words of `--help`. */
export function commandsPage(): string {
  const program = createProgram();
  const help = program.createHelp();
  const commands = program.commands.flatMap((command) =>
    command.commands.length > 0 ? command.commands : command,
  );
  const nameOf = (command: Command): string => help.commandUsage(command).replace(/^celwork | [[<].*/g, "");
  /** The first command that has each group of flags, by the group's table. */
  const firsts = new Map<string, string>();

  const sectionOf = (command: Command): string => {
    const name = nameOf(command);
    const groups = help.groupItems(
      [...command.options],
      [...command.options],
      (option) => option.helpGroupHeading ?? "",
    );
    const tables = [...groups].map(([title, options]) => {
      const flags = flagTable(help, options);
      const first = firsts.get(flags) ?? name;
      firsts.set(flags, first);
      return title === "" || first === name
        ? paragraphs(title, flags)
        : `${title} ${options.map(({ long }) => code(`${long}`)).join(", ")}, as for ${linkTo(first)}.`;
    });
    return paragraphs(
      `## ${name}`,
      code(help.commandUsage(command)),
      sentence(command.description()),
      ...tables,
    );
  };

  return `${paragraphs(
    NOTICE,
    "# Commands",
    "[The command line](cli.md) has the exit codes, the JSON that the commands print, and their other rules.",
    table(
      ["Command", "Does"],
      commands.map((command) => [linkTo(nameOf(command)), sentence(command.description())]),
    ),
    "These flags go with any command:",
    flagTable(help, help.visibleOptions(program)),
    ...commands.map(sectionOf),
  )}\n`;
}

function linkTo(name: string): string {
  return `[${code(name)}](#${name.replaceAll(" ", "-")})`;
}

function flagTable(help: Help, options: readonly Option[]): string {
  return table(
    ["Flag", "Means"],
    options.map((option) => [
      code(option.flags),
      escaped(help.optionDescription(option)) + (option.mandatory ? " (required)" : ""),
    ]),
  );
}

function sentence(text: string): string {
  return `${escaped(text[0].toUpperCase() + text.slice(1))}.`;
}

function escaped(text: string): string {
  return text.replace(/[*<_]/g, "\\$&");
}
