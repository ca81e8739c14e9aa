/** Where something that is open came from. */
export interface Origin {
  /** A file name, with no folder. */
  readonly name: string;
  /** Its path within the server's folder, if it lies there. */
  readonly path?: string;
  /** Stands for what that file and its images held when they were read or written. */
  readonly stamp?: string;
}

/** "hero" for "hero.cel.json". */
export function stemOf(name: string): string {
  return name.replace(/(?<=.)(\.cel|\.bake)?\.[^.]*$/i, "");
}

/** The endings of what the studio opens and writes, whole or in part. */
const KNOWN_ENDING =
  /(?<=[^/])(\.(cel|bake|json|celz|xml|zip|gif|a?png|webp|jpe?g|mp4|webm|ase(prite)?|psd|glb|gltf|vrm|fbx|bvh))+\.?$/i;

/** The stem in a name that a user typed, with or without an ending: "walk" for "walk.gif", and "walk.v2" for "walk.v2". */
export function withoutEnding(typed: string, ending: string): string {
  const name = typed.trim();
  const hasOwn = name.length > ending.length && name.toLowerCase().endsWith(ending.toLowerCase());
  return (hasOwn ? name.slice(0, name.length - ending.length) : name)
    .replace(KNOWN_ENDING, "")
    .replace(/(?<=[^.])\.$/, "");
}

/** "hero.png" for "art/hero.png". */
export function nameIn(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
