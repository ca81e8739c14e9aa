// Paths with forward slashes, as settings files and the server have them.

/** Whether it starts from a root, a drive or a host. */
export function isAbsolute(path: string): boolean {
  return /^([a-z][a-z\d+.-]*:|[/\\])/i.test(path);
}

/** "art" for "art/hero.glb", and "" for "hero.glb". */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf("/"), 0));
}

export function joinPath(...paths: readonly string[]): string {
  const parts: string[] = [];
  for (const part of paths.join("/").split(/[/\\]/)) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") {
      parts.pop();
    } else if (part !== "" && part !== ".") {
      parts.push(part);
    }
  }
  return parts.join("/");
}

/** The way from a folder to a path. Both start from the same place, which the folder lies within. */
export function relativePath(folder: string, path: string): string {
  const [from, to] = [folder.split("/").filter(Boolean), path.split("/")];
  while (from.length > 0 && from[0] === to[0]) {
    from.shift();
    to.shift();
  }
  return [...from.map(() => ".."), ...to].join("/");
}

/** A file that is only in memory has a random mark before the path that it should get: "<3f9a…>/props/sword.glb". */
const UNWRITTEN = /^<[\da-f]+>\//;

export function unwrittenPath(wanted: string): string {
  const [mark] = crypto.getRandomValues(new BigUint64Array(1));
  return `<${mark.toString(16)}>/${plainPath(wanted)}`;
}

export function isUnwritten(path: string): boolean {
  return UNWRITTEN.test(path);
}

/** Without the mark of an unwritten file. */
export function plainPath(path: string): string {
  return path.replace(UNWRITTEN, "");
}

/** "sword.glb", for any path to it. */
export function fileNameIn(path: string): string {
  return path.replace(/^.*[/\\]/s, "");
}
