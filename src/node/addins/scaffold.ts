import { mkdir, readdir, symlink } from "node:fs/promises";
import { join } from "node:path";
import { CelworkError, messageOf } from "../../base/errors.js";
import { Inputs } from "../spare-inputs.js";
import { writeFiles } from "../write-files.js";
import { ownPackage } from "./own-package.js";
import { templateFiles } from "./template.js";

/** Writes a new add-in into a folder that is absent or empty. `name` is a valid command name. */
export async function scaffold(
  name: string,
  folder: string,
  warn: (warning: string) => void,
): Promise<string[]> {
  // Any other reason why it cannot be listed also stops the writing, with a better message.
  const present = await readdir(folder).catch((error: NodeJS.ErrnoException) =>
    error.code === "EACCES" ? ["unknown"] : [],
  );
  if (present.length > 0) {
    const reason = "this folder is not empty; choose another name, or another folder with --dir";
    throw new CelworkError("invalid-argument", reason, { file: folder });
  }
  const celwork = ownPackage();
  const files = Object.entries(templateFiles(name, celwork.version)).map(([file, text]) => {
    return { name: file, bytes: async () => new TextEncoder().encode(text) };
  });
  const written = await writeFiles(folder, files, Inputs.of([]), {});
  try {
    await mkdir(join(folder, "node_modules"));
    // On Windows, a junction needs no privileges.
    await symlink(celwork.folder, join(folder, "node_modules", "celwork"), "junction");
  } catch (error) {
    warn(`Celwork cannot be linked (${messageOf(error)}); run "npm install" there before the test`);
  }
  return written;
}
