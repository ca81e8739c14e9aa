import type { AnimationSpec } from "celwork";
import type { Addins } from "celwork/addin";
import { load } from "celwork/web";
import { addPictures } from "../setup/add-pictures.js";
import { Editor } from "../state/editor.js";
import { arranged, type LoosePicture } from "./loose-pictures.js";

const EMPTY: AnimationSpec = {
  celwork: 2,
  skeleton: { bones: [{ name: "root" }] },
  clips: [{ name: "idle", timeline: { duration: 1000 }, layers: [] }],
};

/** A root with a slot for each picture, in set-up mode. The root stands under their middle. */
export async function newSkeleton(
  addins: Addins,
  pictures: readonly LoosePicture[] = [],
  stem = "untitled",
): Promise<Editor> {
  const name = `${stem}.cel.json`;
  // It is loaded as a file is, so that it knows add-ins' easings.
  const data = await load(new File([JSON.stringify(EMPTY)], name), { addins });
  const depths = arranged(pictures, [0, 0]).map(({ centre, image }) => centre[1] + image.height / 2);
  data.batch(() => addPictures(data, pictures, {}, [0, -Math.max(0, ...depths)]));
  const editor = new Editor(data, { name }, pictures.length === 0);
  editor.setMode("setup");
  return editor;
}
