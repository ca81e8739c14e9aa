import { listSome, quote } from "../../base/suggest.js";
import type { ImportResult } from "../../loader/importer.js";
import { groupByPrefix, type RunMember } from "../../loader/name-runs.js";
import { filterFor } from "../../loader/pixel-art.js";
import type { Sequence } from "../../loader/sequence.js";
import type { SourceFile } from "../../loader/source-file.js";
import { UniqueNames } from "../../loader/unique-names.js";
import { DEFAULT_FRAME_DURATION } from "../../model/channel-steps.js";
import { type ClipSpec, FORMAT_VERSION } from "../../model/spec.js";
import { ANY_EXTENSION, loadMembers } from "./load-members.js";

/** A clip for each prefix, and then `all`. Each image stays as it is, so that saving can reuse its file. */
export async function readSequence(file: SourceFile): Promise<ImportResult> {
  const sequence = file.sequence as Sequence;
  const { colorKey, frameDuration: duration = DEFAULT_FRAME_DURATION } = file.options;
  const warn = (reason: string): void => file.scope.warn(reason);
  if (sequence.differsInCase) {
    warn("the files that match differ from the pattern in letter case");
  }
  const bitmaps = await loadMembers(file, sequence);
  const names = [...bitmaps.keys()];
  const distinct = [...new Set(bitmaps.values())];
  const filter = file.options.filter ?? filterFor(distinct);
  const images = names.map((name) => [name, { src: sequence.folder + name, colorKey, filter }]);

  const runs = groupByPrefix(names.map((name) => name.replace(ANY_EXTENSION, "")));
  const clipNames = new UniqueNames(runs.keys());
  const clipOf = (name: string, members: readonly string[]): ClipSpec => ({
    name: clipNames.take(name),
    layers: [{ frames: members.map((image) => ({ image, duration })), playlist: {} }],
  });
  const all = clipOf("all", names);
  const clips = [...runs].flatMap(([prefix, run]) => {
    const members = run.map(({ index }) => names[index]);
    checkNumbers(run, members, warn);
    return prefix === "" ? [] : [clipOf(prefix, members)];
  });

  const width = Math.max(...distinct.map((bitmap) => bitmap.width));
  const height = Math.max(...distinct.map((bitmap) => bitmap.height));
  if (distinct.some((bitmap) => bitmap.width !== width || bitmap.height !== height)) {
    warn(`the images differ in size, and each is put at the top left of a ${width}×${height} canvas`);
  }
  const size: [number, number] = [width, height];
  const spec = { celwork: FORMAT_VERSION, size, images: Object.fromEntries(images), clips: [...clips, all] };
  return { format: "sequence", spec, bitmaps };
}

/** Warns of numbers that are missing or used twice. */
function checkNumbers(
  run: readonly RunMember[],
  names: readonly string[],
  warn: (reason: string) => void,
): void {
  const numbers = run.map(({ number }) => number ?? Number.NaN);
  const missing = numbers.flatMap((number, at) => {
    const [first, last] = [numbers[at - 1] + 1, number - 1];
    return first <= last ? [first === last ? `${first}` : `${first} to ${last}`] : [];
  });
  const repeated = names.filter((_, at) => numbers[at] === numbers[at - 1]).map(quote);
  if (missing.length > 0) {
    warn(`the numbers from ${quote(names[0])} on leave out ${listSome(missing)}; no time is kept for those`);
  }
  if (repeated.length > 0) {
    warn(`a number is used again by ${listSome(repeated)}; each file is a frame of its own`);
  }
}
