import { load } from "celwork/node";
import { describe, expect, test } from "vitest";
import { difference, FORMATS, repack, viewer } from "../pack/support.js";
import { ENTRIES, inCorpus } from "./support.js";

const SAMPLES = 4;

/** A few files of each kind, spread over the corpus. */
const files = [
  /^aseprite\/.*\.ase(prite)?$/,
  /^aseprite\/.*\.json$/,
  /^atlas\/.*\.(json|xml|plist|atlas)$/,
  /^animated\/.*\.gif$/,
].flatMap((kind) => {
  const all = ENTRIES.map(({ file }) => file).filter((file) => kind.test(file));
  return all.filter((_, index) => index % Math.ceil(all.length / SAMPLES) === 0);
});

describe.each(files)("%s", (file) => {
  test.each(FORMATS)("packs as %s and loads with the same pictures", { timeout: 60_000 }, async (format) => {
    const data = await load(inCorpus(file));
    const [{ name, layers }] = data.toJSON().clips;
    const { loaded } = await repack(data, format, { clips: [name], maxSize: 8192 });
    const [before, after] = [data, loaded].map((each) => viewer(each, name, { side: 512 }));
    let time = 0;
    for (const { duration = 100 } of layers[0].frames.slice(0, 6)) {
      expect(difference(before(time + duration / 2), after(time + duration / 2))).toBeLessThanOrEqual(2);
      time += duration;
    }
  });
});
