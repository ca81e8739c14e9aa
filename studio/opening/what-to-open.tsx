// Files that come together may be one animation, several, or the parts of a character.
import { CelworkError } from "celwork";
import type { Addins } from "celwork/addin";
import { load } from "celwork/web";
import { File as FileIcon } from "lucide-preact";
import type { Editor } from "../state/editor.js";
import { stemOf } from "../state/origin.js";
import type { StudioState } from "../state/studio-state.js";
import { Dialog } from "../ui/dialog.js";
import { choose } from "../ui/questions.js";
import { animationsAmong, IMAGE, isClutter, pathOf } from "./chosen-files.js";
import { readPictures } from "./loose-pictures.js";
import { newSkeleton } from "./new-skeleton.js";

/** The files to open, and the main one if the user chose that. */
interface Chosen {
  readonly files: readonly File[];
  readonly main?: File;
}

const [PARTS, FRAMES] = ["Parts of a skeleton", "Frames of an animation"];

/** Asks where it is not clear. Loose parts are given as a new skeleton. If the user cancels, it throws "aborted". */
export async function whatToOpen(
  studio: StudioState,
  addins: Addins,
  files: readonly File[],
): Promise<Chosen | Editor> {
  const wanted = files.filter((file) => !isClutter(file));
  if (wanted.length < 2 || !wanted.every(({ name }) => IMAGE.test(name))) {
    const animations = await animationsAmong(files);
    return { files, main: animations.length > 1 ? await chooseOne(studio, animations) : undefined };
  }
  const ask = async (why: string, answers: readonly string[]): Promise<string> =>
    (await choose(studio, `What are these ${wanted.length} pictures?`, why, answers)) ?? cancelled();
  const isNumbered = wanted.every(({ name }) => /\d\)?$|^\d/.test(stemOf(name)));
  const animated = await animatedAmong(wanted);
  if (animated.length > 1) {
    return { files: [await chooseOne(studio, animated)] };
  }
  const why = "They may be played one after another, or be put together as one character with bones.";
  if (isNumbered && (await ask(`Their names are numbered. ${why}`, [PARTS, FRAMES])) === FRAMES) {
    return { files };
  }
  const { pictures } = await readPictures(wanted);
  const isOneSize = new Set(pictures.map(({ image }) => String([image.width, image.height]))).size === 1;
  if (!isNumbered && isOneSize && (await ask(`All have one size. ${why}`, [FRAMES, PARTS])) === FRAMES) {
    return { files };
  }
  return newSkeleton(addins, pictures, pathOf(wanted[0]).split("/").slice(0, -1).at(0));
}

/** Only files that can be animated are decoded, until two turn out to be still. */
async function animatedAmong(files: readonly File[]): Promise<File[]> {
  const animated: File[] = [];
  let still = 0;
  for (const file of files.filter(({ name }) => /\.(a?png|gif|webp)$/i.test(name))) {
    const data = await load(file);
    const isAnimated = data.clips.get(0).period > 0;
    data.dispose();
    if (isAnimated) {
      animated.push(file);
    } else if (++still === 2) {
      return [];
    }
  }
  return animated;
}

async function chooseOne(studio: StudioState, animations: readonly File[]): Promise<File> {
  const chosen = await studio.ask<File>((close) => (
    <Dialog title="Which one?" onClose={() => close()}>
      <p class="question">
        These files hold {animations.length} animations, and the studio opens one at a time.
      </p>
      <div class="folder-files choices">
        {animations.map((file, index) => (
          <button
            key={pathOf(file)}
            type="button"
            class="quiet"
            autofocus={index === 0}
            onClick={() => close(file)}
          >
            <FileIcon size={14} aria-hidden />
            <span class="clipped">{pathOf(file)}</span>
          </button>
        ))}
      </div>
    </Dialog>
  ));
  return chosen ?? cancelled();
}

function cancelled(): never {
  throw new CelworkError("aborted", "nothing was chosen");
}
