import type { Command } from "commander";
import { CelworkError } from "../../base/errors.js";
import { quote, suggest } from "../../base/suggest.js";
import { readPackage } from "../../node/addins/addin-package.js";
import { changeRegistry, entriesOf, projectOf } from "../../node/addins/change-registry.js";
import { findPackage } from "../../node/addins/find-package.js";
import { type Entry, type Registration, type Registry, registrationsIn } from "../../node/addins/registry.js";
import { realFolder } from "../../node/reach.js";
import { printNote, printProblem, printResult } from "../terminal.js";
import { surveyAddins } from "./list.js";

export interface ManageFlags {
  readonly project?: boolean;
  readonly load?: Entry["load"];
}

/** Adding again keeps the user's `load`, and follows the package to another folder. */
export async function addAddin(program: Command, source: string, flags: ManageFlags): Promise<void> {
  const { id, folder } = await findPackage(source, process.cwd());
  const project = flags.project ? projectOf(process.cwd()) : undefined;
  const earlierFolder = await changeRegistry((registry) => {
    const earlier = entriesOf(registry, project).findLast((entry) => entry.id === id)?.folder;
    const entry = entryFor(registry, { id, folder, project });
    entry.folder = folder;
    entry.load = flags.load ?? entry.load;
    return earlier;
  });
  const outcome = earlierFolder === folder ? "already registered" : "registered";
  const replaced = [undefined, folder].includes(earlierFolder) ? "" : `, in place of ${earlierFolder}`;
  printResult(`${id}: ${outcome} ${scopeOf(project)}, from ${folder}${replaced}`);
  await printObstacles(program, id);
}

export async function enableAddin(program: Command, name: string, flags: ManageFlags): Promise<void> {
  await printObstacles(program, await enableEntry(name, flags));
}

/** Without `--load`, it goes back to its manifest's, or to "demand" if that is "off". Gives the add-in's id. */
export function enableEntry(name: string, flags: ManageFlags): Promise<string> {
  return changeEntry(name, flags, "enabled", async (entry) => {
    const found = await readPackage(entry.folder).catch(() => undefined);
    const kept = entry.load === "off" ? undefined : entry.load;
    entry.load = flags.load ?? kept ?? (found?.manifest.load === "off" ? "demand" : undefined);
  });
}

export async function disableAddin(name: string, flags: ManageFlags): Promise<void> {
  await changeEntry(name, flags, "disabled", async (entry) => {
    entry.load = "off";
  });
}

export async function removeAddin(name: string, flags: ManageFlags): Promise<void> {
  const { id, project, remaining } = await changeRegistry((registry) => {
    const { id, project } = registrationNamed(registry, name);
    if (flags.project && project === undefined) {
      const mend = 'leave out --project, or use "celwork addin disable --project"';
      const reason = `${quote(id)} is registered for this user, not a project; ${mend}`;
      throw new CelworkError("unknown-name", reason);
    }
    const owner = project === undefined ? registry : registry.projects[project];
    owner.addins = owner.addins.filter((entry) => entry.id !== id);
    if (project !== undefined && owner.addins.length === 0 && Object.keys(owner).length === 1) {
      delete registry.projects[project];
    }
    const remaining = registrationsIn(registry, process.cwd()).find((each) => each.id === id);
    return { id, project, remaining };
  });
  printResult(`${id}: removed ${scopeOf(project)}`);
  if (remaining !== undefined) {
    printNote(`it is still registered ${scopeOf(remaining.project)}`);
  }
}

/** Changes the registration that applies here. With `--project`, the project gets one of its own. */
async function changeEntry(
  name: string,
  flags: ManageFlags,
  outcome: string,
  change: (entry: Entry) => Promise<void>,
): Promise<string> {
  const { id, project } = await changeRegistry(async (registry) => {
    const found = registrationNamed(registry, name);
    const registration = flags.project ? { ...found, project: projectOf(process.cwd()) } : found;
    await change(entryFor(registry, registration));
    return registration;
  });
  printResult(`${id}: ${outcome} ${scopeOf(project)}`);
  return id;
}

/** It is made if there is none. */
function entryFor(registry: Registry, { id, folder, project }: Omit<Registration, "load">): Entry {
  const entries = entriesOf(registry, project);
  const entry = entries.findLast((each) => each.id === id) ?? { id, folder };
  if (!entries.includes(entry)) {
    entries.push(entry);
  }
  return entry;
}

/** By its id, or else by its folder. */
function registrationNamed(registry: Registry, name: string): Registration {
  const registrations = registrationsIn(registry, process.cwd());
  const found =
    registrations.find(({ id }) => id === name) ??
    registrations.find(({ folder }) => realFolder(folder) === realFolder(name));
  if (found === undefined) {
    const ids = registrations.map(({ id }) => id);
    const reason = `no add-in ${quote(name)} is registered here; ${suggest(name, ids)}`;
    throw new CelworkError("unknown-name", reason);
  }
  return found;
}

function scopeOf(project: string | undefined): string {
  return project === undefined ? "for this user" : `for the project ${project}`;
}

/** Says at once why an add-in that was just registered or enabled will not run. */
async function printObstacles(program: Command, id: string): Promise<void> {
  const addin = (await surveyAddins(program)).find(({ registration }) => registration.id === id);
  if (addin?.problem !== undefined) {
    printProblem(addin.problem, program.opts().debug === true);
  } else if (addin?.manifest?.load === "off") {
    printNote(`it is disabled here; "celwork addin enable ${id}" lets it load`);
  } else if (addin?.manifest?.commandLineSafe === false) {
    printNote('it loads only in the studio, since its manifest does not say "commandLineSafe": true');
  }
}
