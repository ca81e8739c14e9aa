import { type Command, InvalidArgumentError, Option } from "commander";
import type { ManageFlags } from "../addins/manage.js";
import type { NewFlags } from "../addins/new.js";

/** As a path, a script's unset variable would stand for the current folder, which may be anyone's. */
function notEmpty(text: string): string {
  if (text === "") {
    throw new InvalidArgumentError('It is empty; the current folder is ".".');
  }
  return text;
}

export function addAddinCommand(program: Command): void {
  const addin = program
    .command("addin")
    .description("write, register and manage add-ins")
    .addHelpText("after", "\nAn add-in runs with all of your rights. Add only those that you trust.");
  const manage = () => import("../addins/manage.js");
  const loadOption = (choices: readonly string[]): Option =>
    new Option("--load <when>", "override its manifest's").choices(choices);
  const managing = (name: string, description: string, argument = "<id>"): Command =>
    addin
      .command(name)
      .description(description)
      .argument(argument, "", notEmpty)
      .option("--project", "in this project only");

  addin
    .command("new")
    .description("write an add-in with a test and a command NAME, and register it")
    .argument("<name>")
    .option("--dir <folder>", "a new or empty folder (default: NAME)")
    .option("--no-add", "do not register it")
    .action(async (name: string, flags: NewFlags) =>
      (await import("../addins/new.js")).newAddin(program, name, flags),
    );
  managing("add", "register a folder or an installed package", "<path-or-package>")
    .addOption(loadOption(["startup", "demand", "off"]))
    .action(async (source: string, flags: ManageFlags) => (await manage()).addAddin(program, source, flags));
  addin
    .command("list")
    .description("list the add-ins that apply here, without running them")
    .option("--json", "print JSON")
    .action(async (flags: { readonly json?: boolean }) =>
      (await import("../addins/list.js")).listAddins(program, flags.json === true),
    );
  managing("enable", "let an add-in load")
    .addOption(loadOption(["startup", "demand"]))
    .action(async (id: string, flags: ManageFlags) => (await manage()).enableAddin(program, id, flags));
  managing("disable", "keep an add-in from loading").action(async (id: string, flags: ManageFlags) =>
    (await manage()).disableAddin(id, flags),
  );
  managing("remove", "forget an add-in, and leave its files").action(async (id: string, flags: ManageFlags) =>
    (await manage()).removeAddin(id, flags),
  );
}
