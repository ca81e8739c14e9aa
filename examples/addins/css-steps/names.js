/**
 * A class for each clip. A `class` attribute cannot hold a name with a space, so that becomes a hyphen.
 * @param {readonly string[]} clips
 * @param {string} prefix
 * @param {(warning: string) => void} warn
 */
export function classNamesFor(clips, prefix, warn) {
  /** @type {Set<string>} */
  const taken = new Set();
  return clips.map((clip) => {
    const wanted = `${prefix}-${clip}`.replace(/[\s\p{Cc}\p{Cs}]+/gu, "-");
    const name = claim(wanted, taken);
    if (name !== wanted) {
      warn(
        `another clip has the class ${JSON.stringify(wanted)}, so ${JSON.stringify(clip)} gets ${JSON.stringify(name)}`,
      );
    }
    return name;
  });
}

/**
 * Adds a name to those that are taken, with a number if it needs one.
 * @param {string} wanted
 * @param {Set<string>} taken
 */
export function claim(wanted, taken) {
  let name = wanted;
  for (let number = 2; taken.has(name); number++) {
    name = `${wanted}-${number}`;
  }
  taken.add(name);
  return name;
}

/**
 * A name as CSS spells it. The result is ASCII, so the page's encoding does not matter.
 * @param {string} name
 */
export function escapeName(name) {
  return name.replace(
    /^\d|(?<=^-)\d|[^\w-]/gu,
    (character) => `\\${character.codePointAt(0)?.toString(16)} `,
  );
}
