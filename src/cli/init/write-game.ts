import { lstatSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { createTarGzip } from "nanotar";
import { refuse } from "../../base/arguments.js";
import { type Fault, throwFaults, throwIfAborted } from "../../base/errors.js";
import { ownPackage } from "../../node/addins/own-package.js";
import { StagedFiles } from "../../node/atomic-file.js";
import { attempt } from "../../node/system-error.js";
import { HOSTS, type Host } from "./hosts.js";

type File = [name: string, bytes: Uint8Array];

/** What is needed of Celwork's own package.json. */
interface Manifest {
  readonly version: string;
  readonly files: readonly string[];
  readonly devDependencies: Readonly<Record<string, string>>;
}

/** Writes all of a new game into a folder, or else nothing. It replaces no file. */
export async function writeGame(folder: string, host: Host, signal?: AbortSignal): Promise<void> {
  if (folder === "") {
    refuse("the folder", 'a path, such as "my-game" or "."', folder);
  }
  const celwork = ownPackage().folder;
  const manifest: Manifest = JSON.parse(readFileSync(join(celwork, "package.json"), "utf8"));
  const tarball = `vendor/celwork-${manifest.version}.tgz`;
  const files: File[] = [
    ...["common", host].flatMap((part) => filesIn(join(celwork, "templates", part))),
    ["package.json", toJson(gameManifest(manifest, host, tarball))],
    [tarball, await pack(celwork, manifest)],
  ];
  // npm leaves every .gitignore out of a package, so the template's has no dot.
  const paths = files.map(([name]) => join(folder, name === "gitignore" ? ".gitignore" : name));
  throwFaults(paths.filter((path) => attempt(() => lstatSync(path))).map(takenFault));

  const staged = new StagedFiles();
  await staged.transact(async () => {
    for (const [index, path] of paths.entries()) {
      if (!(await staged.addIfFree(path, files[index][1]))) throwFaults([takenFault(path)]);
      throwIfAborted(signal);
    }
  });
}

function takenFault(file: string): Fault {
  return { code: "file-exists", file, reason: "this exists, and init replaces nothing; choose a new folder" };
}

/** The tools and the host get the versions with which this Celwork was tested. */
function gameManifest({ devDependencies }: Manifest, host: Host, tarball: string): object {
  const tested = (names: readonly string[]): object =>
    Object.fromEntries(names.map((name) => [name, devDependencies[name]]));
  return {
    private: true,
    type: "module",
    scripts: {
      dev: "vite",
      build: "celwork compile art -o src/art && tsc && vite build",
      preview: "vite preview",
    },
    dependencies: { celwork: `file:${tarball}`, ...tested(HOSTS[host].packages) },
    devDependencies: tested(["typescript", "vite"]),
  };
}

/**
 * The game gets a copy of the Celwork that is running. A version number would have npm look in its registry, where
 * the name is not ours, and the tarball, commit or clone that this copy came from may be out of others' reach.
 */
function pack(celwork: string, manifest: Manifest): Promise<Uint8Array> {
  const files: File[] = [
    // Its scripts work only in a clone.
    ["package.json", toJson({ ...manifest, scripts: undefined })],
    ...["README.md", "LICENSE", ...manifest.files].flatMap((name) => filesIn(celwork, name)),
  ];
  const entries = files.map(([name, data]) => ({ name: `package/${name}`, data }));
  return createTarGzip(entries, { attrs: { mtime: 0, mode: "644" } });
}

/** The file at `name` within a folder, or all the files below it. */
function filesIn(root: string, name = ""): File[] {
  const path = join(root, name);
  if (statSync(path).isFile()) {
    return [[name, readFileSync(path)]];
  }
  return readdirSync(path).flatMap((entry) => filesIn(root, posix.join(name, entry)));
}

function toJson(value: object): Uint8Array {
  return Buffer.from(`${JSON.stringify(value, null, 2)}\n`);
}
