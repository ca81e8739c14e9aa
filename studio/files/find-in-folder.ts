import { CelworkError } from "celwork";
import { haveSameBytes } from "../opening/chosen-files.js";
import { nameIn } from "../state/origin.js";
import type { StudioState } from "../state/studio-state.js";
import { choose } from "../ui/questions.js";
import type { DiskFile, Server } from "./server.js";

/** A bundle names no other file, and has no sidecar. */
const SELF_CONTAINED = /\.celz$/i;
/** Celwork's own files, and models. */
const HAS_NO_LINK = /\.(cel\.json|bake\.json|glb|gltf|vrm|fbx|bvh)$/i;

/**
 * Finds a chosen file in the server's folder, by its name and its bytes, if it needs files that lie there and that
 * were not chosen with it, or is art whose sidecar belongs there.
 */
export async function findInFolder(
  studio: StudioState,
  server: Server,
  main: File,
  chosen: readonly File[],
): Promise<DiskFile | undefined> {
  // With the server stopped, what was chosen may still be enough.
  const listing = SELF_CONTAINED.test(main.name) ? undefined : await server.folder().catch(() => undefined);
  const found: DiskFile[] = [];
  for (const path of listing?.files.filter((each) => nameIn(each) === main.name) ?? []) {
    const read = await server.read(path);
    if (await completes(read, main, chosen)) {
      found.push(read);
    }
  }
  if (found.length < 2) {
    return found.at(0);
  }
  const text = `The studio's folder holds ${found.length} copies of ${main.name}, and a browser does not tell which one you chose.`;
  const paths = found.map(({ path }) => path);
  const answer = await choose(studio, "Which copy?", text, paths);
  if (answer === undefined) {
    throw new CelworkError("aborted", "no copy was chosen");
  }
  return found[paths.indexOf(answer)];
}

/** Whether it is the chosen file, agrees with the others that were chosen, and has more or says why it cannot. */
async function completes(
  { files, failure }: DiskFile,
  main: File,
  chosen: readonly File[],
): Promise<boolean> {
  const namesakes = files.map((file, index) =>
    index === 0 ? main : chosen.find(({ name }) => name === nameIn(file.name)),
  );
  const agree = await Promise.all(
    namesakes.map((namesake, index) => namesake === undefined || haveSameBytes(namesake, files[index])),
  );
  return (
    agree.every(Boolean) &&
    (!HAS_NO_LINK.test(main.name) ||
      namesakes.includes(undefined) ||
      (failure !== undefined && chosen.length === 1))
  );
}
