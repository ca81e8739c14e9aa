import { AnimationData, type AnimationSpec } from "celwork";
import type { Addins } from "celwork/addin";
import { toBytes } from "celwork/formats";
import { load } from "celwork/web";
import { unzipSync } from "fflate";
import type { Editor } from "../state/editor.js";
import type { DraftSource } from "./draft-keeper.js";

/** An animation's unsaved edits. The bundle is a `.celz` that has its images under their names. */
export function editorDraft(editor: Editor): DraftSource {
  const { data } = editor;
  return {
    content() {
      const [version, origin] = [editor.settledVersion.value, editor.origin.value];
      return version !== editor.savedVersion.value
        ? { origin, spec: version.spec, selection: editor.selection.peek() }
        : undefined;
    },
    bundled: () => new Map(data.images.names.map((name) => [name, data.images.get(name)])),
    bundle: () => bundleOf(data),
  };
}

/** The code that writes files is fetched on demand, which would be too late once the server has stopped. */
export async function preloadWriting(): Promise<void> {
  const dot = { width: 1, height: 1, data: new Uint8ClampedArray(4) };
  await bundleOf(
    new AnimationData({ celwork: 1, images: { dot: "dot.png" }, clips: [] }, { "dot.png": dot }),
  );
}

// A bundle gives its images paths of its own. The true ones are kept apart, and put back afterwards.

export async function bundleOf(data: AnimationData): Promise<Blob> {
  return new Blob([await toBytes(data)]);
}

export function sourcesIn({ images = {} }: AnimationSpec): [image: string, src: string][] {
  return Object.entries(images).map(([name, image]) => [name, typeof image === "string" ? image : image.src]);
}

/** Makes data of a spec, with the images of a bundle that may have an earlier spec. */
export async function loadWithImages(
  spec: AnimationSpec,
  bundle: Blob,
  addins: Addins,
): Promise<AnimationData> {
  const files = unzipSync(new Uint8Array(await bundle.arrayBuffer()));
  const paths = new Map(sourcesIn(JSON.parse(new TextDecoder().decode(files["animation.json"]))));
  const images = Object.entries(spec.images ?? {}).map(([name, image]) => {
    const src = paths.get(name);
    return [name, typeof image === "string" ? src : { ...image, src }];
  });
  const json = JSON.stringify(spec.images ? { ...spec, images: Object.fromEntries(images) } : spec);
  const data = await load(new Blob([json]), { files, addins, cache: false });
  data.batch(() => {
    for (const [name, src] of sourcesIn(spec)) {
      data.images.update(name, { src });
    }
  });
  return data;
}
